package org.whirlmd.script;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.whirlmd.BondedStorage;
import org.whirlmd.PairStorage;
import org.whirlmd.Simulation;
import org.whirlmd.io.DataFile;
import org.whirlmd.io.DataReader;
import org.whirlmd.io.DataWriter;
import org.whirlmd.io.FileErrors;
import org.whirlmd.io.FileNames;
import org.whirlmd.model.AtomStyle;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Terms;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** {@code read_data} and {@code write_data}. */
final class DataCommands {
    private static final int NOT_ADDING = -1;

    private DataCommands() {}

    static void register(Commands commands) {
        commands.add("read_data", DataCommands::read).keywords("`add offset shift group nocoeff extra/...`");
        commands.add("write_data", DataCommands::write)
                .keywords("`pair nocoeff nofix nolabelmap types triclinic/general`");
    }

    private static void read(ScriptState state, Arguments arguments) {
        Path file = state.path(arguments.word("file name"));
        AtomStyle style = MolecularSettings.of(state).style();
        DataReader reader = new DataReader().inStyle(style).inSpace(state.boundaries, state.dimension);
        int idOffset = NOT_ADDING;
        int typeOffset = 0;
        int moleculeOffset = 0;
        boolean hasOffsets = false;
        List<Integer> extraTermTypes = new ArrayList<>();
        int extraTypes = 0;
        Vec3 shift = Vec3.ZERO;
        String group = "all";
        while (arguments.hasNext()) {
            String keyword = arguments.word("keyword");
            switch (keyword) {
                case "add" -> {
                    String mode = arguments.peek();
                    idOffset = idOffset(state, arguments);
                    if (mode.equals("append")) {
                        moleculeOffset = state.system().atoms().highestMolecule();
                    } else if (!mode.equals("merge") && style.hasMolecules()) {
                        moleculeOffset = arguments.integer("offset of molecule ids", 0, Integer.MAX_VALUE);
                    }
                }
                case "offset" -> {
                    typeOffset = arguments.integer("offset of atom types", 0, AtomSystem.MAX_TYPES);
                    hasOffsets = typeOffset > 0;
                    for (TermKind kind : TermKind.values()) {
                        int offset = arguments.integer("offset of " + kind.noun() + " types", 0, Terms.MAX_TYPES);
                        reader.withTypeOffset(kind, offset);
                        hasOffsets |= offset > 0;
                    }
                }
                case "shift" -> shift = arguments.vector("shift");
                case "group" -> group = arguments.word("group");
                case "nocoeff" -> reader.skippingCoefficients();
                case "extra/atom/types" ->
                    extraTypes = arguments.integer("number of extra types", 0, AtomSystem.MAX_TYPES);
                default ->
                    CreationCommands.readMolecularCount(
                            keyword.replaceFirst("^extra/(?=\\w+/types)", ""), arguments, (kind, count) -> {
                                reader.withExtraTypes(kind, count);
                                extraTermTypes.add(count);
                            });
            }
        }
        if (idOffset == NOT_ADDING
                ? hasOffsets || shift.norm() > 0
                : extraTypes > 0 || extraTermTypes.stream().anyMatch(count -> count > 0)) {
            throw new WhirlException(
                    "The keywords offset and shift need add, and extra/atom/types and the like are for the first file only");
        }
        DataFile data = idOffset == NOT_ADDING
                ? load(state, reader.withExtraTypes(extraTypes), file)
                : add(state, reader.addingTo(state.system(), typeOffset, shift), file, idOffset, moleculeOffset);
        int first = state.system().atomCount()
                - data.atoms().total()
                - state.system().atoms().firstPlace();
        state.system().defineGroup(group, atom -> atom >= first);
        warnOfMismatches(state, data);
        state.log.line("Read " + data.atoms().total() + " atoms, " + CreationCommands.describe(data.box()));
        ProcessCommands.layOut(state);
        for (Terms terms : data.topology().all()) {
            long count = state.system().ranks().sum((long) terms.count());
            if (count > 0) {
                state.log.line("  " + count + " " + terms.kind().noun() + "s");
            }
        }
    }

    private static int idOffset(ScriptState state, Arguments arguments) {
        int highest = state.system().atoms().highestId();
        return arguments.take("append")
                ? highest
                : arguments.take("merge") ? 0 : arguments.integer("id offset", 0, Integer.MAX_VALUE);
    }

    private static DataFile load(ScriptState state, DataReader reader, Path file) {
        if (state.simulation.hasBox()) {
            throw new WhirlException("Once the simulation box is defined, read_data needs the keyword add");
        }
        DataFile data = parse(state, reader, file);
        FileErrors.about(file, () -> state.simulation.load(data));
        MolecularSettings.of(state).apply();
        return data;
    }

    private static DataFile add(ScriptState state, DataReader reader, Path file, int idOffset, int moleculeOffset) {
        DataFile data = parse(state, reader, file);
        FileErrors.about(file, () -> {
            PairStorage.apply(state.simulation, data);
            BondedStorage.apply(state.simulation, data);
            data.addTo(state.system(), idOffset, moleculeOffset);
        });
        return data;
    }

    private static DataFile parse(ScriptState state, DataReader reader, Path file) {
        DataFile data = reader.read(file);
        BondedCommands.potentials(state).forEach(potential -> {
            String listed = AcceleratorCommands.plain(
                    data.topology().of(potential.kind()).style());
            if (!listed.isEmpty() && !listed.equals(potential.style())) {
                state.log.line("WARNING: The data file's coefficients are marked '" + listed + "', but go to the "
                        + potential);
            }
        });
        return data;
    }

    private static void warnOfMismatches(ScriptState state, DataFile data) {
        Matcher units = Pattern.compile("units = (\\w+)").matcher(data.title());
        String current = Arguments.spelling(state.simulation.units());
        if (units.find() && !units.group(1).equals(current)) {
            state.log.line("WARNING: The data file was written in units " + units.group(1) + ", but is read in units "
                    + current);
        }
        String listed = AcceleratorCommands.plain(data.pairs().style());
        String style = state.activeStyles.getOrDefault("pair_style", listed);
        if (!listed.isEmpty() && !listed.equals(style)) {
            state.log.line("WARNING: The data file's coefficients are marked '" + listed + "', but the pair style is "
                    + style);
        }
    }

    private static void write(ScriptState state, Arguments arguments) {
        Simulation simulation = state.simulation;
        DataWriter writer = new DataWriter(state.system());
        Path file = FileNames.atStep(state.path(arguments.word("file name")).toString(), simulation.step(), 0);
        boolean coefficients = true;
        boolean allPairs = false;
        while (arguments.hasNext()) {
            switch (arguments.choice(
                    "keyword", "pair", "nocoeff", "nofix", "nolabelmap", "types", "triclinic/general")) {
                case "pair" ->
                    allPairs = arguments.choice("pair list", "ii", "ij").equals("ij");
                case "nocoeff" -> {
                    coefficients = false;
                    writer.withoutBondedCoefficients();
                }
                case "nolabelmap" -> writer.withoutLabelSection();
                case "types" ->
                    writer.withLabelledAtoms(arguments
                            .choice("form of types", "numeric", "labels")
                            .equals("labels"));
                case "triclinic/general" -> writer.inGivenFrame();
                default -> {
                    // No fix has a section to leave out.
                }
            }
        }
        if (coefficients) {
            BondedStorage.recordComplete(simulation)
                    .forEach(kind -> state.log.line("WARNING: The data file lacks the " + kind.noun()
                            + " coefficients, since not every type has a list of numbers"));
            writer.withCoefficients(PairStorage.list(simulation, allPairs), allPairs);
            if (!allPairs && PairStorage.needsAllPairs(simulation)) {
                state.log.line(
                        "WARNING: The data file lacks the coefficients of unlike pairs and the pairs' own cutoffs: 'pair ij' would keep them");
            }
        }
        writer.write(file, simulation.step());
    }
}
