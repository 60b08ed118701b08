package org.whirlmd.io;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.AtomStyle;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Orientation;
import org.whirlmd.model.PairParameters;
import org.whirlmd.model.PairParameters.Coefficients;
import org.whirlmd.model.Sorting;
import org.whirlmd.model.Terms;
import org.whirlmd.model.TypeLabels;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** Writes a system as a LAMMPS data file, in order of id, with numbers that read back to the same bits. */
public final class DataWriter {
    private final AtomSystem system;
    private PairParameters pairs = PairParameters.NONE;
    private boolean pairsByBothTypes;
    private boolean listsLabels = true;
    private boolean listsBondedCoefficients = true;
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

    /** Leaves out the coefficients of bonded terms. */
    public DataWriter withoutBondedCoefficients() {
        listsBondedCoefficients = false;
        return this;
    }

    /** Leaves out the sections of type labels. */
    public DataWriter withoutLabelSection() {
        listsLabels = false;
        return this;
    }

    /** Gives the types of atoms and bonded terms by label instead of by number. */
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
        Sorting byId = Sorting.byId(system.atoms());
        List<String> names = names(system.labels());
        StringBuilder header = header(step, system.box());
        JointOutput.replace(system.ranks(), file, OutputFile.levelFor(file.toString()), output -> {
            output.write(header);
            int[] ids = byId.carry(system.atoms().ids(), 1);
            writeAtoms(output, byId, ids, names);
            double[] velocities = byId.carry(system.atoms().velocities(), 3);
            section(output, "Velocities", byId.order(), (text, atom) -> {
                Vec3 velocity = Vec3.at(velocities, atom);
                append(
                        text.append(ids[atom]).append(' '),
                        orientation == null ? velocity : orientation.fromBox(velocity));
            });
            system.topology().all().forEach(terms -> writeTerms(output, terms));
        });
    }

    private void writeAtoms(JointOutput output, Sorting byId, int[] ids, List<String> names) {
        Atoms atoms = system.atoms();
        AtomStyle style = atoms.style();
        Box box = system.box();
        int[] types = byId.carry(atoms.types(), 1), images = byId.carry(atoms.images(), 3);
        int[] molecules = style.hasMolecules() ? byId.carry(atoms.molecules(), 1) : new int[0];
        double[] charges = style.hasCharges() ? byId.carry(atoms.charges(), 1) : new double[0];
        double[] positions = byId.carry(atoms.positions(), 3);
        section(output, "Atoms # " + style.spelling(), byId.order(), (text, atom) -> {
            Vec3 position = Vec3.at(positions, atom);
            text.append(ids[atom]).append(' ');
            if (style.hasMolecules()) {
                text.append(molecules[atom]).append(' ');
            }
            text.append(names.get(types[atom] - 1));
            if (style.hasCharges()) {
                Decimals.shortest(text.append(' '), charges[atom]);
            }
            append(text.append(' '), orientation == null ? position : orientation.fromBox(position, box));
            for (int axis = 0; axis < 3; axis++) {
                text.append(' ').append(images[3 * atom + axis]);
            }
        });
    }

    private List<String> names(TypeLabels labels) {
        return IntStream.rangeClosed(1, labels.types())
                .mapToObj(type -> usesLabels ? labels.requireLabel(type) : Integer.toString(type))
                .toList();
    }

    private void writeTerms(JointOutput output, Terms terms) {
        long[] starts = system.ranks().starts(terms.count());
        long first = starts[system.ranks().rank()];
        List<String> names = starts[starts.length - 1] == 0 ? List.of() : names(terms.labels());
        int width = terms.kind().atoms();
        section(
                output,
                terms.kind().title() + "s",
                IntStream.range(0, terms.count()).toArray(),
                (text, term) -> {
                    text.append(first + term + 1).append(' ').append(names.get(terms.types()[term] - 1));
                    for (int slot = width * term; slot < width * (term + 1); slot++) {
                        text.append(' ').append(terms.atomIds()[slot]);
                    }
                });
    }

    private void appendLabels(StringBuilder text, TypeLabels labels) {
        if (listsLabels && !labels.isEmpty()) {
            text.append("\n" + labels.title() + " Type Labels\n\n");
            IntStream.rangeClosed(1, labels.types())
                    .forEach(type -> text.append(type + " " + labels.requireLabel(type) + "\n"));
        }
    }

    private void appendCoefficients(StringBuilder text, Terms terms) {
        if (!listsBondedCoefficients || terms.coefficients().isEmpty()) {
            return;
        }
        if (terms.coefficients().size() < terms.typeCount()) {
            throw new WhirlException("Only some " + terms.kind().noun() + " types have coefficients: use nocoeff");
        }
        text.append("\n" + terms.kind().title() + " Coeffs" + (terms.style().isEmpty() ? "" : " # " + terms.style())
                + "\n\n");
        terms.coefficients()
                .forEach((type, words) -> text.append((type + " " + String.join(" ", words)).strip())
                        .append('\n'));
    }

    private StringBuilder header(long step, Box box) {
        StringBuilder text = new StringBuilder("LAMMPS data file written by Whirl, timestep = ").append(step);
        text.append(", units = ")
                .append(system.units().name().toLowerCase(Locale.ROOT))
                .append("\n\n");
        text.append(system.atomCount())
                .append(" atoms\n")
                .append(system.types())
                .append(" atom types\n");
        for (Terms terms : system.topology().all()) {
            if (terms.typeCount() > 0) {
                String noun = terms.kind().noun();
                text.append(system.ranks().sum((long) terms.count()) + " " + noun + "s\n" + terms.typeCount() + " "
                        + noun + " types\n");
            }
        }
        text.append('\n');
        appendBox(text, box);
        appendLabels(text, system.labels());
        system.topology().all().forEach(terms -> appendLabels(text, terms.labels()));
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
        system.topology().all().forEach(terms -> appendCoefficients(text, terms));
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

    private static void section(JointOutput output, String name, int[] order, ObjIntConsumer<StringBuilder> line) {
        if (output.ranks().any(order.length > 0)) {
            output.write("\n" + name + "\n\n");
        }
        output.writeShares(Math.ceilDiv(order.length, Table.BLOCK_ROWS), block -> {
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
