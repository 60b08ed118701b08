package org.whirlmd.io;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Orientation;
import org.whirlmd.model.PairParameters;
import org.whirlmd.model.Require;
import org.whirlmd.model.Topology;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/**
 * The contents of a LAMMPS data file, as a {@link DataReader} has read them.
 *
 * @param orientation present if the file gives general edges; box and atoms are turned into the box's own frame
 * @param atoms in the file's order, wrapped into the box
 * @param masses by type; empty if the file has none, as are {@code labels}
 * @param pairs the style is the one that the section's comment names, or empty
 */
public record DataFile(
        String title,
        Box box,
        Optional<Orientation> orientation,
        int types,
        Atoms atoms,
        Map<Integer, Double> masses,
        Map<Integer, String> labels,
        PairParameters pairs,
        Topology topology) {
    /** Reads the file of a periodic, 3-D system. */
    public static DataFile read(Path file) {
        return new DataReader().read(file);
    }

    /** A system that takes over the file's atoms. */
    public AtomSystem toSystem(Units units) {
        AtomSystem system = new AtomSystem(units, box, types, atoms, () -> {});
        system.setTopology(topology);
        system.setOrientation(orientation.orElse(null));
        return completed(system);
    }

    /** Adds the atoms, with raised ids and molecule ids, to the system that the file was read {@link DataReader#addingTo for}. */
    public void addTo(AtomSystem system, int idOffset, int moleculeOffset) {
        Require.between(
                (long) atoms.highestMolecule() + moleculeOffset, 0, Integer.MAX_VALUE, "The highest molecule id");
        Require.between((long) atoms.highestId() + idOffset, 0, Integer.MAX_VALUE, "The highest atom id");
        int[] present = Arrays.copyOf(system.atoms().ids(), system.atomCount());
        Arrays.parallelSort(present);
        for (int atom = 0; atom < atoms.count(); atom++) {
            if (Arrays.binarySearch(present, atoms.ids()[atom] + idOffset) >= 0) {
                throw new WhirlException("The added atom " + (atoms.ids()[atom] + idOffset) + " has the id of another");
            }
        }
        system.topology().addAll(topology, idOffset);
        int first = system.atoms().addAll(atoms);
        for (int atom = first; atom < system.atomCount(); atom++) {
            system.atoms().ids()[atom] += idOffset;
            if (atoms.style().hasMolecules()) {
                system.atoms().molecules()[atom] += moleculeOffset;
            }
        }
        system.setBox(box);
        completed(system);
    }

    private AtomSystem completed(AtomSystem system) {
        masses.forEach(system::setMass);
        labels.forEach(system.labels()::set);
        system.fitBox();
        return system;
    }
}
