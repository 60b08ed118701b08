package org.whirlmd.script;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.force.CustomPairs;
import org.whirlmd.force.EmbeddedAtom;
import org.whirlmd.force.ExpressionPairs;
import org.whirlmd.force.Hybrid;
import org.whirlmd.force.PairPotential;
import org.whirlmd.force.Parametric;
import org.whirlmd.force.StillingerWeber;
import org.whirlmd.force.Tabulated;
import org.whirlmd.force.Tersoff;
import org.whirlmd.force.ThreeBodyPotential;
import org.whirlmd.force.Vashishta;
import org.whirlmd.force.Zero;
import org.whirlmd.io.EamFile;
import org.whirlmd.io.FileErrors;
import org.whirlmd.io.Numbers;
import org.whirlmd.io.TableFile;
import org.whirlmd.io.TripletFile;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.EamElement;
import org.whirlmd.model.PairTable;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;
import org.whirlmd.world.World;

/** {@code pair_coeff}. */
final class PairCoefficients {
    private final ScriptState state;
    private final Arguments arguments;
    private final AtomSystem system;
    /** The pairs I J that the command names, with I <= J. */
    private final List<List<Integer>> pairs = new ArrayList<>();

    /** The potential file, once it is found. */
    private @Nullable Path file;

    private PairCoefficients(ScriptState state, Arguments arguments) {
        this.state = state;
        this.arguments = arguments;
        system = state.system();
        Arguments.Range first = arguments.range("atom type", system.types()),
                second = arguments.range("atom type", system.types());
        if (first.first() == first.last() && second.first() == second.last()) {
            pairs.add(Stream.of(first.first(), second.first()).sorted().toList());
        } else {
            first.stream().forEach(i -> second.stream().filter(j -> i <= j).forEach(j -> pairs.add(List.of(i, j))));
        }
        if (pairs.isEmpty()) {
            throw new WhirlException("These ranges of atom types hold no pair I J with I <= J");
        }
    }

    static void execute(ScriptState state, Arguments arguments) {
        PairCoefficients command = new PairCoefficients(state, arguments);
        try {
            command.set(PairCommands.potential(state));
        } catch (WhirlException e) {
            throw command.file == null ? e : FileErrors.naming(command.file, e);
        }
    }

    private void set(PairPotential potential) {
        Units units = system.units();
        switch (potential) {
            case Parametric parametric -> {
                List<String> words = arguments.hasNext() ? arguments.rest("coefficients") : List.of();
                List<Double> values = parametric instanceof Zero zero && zero.ignoresCoefficients()
                        ? List.of()
                        : words.stream().map(Numbers::real).toList();
                pairs.forEach(pair -> parametric.set(pair.getFirst(), pair.getLast(), values));
                potential
                        .fourSiteWater()
                        .map(water -> water.hydrogenType(system.labels()).orElse(0))
                        .filter(type -> !values.isEmpty()
                                && values.getFirst() != 0
                                && pairs.stream().anyMatch(pair -> pair.contains(type)))
                        .ifPresent(type -> state.log.line("WARNING: The TIP4P hydrogens, atom type " + type
                                + ", have no Lennard-Jones energy with any type"));
            }
            case ExpressionPairs written -> {
                String energy = arguments.word("expression");
                double cutoff = arguments.hasNext() ? arguments.real("cutoff") : written.cutoff();
                pairs.forEach(pair -> written.set(pair.getFirst(), pair.getLast(), energy, cutoff));
            }
            case CustomPairs _ ->
                throw new WhirlException("This pair potential was defined in Java, and takes no pair_coeff");
            case Tabulated tabulated -> {
                PairTable table = TableFile.read(
                        file(),
                        arguments.word("table keyword"),
                        units,
                        warning -> state.log.line("WARNING: " + warning));
                double cutoff = arguments.hasNext() ? arguments.real("cutoff") : table.outer();
                pairs.forEach(pair -> tabulated.set(pair.getFirst(), pair.getLast(), table, cutoff));
            }
            case EmbeddedAtom metal -> setMetal(metal);
            case StillingerWeber sw -> sw.set(TripletFile.readStillingerWeber(file(), units), elements());
            case Tersoff tersoff -> tersoff.set(TripletFile.readTersoff(file(), units), elements());
            case Vashishta vashishta -> vashishta.set(TripletFile.readVashishta(file(), units), elements());
            case Hybrid hybrid -> setHybrid(hybrid);
        }
    }

    private void setMetal(EmbeddedAtom metal) {
        List<Integer> types = pairs.stream()
                .filter(pair -> pair.getFirst().equals(pair.getLast()))
                .map(List::getFirst)
                .toList();
        switch (metal.style()) {
            case "eam/alloy" -> metal.set(EamFile.readAlloy(file(), system.units()), elements());
            case "eam/fs" -> metal.set(EamFile.readFinnisSinclair(file(), system.units()), elements());
            default -> {
                if (types.isEmpty()) {
                    throw new WhirlException(
                            "The pair style eam takes a file for each like pair I I, and mixes the others");
                }
                EamElement element = EamFile.readElement(file(), system.units());
                types.forEach(type -> metal.set(type, element));
            }
        }
        types.stream().filter(type -> metal.isSet(type, type)).forEach(type -> system.setMass(type, metal.mass(type)));
    }

    private void setHybrid(Hybrid hybrid) {
        if (arguments.take("none")) {
            pairs.forEach(pair -> hybrid.assignNone(pair.getFirst(), pair.getLast()));
            return;
        }
        PairPotential part = PairCommands.part(hybrid, arguments);
        set(part);
        if (part instanceof ThreeBodyPotential || part.style().startsWith("eam/")) {
            // These forget their earlier elements.
            hybrid.withdraw(part);
        }
        pairs.stream()
                .filter(pair -> part.isSet(pair.getFirst(), pair.getLast()))
                .forEach(pair -> hybrid.assign(pair.getFirst(), pair.getLast(), part));
    }

    private String[] elements() {
        int types = system.types();
        if (pairs.size() != types * (types + 1) / 2) {
            throw new WhirlException("This pair style takes all atom types at once: use pair_coeff * *");
        }
        List<String> names = arguments.rest("elements");
        if (names.size() != types) {
            throw new WhirlException("This pair style takes an element or NULL for each of the " + types
                    + " atom types, not " + names.size());
        }
        return names.toArray(String[]::new);
    }

    private Path file() {
        file = locate(state, arguments.word("potential file"));
        return file;
    }

    /** The file as it is named, or else one of the same last name in a folder of {@code LAMMPS_POTENTIALS}. */
    static Path locate(ScriptState state, String name) {
        Path named = state.path(name);
        String folders = Objects.requireNonNullElse(state.environment("LAMMPS_POTENTIALS"), "");
        Stream<Path> others = Stream.of(folders.split(File.pathSeparator, -1))
                .filter(folder -> !folder.isEmpty())
                .map(folder -> state.path(folder).resolve(String.valueOf(named.getFileName())));
        return World.path(() -> Stream.concat(Stream.of(named), others)
                .filter(Files::exists)
                .findFirst()
                .orElseThrow(() -> new WhirlException("Cannot find the potential file " + named
                        + (folders.isEmpty()
                                ? "; LAMMPS_POTENTIALS can name a folder to look in"
                                : ", nor is it in LAMMPS_POTENTIALS (" + folders + ")"))));
    }
}
