package org.whirlmd.io;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Orientation;
import org.whirlmd.model.PairParameters;
import org.whirlmd.model.PairParameters.Coefficients;
import org.whirlmd.model.Vec3;

/** Writes a system as a LAMMPS data file, in order of id, with numbers that read back to the same bits. */
public final class DataWriter {
    private final AtomSystem system;
    private PairParameters pairs = PairParameters.NONE;
    private boolean pairsByBothTypes;
    private boolean listsLabels = true;
    private boolean usesLabels;
    private @Nullable Orientation orientation;

    public DataWriter(AtomSystem system) {
        this.system = system;
    }

    /** Adds the coefficients of all pairs as {@code PairIJ Coeffs}, or else those of like pairs as {@code Pair Coeffs}. */
    public DataWriter withCoefficients(PairParameters listed, boolean allPairs) {
        pairs = listed;
        pairsByBothTypes = allPairs;
        return this;
    }

    /** Leaves out the section of type labels. */
    public DataWriter withoutLabelSection() {
        listsLabels = false;
        return this;
    }

    /** Gives atoms' types by label instead of by number. */
    public DataWriter withLabelledAtoms(boolean value) {
        usesLabels = value;
        return this;
    }

    /** Gives box and vectors in the system's {@link Orientation}. */
    public DataWriter inGivenFrame() {
        orientation = system.requireOrientation();
        return this;
    }

    /** Replaces the file in one step. The ending {@code .gz} compresses. */
    public void write(Path file, long step) {
        system.wrap();
        Atoms atoms = system.atoms();
        Box box = system.box();
        int[] order = atoms.orderById();
        List<String> names = types().mapToObj(
                        type -> usesLabels ? system.labels().requireLabel(type) : Integer.toString(type))
                .toList();
        StringBuilder header = header(step, box);
        OutputFile.replace(file, OutputFile.levelFor(file.toString()), output -> {
            output.write(header);
            section(output, "Atoms # atomic", order, (text, atom) -> {
                Vec3 position = Vec3.at(atoms.positions(), atom);
                text.append(atoms.ids()[atom]).append(' ').append(names.get(atoms.types()[atom] - 1));
                append(text.append(' '), orientation == null ? position : orientation.fromBox(position, box));
                for (int axis = 0; axis < 3; axis++) {
                    text.append(' ').append(atoms.images()[3 * atom + axis]);
                }
            });
            section(output, "Velocities", order, (text, atom) -> {
                Vec3 velocity = Vec3.at(atoms.velocities(), atom);
                append(
                        text.append(atoms.ids()[atom]).append(' '),
                        orientation == null ? velocity : orientation.fromBox(velocity));
            });
        });
    }

    private StringBuilder header(long step, Box box) {
        StringBuilder text = new StringBuilder("LAMMPS data file written by Whirl, timestep = ").append(step);
        text.append(", units = ")
                .append(system.units().name().toLowerCase(Locale.ROOT))
                .append("\n\n");
        text.append(system.atomCount())
                .append(" atoms\n")
                .append(system.types())
                .append(" atom types\n\n");
        appendBox(text, box);
        if (listsLabels && !system.labels().isEmpty()) {
            text.append("\nAtom Type Labels\n\n");
            types().forEach(type -> text.append(type + " " + system.labels().requireLabel(type) + "\n"));
        }
        if (types().anyMatch(system::hasMass)) {
            text.append("\nMasses\n\n");
            types().forEach(type -> Decimals.shortest(text.append(type).append(' '), system.mass(type))
                    .append('\n'));
        }
        if (!pairs.coefficients().isEmpty()) {
            text.append(pairsByBothTypes ? "\nPairIJ Coeffs # " : "\nPair Coeffs # ")
                    .append(pairs.style())
                    .append("\n\n");
        }
        for (Coefficients pair : pairs.coefficients()) {
            text.append(pair.typeI()).append(pairsByBothTypes ? " " + pair.typeJ() : "");
            pair.values().forEach(value -> Decimals.shortest(text.append(' '), value));
            text.append('\n');
        }
        return text;
    }

    private void appendBox(StringBuilder text, Box box) {
        for (int axis = 0; axis < 3; axis++) {
            if (orientation == null) {
                Decimals.shortest(text, box.lo().get(axis)).append(' ');
                Decimals.shortest(text, box.hi().get(axis)).append(" _lo _hi\n".replace('_', "xyz".charAt(axis)));
            } else {
                append(text, orientation.fromBox(box.edge(axis))).append(" " + "abc".charAt(axis) + "vec\n");
            }
        }
        if (orientation != null) {
            append(text, box.lo()).append(" abc origin\n");
        } else if (box.triclinic()) {
            append(text, box.tilt()).append(" xy xz yz\n");
        }
    }

    private IntStream types() {
        return IntStream.rangeClosed(1, system.types());
    }

    private static void section(OutputFile output, String name, int[] order, ObjIntConsumer<StringBuilder> line) {
        if (order.length > 0) {
            output.write("\n" + name + "\n\n");
        }
        output.writeBlocks(0, Math.ceilDiv(order.length, Table.BLOCK_ROWS), block -> {
            int end = Math.min(order.length, (block + 1) * Table.BLOCK_ROWS);
            StringBuilder text = new StringBuilder(80 * (end - block * Table.BLOCK_ROWS));
            for (int row = block * Table.BLOCK_ROWS; row < end; row++) {
                line.accept(text, order[row]);
                text.append('\n');
            }
            return OutputFile.buffer(text);
        });
    }

    private static StringBuilder append(StringBuilder text, Vec3 vector) {
        Decimals.shortest(text, vector.x()).append(' ');
        Decimals.shortest(text, vector.y()).append(' ');
        return Decimals.shortest(text, vector.z());
    }
}
