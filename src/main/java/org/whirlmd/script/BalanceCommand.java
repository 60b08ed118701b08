package org.whirlmd.script;

import java.util.stream.Collectors;
import org.whirlmd.Simulation;
import org.whirlmd.execution.Partition;
import org.whirlmd.io.BrickMesh;
import org.whirlmd.io.CFormat;
import org.whirlmd.io.TextFile;
import org.whirlmd.model.WhirlException;

/** {@code balance}. */
final class BalanceCommand {
    private BalanceCommand() {}

    static void register(Commands commands) {
        commands.add("balance", BalanceCommand::balance).keywords("`x y z shift`; " + BalanceRequest.OPTIONS);
    }

    private static void balance(ScriptState state, Arguments arguments) {
        double threshold = arguments.real("threshold");
        BalanceRequest request = new BalanceRequest(state, arguments, "x", "y", "z", "shift", "rcb");
        if (state.simulation.processes() > 1) {
            move(state, request, threshold);
        }
        request.mesh.ifPresent(file -> {
            try (TextFile out = TextFile.open(file, false)) {
                out.write(mesh(state));
            }
        });
    }

    private static String mesh(ScriptState state) {
        return BrickMesh.describe(
                state.simulation.step(),
                state.system().box(),
                state.simulation.partition().planes());
    }

    private static void move(ScriptState state, BalanceRequest request, double threshold) {
        Simulation simulation = state.simulation;
        state.system().fitBox();
        Partition before = simulation.partition();
        request.cuts.forEach((axis, cuts) -> {
            int needed = before.grid().get(axis) - 1;
            if (!cuts.isEmpty() && cuts.size() != needed) {
                throw new WhirlException(
                        "The processor grid needs " + needed + " cuts along " + name(axis) + ", not " + cuts.size());
            }
            if (before.imbalance() >= threshold) {
                simulation.setDecomposition(simulation.decomposition().withPlanes(axis, cuts));
            }
        });
        simulation.balance(request.shiftedAxes, threshold);
        report(before, simulation.partition(), state.log);
    }

    private static void report(Partition before, Partition after, Log log) {
        log.line("Balancing ...");
        log.line("  initial/final maximal load/proc = " + before.mostAtoms() + " " + after.mostAtoms());
        log.line("  initial/final imbalance factor  =" + number(before.imbalance()) + number(after.imbalance()));
        for (int axis = 0; axis < 3; axis++) {
            log.line(after.planes().get(axis).stream()
                    .map(BalanceCommand::number)
                    .collect(Collectors.joining("", "  " + name(axis) + " cuts: 0", " 1")));
        }
    }

    private static String number(double value) {
        return CFormat.format(" %.8g", value);
    }

    private static char name(int axis) {
        return (char) ('x' + axis);
    }
}
