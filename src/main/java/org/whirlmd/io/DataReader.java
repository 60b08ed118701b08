package org.whirlmd.io;

import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.AtomStyle;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Boundary;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.Require;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Terms;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;
import org.whirlmd.world.World;

/** Reads LAMMPS data files, plain or gzipped. It holds what the format does not record. */
public final class DataReader {
    List<Boundary> boundaries = List.of(Boundary.PERIODIC, Boundary.PERIODIC, Boundary.PERIODIC);
    int dimension = 3;
    AtomStyle style = AtomStyle.ATOMIC;
    final Map<TermKind, Integer> extraTermTypes = new EnumMap<>(TermKind.class);
    final Map<TermKind, Integer> termOffsets = new EnumMap<>(TermKind.class);
    int extraTypes;
    int typeOffset;
    Vec3 shift = Vec3.ZERO;
    boolean skipsCoefficients;

    @Nullable
    AtomSystem target;

    /** The default is periodic, in three dimensions. */
    public DataReader inSpace(List<Boundary> faces, int dimensions) {
        boundaries = List.copyOf(faces);
        dimension = dimensions;
        return this;
    }

    /** Leaves room for more atom types than the file has. */
    public DataReader withExtraTypes(int count) {
        extraTypes = Require.between(count, 0, AtomSystem.MAX_TYPES, "The number of extra atom types");
        return this;
    }

    /** The default is atomic. */
    public DataReader inStyle(AtomStyle value) {
        style = value;
        return this;
    }

    /** Leaves room for more types of a bonded term than the file has. */
    public DataReader withExtraTypes(TermKind kind, int count) {
        extraTermTypes.put(kind, Require.between(count, 0, Terms.MAX_TYPES, "The number of extra types"));
        return this;
    }

    /** Raises the file's numeric types of a bonded term. */
    public DataReader withTypeOffset(TermKind kind, int offset) {
        termOffsets.put(kind, Require.between(offset, 0, Terms.MAX_TYPES, "The offset of " + kind.noun() + " types"));
        return this;
    }

    /** Passes over the lines of coefficients. */
    public DataReader skippingCoefficients() {
        skipsCoefficients = true;
        return this;
    }

    /**
     * Reads for {@link DataFile#addTo}: into a box that holds both the system's and the file's, and with the system's
     * type labels.
     *
     * @param offset is added to the file's numeric types
     * @param displacement moves the file's atoms and box
     */
    public DataReader addingTo(AtomSystem system, int offset, Vec3 displacement) {
        if (system.box().dimension() == 2 && displacement.z() != 0) {
            throw new WhirlException("In 2-D, atoms cannot be shifted along z");
        }
        target = system;
        style = system.atoms().style();
        typeOffset = Require.between(offset, 0, system.types() - 1, "The offset of atom types");
        shift = displacement;
        return inSpace(system.box().boundaries(), system.box().dimension());
    }

    public DataFile read(Path file) {
        Ranks ranks = target == null ? World.ranks() : target.ranks();
        try (LineReader reader = LineReader.openOnFirst(ranks, file)) {
            long length = LineReader.mostBytes(file);
            DataLines lines =
                    new DataLines(reader, ranks, length != Long.MAX_VALUE && !FileNames.isCompressed(file.toString()));
            try {
                return new DataFileParser(this, lines, length).parse();
            } catch (WhirlException e) {
                throw reader.blame(lines.number(), e);
            }
        }
    }
}
