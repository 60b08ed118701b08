package org.whirlmd.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.whirlmd.Simulation;
import org.whirlmd.cli.Jobs;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.io.LineReader;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.AtomValues;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.Terms;
import org.whirlmd.model.Units;

/** After each command, the shares of several processes must be fairly even, and laid end to end be what one process has. */
class DividedEditingTest {
    private static final String BOX = """
            atom_style full; boundary p p s; lattice sc 1; region cell prism 0 5 0 4 0 4 1 0 0; \
            create_box 3 cell bond/types 2 angle/types 1; mass * 1; mass 2 3
            """;

    @TempDir
    Path folder;

    @SuppressWarnings("ArrayRecordComponent") // Never compared whole.
    private record Stage(String command, List<String> log, double[] numbers) {}

    @Test
    void atomsAreMadeAndChangedAsOnOneProcess() {
        compare("""
                boundary p p s; lattice fcc 0.8; region cell block 0 3 0 3 0 3; create_box 3 cell; mass * 1; mass 2 3
                create_atoms 1 single 0.1 0.2 0.3
                create_atoms 2 random 2 5 NULL
                replicate 1 3 1
                velocity all create 1 7 dist gaussian
                region ball sphere 1 1 2 1.2; create_atoms 1 region ball basis 2 2 ratio 0.7 11
                variable x internal 0; variable t equal v_x>2&&random(0,1,3)<0.8; create_atoms 3 box var t set x x subset 30 4
                create_atoms 2 random 40 9 NULL overlap 0.8 maxtry 3 var t set x x
                delete_atoms random count 9 yes all NULL 3 compress no
                velocity all create 2 5 loop geom
                group some type 1 3; velocity some create 1.5 8 dist gaussian rot yes
                velocity some create 1.5 8 loop local sum yes
                velocity all create 1 9 mom no
                velocity some ramp vx 0 1 y 0 2 sum yes; velocity all scale 0.5; velocity some zero angular
                set group some type/ratio 2 0.4 6 type/fraction 3 0.2 8 type/subset 1 5 2
                displace_atoms some random 0.2 0.2 0.2 4; displace_atoms all rotate 1 1 1 0 0 1 20
                replicate 2 1 2
                delete_atoms overlap 1.1 all all compress no
                delete_atoms random fraction 0.2 no some NULL 5 condense yes
                reset_atoms id sort yes
                change_box all boundary p p p z scale 1.5 remap; info groups system
                delete_atoms group all
                """);
    }

    @Test
    void moleculesAreMadeAndChangedAsOnOneProcess() throws IOException {
        Path file = Files.writeString(folder.resolve("bent"), """
                bent
                3 atoms
                2 bonds
                1 angles

                Coords

                1 0 0 0
                2 0.3 0 0
                3 0 0.3 0

                Types

                1 1
                2 2
                3 2

                Bonds

                1 1 1 2
                2 1 1 3

                Angles

                1 1 2 1 3
                """);
        compare(BOX + "molecule m " + file + """

                create_atoms 0 box mol m 5 ratio 0.3 2
                create_atoms 0 single 1 1 1 mol m 3
                create_atoms 1 random 12 7 NULL mol m 9 overlap 0.4
                create_bonds single/bond 2 1 40; create_bonds single/angle 1 7 30 60
                group low id 1:60; group rest subtract all low; create_bonds many low all 2 0.5 0.8
                reset_atoms mol low single yes
                group few id 5 70; group few include molecule; set group few bond 2 image 1 -1 NULL
                reset_atoms image all
                delete_bonds low bond 2 any; delete_bonds few multi remove
                delete_atoms overlap 0.6 rest all
                replicate 2 2 1 bond/periodic
                create_bonds many all all 1 0 0.9; reset_atoms mol all compress no
                delete_atoms random count 20 yes all NULL 3 bond yes; reset_atoms id
                reset_atoms mol rest; group few clear; group few id 9; delete_atoms group few mol yes
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            variable t atom id-77; set group all type 1 mol v_t | A molecule id must be from 0 to 2147483647, not -76
            variable t atom 1+3*(id>78); set group all type v_t | An atom type must be from 1 to 3, not 4
            create_bonds single/bond 1 1 999                    | names atom 999
            reset_atoms mol all single yes offset 2147483600    | A molecule id must be from 1
            """)
    void anErrorThatOneProcessFindsIsThrownByAll(String commands, String message) {
        assertThatThrownBy(() -> stages(3, BOX + "create_atoms 1 box\n" + commands))
                .hasMessageContaining(message);
    }

    private static void compare(String script) {
        List<Stage> expected = stages(1, script);
        for (int processes : new int[] {3, 8}) {
            List<Stage> actual = stages(processes, script);
            for (int at = 0; at < expected.size(); at++) {
                Stage one = expected.get(at), many = actual.get(at);
                assertThat(many.log).as(one.command).isEqualTo(one.log);
                assertThat(many.numbers).as(one.command).containsExactly(one.numbers, within(1e-11));
            }
        }
    }

    private static List<Stage> stages(int processes, String script) {
        List<Stage> stages = new ArrayList<>();
        Jobs.together(
                processes,
                world -> follow(
                        script,
                        simulation -> simulation.distribute(world),
                        world.rank() == 0 ? stages : new ArrayList<>()));
        return stages;
    }

    private static void follow(String script, Consumer<Simulation> prepare, List<Stage> stages) {
        StringBuilder screen = new StringBuilder();
        try (Simulation simulation =
                        new Simulation(Units.LJ, Execution.defaults().withBackend(Backend.HOST));
                Interpreter interpreter =
                        new Interpreter(simulation, new Log(screen::append, _ -> {}, Log.Echo.NONE), Progress.NONE)) {
            prepare.accept(simulation);
            AtomValues attached = null;
            for (String line : script.lines().toList()) {
                interpreter.run(new LineReader(
                        new ByteArrayInputStream(line.replace(';', '\n').getBytes(UTF_8)), "test.in"));
                AtomSystem system = simulation.system();
                attached = attached == null ? system.atoms().attach(1) : attached;
                stages.add(new Stage(
                        line,
                        screen.toString()
                                .lines()
                                .filter(text -> !text.contains("processor grid"))
                                .toList(),
                        numbers(system, attached)));
                screen.setLength(0);
                for (int atom = 0; atom < system.atoms().count(); atom++) {
                    attached.values()[atom] = system.atoms().firstPlace() + atom;
                }
            }
        }
    }

    private static double[] numbers(AtomSystem system, AtomValues attached) {
        Atoms atoms = system.atoms();
        Ranks ranks = system.ranks();
        int count = atoms.count();
        assertThat(ranks.max(count)).isLessThanOrEqualTo(5 * atoms.total() / (4 * ranks.size()) + 1);
        List<int[]> integers = new ArrayList<>(List.of(
                Arrays.copyOf(atoms.ids(), count),
                Arrays.copyOf(atoms.types(), count),
                Arrays.copyOf(atoms.groups(), count),
                Arrays.copyOf(atoms.images(), 3 * count),
                atoms.style().hasMolecules() ? Arrays.copyOf(atoms.molecules(), count) : new int[0]));
        for (Terms terms : system.topology().all()) {
            integers.add(
                    Arrays.copyOf(terms.atomIds(), terms.count() * terms.kind().atoms()));
            integers.add(IntStream.range(0, terms.count())
                    .map(term -> terms.types()[term] * (terms.switchedOff().get(term) ? -1 : 1))
                    .toArray());
        }
        DoubleStream.Builder all = DoubleStream.builder().add(system.box().volume());
        integers.forEach(own -> Arrays.stream(ranks.concatenate(own)).forEach(all::add));
        List.of(
                        Arrays.copyOf(atoms.positions(), 3 * count),
                        Arrays.copyOf(atoms.velocities(), 3 * count),
                        Arrays.copyOf(attached.values(), count))
                .forEach(own -> Arrays.stream(ranks.concatenate(own)).forEach(all::add));
        return all.build().toArray();
    }
}
