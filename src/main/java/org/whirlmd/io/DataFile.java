package org.whirlmd.io;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Orientation;
import org.whirlmd.model.PairParameters;
import org.whirlmd.model.Require;
import org.whirlmd.model.SourceLines;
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
 * @param sourceLines by the coefficients of a pair, or by a list of a term's kind and type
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
        Topology topology,
        SourceLines sourceLines) {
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
        Atoms present = system.atoms();
        int[] ids = atoms.indices().map(atom -> atoms.ids()[atom] + idOffset).toArray();
        int[] taken = new AtomFinder(present).placesOf(ids),
                terms = system.topology().counts();
        int first = present.count();
        system.ranks()
                .check(() -> IntStream.range(0, ids.length)
                        .filter(atom -> taken[atom] >= 0)
                        .findFirst()
                        .ifPresent(atom -> {
                            throw new WhirlException("The added atom " + ids[atom] + " has the id of another");
                        }));
        system.ranks().check(() -> {
            system.topology().addAll(topology, idOffset);
            present.addAll(atoms);
        });
        System.arraycopy(ids, 0, present.ids(), first, ids.length);
        for (int atom = first; atom < present.count() && atoms.style().hasMolecules(); atom++) {
            present.molecules()[atom] += moleculeOffset;
        }
        present.dealFrom(first);
        system.topology().dealFrom(system.ranks(), terms);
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
