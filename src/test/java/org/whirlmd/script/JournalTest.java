package org.whirlmd.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.whirlmd.Simulation;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.model.Units;

class JournalTest {
    private static Journal journal(String script) {
        Journal journal = new Journal();
        try (Simulation simulation =
                        new Simulation(Units.LJ, Execution.defaults().withBackend(Backend.HOST));
                Interpreter interpreter =
                        new Interpreter(simulation, new Log(_ -> {}, _ -> {}, Log.Echo.NONE), Progress.NONE)) {
            interpreter.keep(journal);
            script.lines().forEach(interpreter::command);
        }
        return journal;
    }

    @Property(tries = 40, seed = "7")
    void aTraceKeepsItsEndsAndExtremesInBoundedRoom(@ForAll @IntRange(min = 1, max = 50_000) int length) {
        Random random = new Random(length);
        List<Trace.Point> all = IntStream.range(0, length)
                .mapToObj(x -> new Trace.Point(x, random.nextGaussian()))
                .toList();
        Trace trace = new Trace();
        all.forEach(point -> trace.add(point.x(), point.y()));
        trace.add(length, Double.NaN);
        List<Trace.Point> byHeight =
                all.stream().sorted(Comparator.comparingDouble(Trace.Point::y)).toList();
        assertThat(trace.points())
                .hasSizeBetween(Math.min(length, 256), 1026)
                .isSortedAccordingTo(Comparator.comparingDouble(Trace.Point::x))
                .contains(all.getFirst(), all.getLast(), byHeight.getFirst(), byHeight.getLast());
        assertThat(trace.statistics().getN()).isEqualTo(length);
    }

    /** A simple cubic crystal that drifts at a speed of 2 has six neighbours, and an MSD of 4 t^2. */
    @Test
    void notesTheValuesThatTheScriptReads() {
        Journal journal = journal("""
                lattice sc 1
                region cell block 0 4 0 4 0 4
                create_box 1 cell
                create_atoms 1 box
                mass 1 1
                velocity all set 2 0 0 units box
                fix newton all nve
                compute pairs all rdf 4 cutoff 1.2
                compute moved all msd
                thermo_style custom step c_pairs[4][2] c_moved[4] c_moved[1]
                thermo 50
                run 100
                run 100
                reset_timestep 0
                thermo_style custom step
                run 0
                """);
        List<Ends.Numbered<Measurement>> taken = journal.measurements().kept();
        Trace structure =
                Objects.requireNonNull(taken.getFirst().item().curves().get("all around all"));
        double shell = 4 * Math.PI / 3 * (Math.pow(1.2, 3) - Math.pow(0.9, 3));
        assertThat(structure.last().y()).isCloseTo(6 / (shell * 63 / 64), within(1e-12));
        assertThat(Objects.requireNonNull(taken.getLast().item().curves().get("total"))
                        .points())
                .hasSize(5)
                .allSatisfy(point -> assertThat(point.y()).isCloseTo(4 * point.x() * point.x(), within(1e-6)));
        assertThat(journal.series().kept())
                .extracting(each -> each.item().steps().last().x())
                .containsExactly(200.0, 0.0);
        assertThat(journal.steps()).isEqualTo(200);
    }

    @Test
    void theSplitIsThatOfEachStretchOfSteps() {
        Journal journal = new Journal();
        journal.noteProgress(100, 0.5);
        journal.noteProgress(200, 0.625);
        journal.noteStart();
        journal.noteProgress(50, 1);
        assertThat(journal.split().points()).extracting(Trace.Point::y).containsExactly(0.5, 0.5, 0.75, 0.75, 1.0, 1.0);
        assertThat(journal.split().last().x()).isEqualTo(250);
    }
}
