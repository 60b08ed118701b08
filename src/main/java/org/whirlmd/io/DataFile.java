package org.whirlmd.io;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Boundary;
import org.whirlmd.model.Box;
import org.whirlmd.model.PairParameters;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/**
 * The contents of a LAMMPS data file of atom style {@code atomic}.
 *
 * @param atoms in the file's order, wrapped into the box
 * @param masses by type; empty if the file has none
 */
public record DataFile(Box box, int types, Atoms atoms, Map<Integer, Double> masses, PairParameters pairs) {
    /** A system that takes over the file's atoms. */
    public AtomSystem toSystem(Units units) {
        AtomSystem system = new AtomSystem(units, box, types, atoms, () -> {});
        masses.forEach(system::setMass);
        system.fitBox();
        return system;
    }

    /** Reads the file of a periodic, 3-D system. */
    public static DataFile read(Path file) {
        return read(file, List.of(Boundary.PERIODIC, Boundary.PERIODIC, Boundary.PERIODIC), 3);
    }

    /** Reads a file. The format records neither boundaries nor dimension. */
    public static DataFile read(Path file, List<Boundary> boundaries, int dimension) {
        try (LineReader lines = LineReader.open(file)) {
            // A pipe has no length to hold the header's counts against.
            long bytes = file.toFile().isFile() ? file.toFile().length() : Long.MAX_VALUE;
            try {
                return new DataFileParser(lines, bytes).parse(boundaries, dimension);
            } catch (WhirlException e) {
                throw new WhirlException(file + ":" + lines.number() + ": " + e.getMessage(), e);
            }
        }
    }
}
