package org.whirlmd.script;

import static org.whirlmd.script.Arguments.spelling;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.whirlmd.io.CFormat;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.world.World;

/** {@code info}: a short account of what a script has set up. */
final class InfoCommand {
    private enum Category {
        SYSTEM,
        COMPUTES,
        DUMPS,
        FIXES,
        GROUPS,
        REGIONS,
        VARIABLES,
        COEFFS,
        STYLES,
        TIME,
        MEMORY,
        CONFIGURATION,
        COMMUNICATION,
        ACCELERATOR
    }

    private InfoCommand() {}

    static void register(Commands commands) {
        commands.add("info", InfoCommand::execute)
                .keywords("`all system computes dumps fixes groups regions variables coeffs styles time memory"
                        + " configuration communication accelerator`, or their first letters; `out`");
    }

    private static void execute(ScriptState state, Arguments arguments) {
        List<Category> categories = new ArrayList<>();
        Consumer<String> output = state.log.screen();
        while (arguments.hasNext()) {
            if (arguments.take("out")) {
                output = output(state, arguments);
            } else if (arguments.take("all")) {
                categories.addAll(List.of(Category.values()));
            } else {
                String word = arguments.word("category");
                categories.add(Stream.of(Category.values())
                        .filter(category ->
                                word.length() >= 3 && spelling(category).startsWith(word))
                        .findFirst()
                        .orElseThrow(() -> arguments.unknown(word)));
            }
        }
        StringBuilder text = new StringBuilder();
        categories.stream().distinct().forEach(category -> {
            text.append("Info: ").append(spelling(category)).append('\n');
            lines(state, category)
                    .forEach(line -> text.append("  ").append(line).append('\n'));
        });
        output.accept(text.toString());
    }

    private static Consumer<String> output(ScriptState state, Arguments arguments) {
        String where = arguments.choice("output", "screen", "log", "append", "overwrite");
        if (where.equals("screen") || where.equals("log")) {
            return where.equals("log") ? state.log.file() : state.log.screen();
        }
        String file = arguments.word("file name");
        return text -> LanguageCommands.write(state, file, where.equals("append"), text);
    }

    private static Stream<String> lines(ScriptState state, Category category) {
        Runtime runtime = Runtime.getRuntime();
        Stream<AtomSystem> system = state.simulation.hasBox() ? Stream.of(state.system()) : Stream.empty();
        return switch (category) {
            case SYSTEM ->
                Stream.concat(
                        Stream.of("Units " + spelling(state.simulation.units())),
                        system.map(present ->
                                present.atomCount() + " atoms of " + present.types() + " types, in a volume of "
                                        + CFormat.format("%g", present.box().volume())));
            case COMPUTES ->
                Analysis.of(state).computes.entrySet().stream()
                        .map(compute ->
                                compute.getKey() + ": " + compute.getValue().style());
            case DUMPS -> state.dumps.keySet().stream();
            case FIXES ->
                state.fixes.entrySet().stream()
                        .map(fix -> fix.getKey() + ": " + fix.getValue().style());
            case GROUPS ->
                system.flatMap(present ->
                        present.groups().stream().map(group -> group.name() + ": " + present.count(group) + " atoms"));
            case REGIONS -> state.regions.keySet().stream().sorted();
            case VARIABLES ->
                new TreeMap<>(state.variables.all()).entrySet().stream().map(variable -> describe(state, variable));
            case COEFFS ->
                Stream.concat(
                        state.simulation.pairPotential().stream().map(pair -> "Pair style " + pair.style()),
                        BondedCommands.potentials(state)
                                .map(bonded -> bonded.kind().title() + " style " + bonded.style()));
            case STYLES ->
                state.session.commands.all().entrySet().stream()
                        .filter(command -> !command.getValue().keywordsByStyle.isEmpty())
                        .map(command -> command.getKey() + ": "
                                + String.join(
                                        " ", command.getValue().keywordsByStyle.keySet()));
            case TIME -> Stream.of(CFormat.format("%.2f s of wall time", state.session.seconds()));
            case MEMORY ->
                Stream.of(((runtime.totalMemory() - runtime.freeMemory()) >> 20) + " MiB of Java heap in use");
            case CONFIGURATION -> Stream.of("Java " + Runtime.version() + " on " + System.getProperty("os.name"));
            case COMMUNICATION ->
                Stream.of((World.isAlone() ? "1 process, " : World.size() + " processes, each with ")
                        + state.simulation.execution().threads() + " threads");
            case ACCELERATOR ->
                Stream.of("Back end " + spelling(state.simulation.execution().backend()));
        };
    }

    /** Leaves formulas alone, since evaluating one can fail or draw random numbers. */
    private static String describe(ScriptState state, Map.Entry<String, Variable> entry) {
        Variable variable = entry.getValue();
        boolean isText = variable instanceof Variable.Texts || variable instanceof Variable.Counter;
        return entry.getKey() + ": " + spelling(variable.style())
                + (isText ? " " + new Substitution(state.session).text(entry.getKey()) : "");
    }
}
