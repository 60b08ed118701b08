package org.whirlmd.io;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.whirlmd.io.Restart.Owner;
import org.whirlmd.model.AtomMemory;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Boundary;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;
import org.whirlmd.model.Orientation;
import org.whirlmd.model.PairParameters;
import org.whirlmd.model.PairParameters.Coefficients;
import org.whirlmd.model.Require;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** A {@link Restart} in the form of its file, which docs/files.md describes. */
public final class RestartFile {
    private static final String FIX = "fix\n";
    private static final String NOTE = "note/";

    private final Sections sections;

    /** Copies the state, so that the simulation may go on while any thread writes it. */
    public RestartFile(Restart restart) {
        AtomSystem system = restart.system();
        sections = new Sections(system.ranks());
        sections.putWords("units", List.of(system.units().name().toLowerCase(Locale.ROOT)));
        sections.putWords("clock/step", List.of(Long.toString(restart.step())));
        sections.putDoubles("clock/time", restart.time(), restart.timestep());
        putBox(system);
        putTypesAndGroups(system);
        AtomSections.put(sections, system.atoms());
        MolecularSections.put(sections, system);
        putPairs(restart.pairs());
        Map<String, Map<String, double[]>> states = new TreeMap<>();
        restart.fixes().forEach((owner, state) -> states.put(FIX + owner.id() + "\n" + owner.style() + "\n", state));
        states.forEach((prefix, state) -> new TreeMap<>(state).forEach((name, values) -> {
            if (AtomMemory.isIn(state) && AtomMemory.isPerAtom(name)) {
                sections.putShare(prefix + name, values, values.length);
            } else {
                sections.putDoubles(prefix + name, values);
            }
        }));
    }

    private RestartFile(Sections sections) {
        this.sections = sections;
    }

    /** Replaces the file in one step: a crash leaves either the old file or the new. */
    public void write(Path file) {
        SectionFile.write(sections, file);
    }

    /**
     * Writes it in the background, as far as a job's processes allow.
     *
     * @hidden
     */
    public void write(Path file, BackgroundWriter writer) {
        JointOutput.start(sections.ranks, writer, () -> write(file));
    }

    public static Restart read(Path file) {
        return SectionFile.read(file, RestartFile::rowBytes, sections -> new RestartFile(sections).restart());
    }

    /** 0 for a section that every process needs all of. */
    private static int rowBytes(String name) {
        String[] parts = name.split("\n", 4);
        return name.startsWith(FIX) && parts.length == 4 && AtomMemory.isPerAtom(parts[3])
                ? Double.BYTES
                : Math.max(AtomSections.rowBytes(name), MolecularSections.rowBytes(name));
    }

    private Restart restart() {
        Units units = sections.choice("units", Units.values());
        double[] clock = sections.doubles("clock/time", 2);
        long step = Numbers.integer(sections.words("clock/step", 1).getFirst());

        AtomSystem system = system(units);
        Restart restart =
                new Restart(system, step, Require.finite(clock[0], "The time"), clock[1], pairs(system), fixes());
        for (String name : sections.byName.keySet()) {
            if (!name.startsWith(NOTE)) {
                throw new WhirlException("The section '" + name + "' needs a newer version of Whirl");
            }
        }
        return restart;
    }

    private void putBox(AtomSystem system) {
        Box box = system.givenBox();
        List<String> form =
                new ArrayList<>(box.boundaries().stream().map(Boundary::letters).toList());
        form.addAll(List.of(box.dimension() + "d", box.triclinic() ? "triclinic" : "orthogonal"));
        sections.putWords("box/form", form);
        putVectors("box/size", box.lo(), box.hi(), box.tilt());
        system.orientation().ifPresent(axes -> putVectors("box/orientation", axes.x(), axes.y(), axes.z()));
    }

    private void putVectors(String name, Vec3... vectors) {
        sections.putDoubles(
                name,
                Stream.of(vectors)
                        .flatMapToDouble(v -> DoubleStream.of(v.x(), v.y(), v.z()))
                        .toArray());
    }

    private Box box() {
        List<String> form = sections.words("box/form", 5);
        double[] size = sections.doubles("box/size", 9);
        if (!String.join(" ", form).matches("([pfsm]{2} ){3}[23]d (orthogonal|triclinic)")) {
            throw Sections.malformed("box/form");
        }
        return new Box(
                Vec3.at(size, 0),
                Vec3.at(size, 1),
                Vec3.at(size, 2),
                form.get(4).equals("triclinic"),
                form.subList(0, 3).stream().map(Boundary::of).toList(),
                form.get(3).charAt(0) - '0');
    }

    private void putTypesAndGroups(AtomSystem system) {
        sections.putDoubles(
                "types/mass",
                IntStream.rangeClosed(1, system.types())
                        .mapToDouble(type -> system.hasMass(type) ? system.mass(type) : 0)
                        .toArray());
        sections.putWords(
                "types/label",
                IntStream.rangeClosed(1, system.types())
                        .mapToObj(type -> system.labels().label(type).orElse(""))
                        .toList());
        List<String> groups = new ArrayList<>(Collections.nCopies(Integer.SIZE, ""));
        system.groups().forEach(group -> groups.set(Integer.numberOfTrailingZeros(group.bit()), group.name()));
        sections.putWords("groups", groups);
    }

    private AtomSystem system(Units units) {
        double[] masses = sections.doubles("types/mass");
        List<String> labels = sections.words("types/label", masses.length);
        AtomSystem system = new AtomSystem(units, box(), masses.length, AtomSections.read(sections), () -> {});
        for (int type = 1; type <= masses.length; type++) {
            if (masses[type - 1] != 0) {
                system.setMass(type, masses[type - 1]);
            }
            if (!labels.get(type - 1).isEmpty()) {
                system.labels().set(type, labels.get(type - 1));
            }
        }
        List<String> groups = sections.words("groups", Integer.SIZE);
        IntStream.range(1, Integer.SIZE)
                .filter(bit -> !groups.get(bit).isEmpty())
                .forEach(bit -> system.restoreGroup(new Group(groups.get(bit), 1 << bit)));
        if (sections.has("box/orientation")) {
            double[] axes = sections.doubles("box/orientation", 9);
            Orientation frame = new Orientation(Vec3.at(axes, 0), Vec3.at(axes, 1), Vec3.at(axes, 2));
            if (!(frame.x().cross(frame.y()).minus(frame.z()).norm()
                            + frame.y().cross(frame.z()).minus(frame.x()).norm()
                            + Math.abs(frame.z().norm() - 1)
                            + Math.abs(frame.y().norm() - 1)
                    < 1e-6)) {
                throw Sections.malformed("box/orientation");
            }
            system.setOrientation(frame);
        }
        MolecularSections.read(sections, system);
        AtomSections.check(system);
        system.fitBox();
        return system;
    }

    private void putPairs(PairParameters pairs) {
        List<String> words = new ArrayList<>(List.of(pairs.style()));
        new TreeMap<>(pairs.settings()).forEach((name, value) -> words.addAll(List.of(name, value)));
        sections.putWords("pair/style", words);
        DoubleStream.Builder numbers = DoubleStream.builder();
        for (Coefficients pair : pairs.coefficients()) {
            numbers.add(pair.typeI()).add(pair.typeJ()).accept(pair.values().size());
            pair.values().forEach(numbers::accept);
        }
        sections.putDoubles("pair/coefficients", numbers.build().toArray());
    }

    private PairParameters pairs(AtomSystem system) {
        List<String> words = sections.words("pair/style");
        if (words.size() % 2 == 0) {
            throw Sections.malformed("pair/style");
        }
        Map<String, String> settings = new HashMap<>();
        for (int at = 1; at < words.size(); at += 2) {
            settings.put(words.get(at), words.get(at + 1));
        }
        double[] numbers = sections.doubles("pair/coefficients");
        List<Coefficients> pairs = new ArrayList<>();
        for (int at = 0; at < numbers.length; at += 3 + pairs.getLast().values().size()) {
            if (at + 3 > numbers.length || !(numbers[at + 2] >= 0 && numbers[at + 2] <= numbers.length - at - 3)) {
                throw Sections.malformed("pair/coefficients");
            }
            List<Double> values = Arrays.stream(numbers, at + 3, at + 3 + (int) numbers[at + 2])
                    .boxed()
                    .toList();
            pairs.add(new Coefficients(
                    system.requireType((long) numbers[at]), system.requireType((long) numbers[at + 1]), values));
        }
        return new PairParameters(words.get(0), settings, pairs);
    }

    private Map<Owner, Map<String, double[]>> fixes() {
        Map<Owner, Map<String, double[]>> fixes = new LinkedHashMap<>();
        for (String name : List.copyOf(sections.byName.keySet())) {
            if (name.startsWith(FIX)) {
                String[] parts = name.split("\n", 4);
                if (parts.length < 4) {
                    throw Sections.malformed(name);
                }
                fixes.computeIfAbsent(new Owner(parts[1], parts[2]), _ -> new HashMap<>())
                        .put(parts[3], sections.doubles(name));
            }
        }
        // A list that only has the name of a per-atom one was dealt out in vain.
        fixes.values().stream()
                .filter(state -> !AtomMemory.isIn(state))
                .forEach(state -> state.replaceAll(
                        (name, values) -> AtomMemory.isPerAtom(name) ? sections.ranks.concatenate(values) : values));
        return fixes;
    }
}
