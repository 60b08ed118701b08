package org.whirlmd.script;

import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.whirlmd.PairStorage;
import org.whirlmd.Simulation;
import org.whirlmd.io.DataFile;
import org.whirlmd.io.DataReader;
import org.whirlmd.io.DataWriter;
import org.whirlmd.io.FileNames;
import org.whirlmd.model.AtomSystem;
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
        DataReader reader = new DataReader().inSpace(state.boundaries, state.dimension);
        int idOffset = NOT_ADDING;
        int typeOffset = 0;
        int extraTypes = 0;
        Vec3 shift = Vec3.ZERO;
        String group = "all";
        while (arguments.hasNext()) {
            String keyword = arguments.word("keyword");
            switch (keyword) {
                case "add" -> idOffset = idOffset(state, arguments);
                case "offset" -> {
                    typeOffset = arguments.integer("offset of atom types", 0, AtomSystem.MAX_TYPES);
                    for (String kind : new String[] {"bond", "angle", "dihedral", "improper"}) {
                        arguments.integer("offset of " + kind + " types", 0, Integer.MAX_VALUE);
                    }
                }
                case "shift" -> shift = arguments.vector("shift");
                case "group" -> group = arguments.word("group");
                case "nocoeff" -> reader.skippingCoefficients();
                case "extra/atom/types" ->
                    extraTypes = arguments.integer("number of extra types", 0, AtomSystem.MAX_TYPES);
                default ->
                    CreationCommands.readMolecularCount(keyword.replaceFirst("^extra/(?=\\w+/types)", ""), arguments);
            }
        }
        if (idOffset == NOT_ADDING ? typeOffset > 0 || shift.norm() > 0 : extraTypes > 0) {
            throw new WhirlException(
                    "The keywords offset and shift need add, and extra/atom/types is for the first file only");
        }
        DataFile data = idOffset == NOT_ADDING
                ? load(state, reader.withExtraTypes(extraTypes), file)
                : add(state, reader.addingTo(state.system(), typeOffset, shift), file, idOffset);
        int first = state.system().atomCount() - data.atoms().count();
        state.system().defineGroup(group, atom -> atom >= first);
        warnOfMismatches(state, data);
        state.log.line("Read " + data.atoms().count() + " atoms, " + CreationCommands.describe(data.box()));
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
        DataFile data = reader.read(file);
        state.simulation.load(data);
        return data;
    }

    private static DataFile add(ScriptState state, DataReader reader, Path file, int idOffset) {
        DataFile data = reader.read(file);
        PairStorage.apply(state.simulation, data.pairs());
        data.addTo(state.system(), idOffset);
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
                case "nocoeff" -> coefficients = false;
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
            writer.withCoefficients(PairStorage.list(simulation, allPairs), allPairs);
            if (!allPairs && PairStorage.needsAllPairs(simulation)) {
                state.log.line(
                        "WARNING: The data file lacks the coefficients of unlike pairs and the pairs' own cutoffs: 'pair ij' would keep them");
            }
        }
        writer.write(file, simulation.step());
    }
}
