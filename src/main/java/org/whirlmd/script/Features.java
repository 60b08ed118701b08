package org.whirlmd.script;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.whirlmd.force.PairPotential;
import org.whirlmd.force.ThreeBodyPotential;
import org.whirlmd.model.TypeLabels;
import org.whirlmd.model.WhirlException;
import org.whirlmd.script.formula.Query;
import org.whirlmd.world.World;

/** The functions by which a formula asks what Whirl can do, and what the script has set up. */
final class Features {
    private Features() {}

    static double answer(Session session, Query query, List<String> words) {
        ScriptState state = session.state;
        Arguments arguments = new Arguments(query.spelling() + "()", words, state.atomLabels());
        if (query == Query.EXTRACT_SETTING) {
            return setting(state, arguments);
        }
        if (query == Query.LABEL2TYPE || query == Query.IS_TYPELABEL) {
            String kind = arguments.choice("kind", "atom", "bond", "angle", "dihedral", "improper");
            String label = arguments.word("label");
            TypeLabels labels = state.labels(kind);
            boolean known = labels.type(label).isPresent();
            if (query == Query.LABEL2TYPE && !known) {
                throw new WhirlException("No " + kind + " type has the label '" + label + "'");
            }
            return !known ? 0 : query == Query.LABEL2TYPE ? labels.requireType(label) : 1;
        }
        boolean truth = switch (query) {
            case IS_FILE -> isFile(state.path(arguments.word("file name")));
            case IS_OS -> isOperatingSystem(arguments.word("name"));
            case IS_AVAILABLE -> isAvailable(session.commands, arguments);
            case IS_ACTIVE -> isActive(state, arguments);
            case IS_DEFINED -> isDefined(state, arguments);
            default -> Timeout.of(state).hasPassed();
        };
        return truth ? 1 : 0;
    }

    private static boolean isFile(Path file) {
        return World.truth(() -> Files.isReadable(file) && !Files.isDirectory(file));
    }

    private static boolean isOperatingSystem(String pattern) {
        String system = World.text(() -> String.join(
                " ",
                System.getProperty("os.name").replace("Mac OS X", "Darwin"),
                System.getProperty("os.version"),
                System.getProperty("os.arch").replace("amd64", "x86_64")));
        try {
            return Pattern.compile(pattern).matcher(system).find();
        } catch (PatternSyntaxException e) {
            throw new WhirlException("is_os() needs a regular expression, unlike '" + pattern + "'", e);
        }
    }

    private static boolean isAvailable(Commands commands, Arguments arguments) {
        String category = arguments.word("category"), name = arguments.word("name");
        return switch (category) {
            case "command" -> commands.has(name);
            case "feature" -> name.equals("gzip") || name.equals("exceptions");
            case "compute", "fix", "dump", "region" -> commands.hasStyle(category, name);
            case "minimize" -> commands.hasStyle("min_style", name);
            case "integrate" -> commands.hasStyle("run_style", name);
            case "pair", "atom", "bond", "angle", "dihedral", "improper", "kspace" ->
                commands.hasStyle(category + "_style", name);
            case String command when command.endsWith("_style") -> commands.hasStyle(command, name);
            default -> throw arguments.unsupported("category", category);
        };
    }

    private static boolean isActive(ScriptState state, Arguments arguments) {
        String category = arguments.word("category");
        return switch (category) {
            // Styles have no accelerated variants, and the engine decides how it visits pairs.
            case "package" ->
                arguments.choice("package", "gpu", "intel", "kokkos", "omp").isEmpty();
            case "newton" -> !arguments.choice("setting", "pair", "bond", "any").isEmpty();
            case "pair" -> {
                String property = arguments.choice("property", "single", "respa", "manybody", "tail", "shift");
                yield state.simulation
                        .pairPotential()
                        .filter(pair -> has(pair, property))
                        .isPresent();
            }
            case "pair_style" ->
                arguments
                        .word("style")
                        .equals(state.simulation
                                .pairPotential()
                                .map(PairPotential::style)
                                .orElse("none"));
            case String command
            when command.endsWith("_style") ->
                arguments.word("style").equals(state.activeStyles.getOrDefault(command, "none"));
            default -> throw arguments.unsupported("category", category);
        };
    }

    private static boolean has(PairPotential pair, String property) {
        return switch (property) {
            case "single" -> !(pair instanceof ThreeBodyPotential);
            case "manybody" -> pair.isManyBody();
            case "tail" -> pair.isTailCorrected();
            case "shift" -> pair.isShifted();
            default -> false;
        };
    }

    private static boolean isDefined(ScriptState state, Arguments arguments) {
        String category = arguments.choice("category", "compute", "dump", "fix", "group", "region", "variable");
        String id = arguments.word("ID");
        return switch (category) {
            case "compute", "fix" -> References.exists(state, category.charAt(0) + "_" + id);
            case "dump" -> state.dumps.containsKey(id);
            case "group" -> state.simulation.hasBox() ? state.system().hasGroup(id) : id.equals("all");
            case "region" -> state.regions.containsKey(id);
            default -> state.variables.has(id);
        };
    }

    private static int setting(ScriptState state, Arguments arguments) {
        boolean hasBox = state.simulation.hasBox();
        String name = arguments.word("setting");
        return switch (name) {
            case "dimension" -> hasBox ? state.system().box().dimension() : state.dimension;
            case "box_exist" -> hasBox ? 1 : 0;
            case "triclinic" -> hasBox && state.system().box().triclinic() ? 1 : 0;
            case "ntypes" -> hasBox ? state.system().types() : 0;
            case "nlocal", "nall" -> hasBox ? state.system().atomCount() : 0;
            case "nthreads" -> state.simulation.execution().threads();
            case "bigint" -> Long.BYTES;
            case "tagint", "imageint" -> Integer.BYTES;
            case "world_size", "universe_size" -> World.size();
            case "newton_pair", "newton_bond" -> 1;
            // All processes answer as the first, or their scripts would part ways.
            case "world_rank", "universe_rank", "nghost", "kokkos_active" -> 0;
            case "nbondtypes", "nangletypes", "ndihedraltypes", "nimpropertypes" ->
                state.labels(name.substring(1)).types();
            case "molecule_flag" -> MolecularSettings.of(state).style().hasMolecules() ? 1 : 0;
            case "q_flag" -> MolecularSettings.of(state).style().hasCharges() ? 1 : 0;
            case "mu_flag", "rmass_flag", "radius_flag" -> 0;
            default -> throw arguments.unsupported("setting", name);
        };
    }
}
