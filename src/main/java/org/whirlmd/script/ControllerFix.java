package org.whirlmd.script;

import java.util.function.Supplier;
import org.whirlmd.Observer;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.analysis.Snapshot;
import org.whirlmd.model.Vec3;

/** {@code fix controller}: a PID loop that changes an internal variable until a measured value meets its goal. */
final class ControllerFix implements FixAction {
    private final ScriptState state;
    private final int interval;
    private final double alpha;

    /** For the error, its integral and its derivative. */
    private final Vec3 gains;

    private final Supplier<Double> measured;
    private final double goal;
    private final String variable;

    /** What each of the three last added to the variable. */
    private final double[] changes = new double[3];

    private double control, errorSum, lastError = Double.NaN;
    private long firstStep;

    private ControllerFix(Definition fix) {
        Arguments arguments = fix.arguments();
        state = fix.state();
        interval = arguments.integer("interval", 1, Integer.MAX_VALUE);
        alpha = arguments.real("alpha");
        gains = arguments.vector("gains");
        measured = References.scalar(state, arguments.word("process variable")).value();
        goal = arguments.real("set point");
        variable = arguments.word("control variable");
        control = state.variables.value("v_" + variable);
        state.variables.setInternal(variable, control);
    }

    static void register(Styles<FixAction> styles) {
        styles.add("controller", "", ControllerFix::new);
    }

    /** Whether a fix changes this variable during runs. */
    static boolean steers(ScriptState state, String variable) {
        return state.fixes.values().stream()
                .anyMatch(fix -> fix.action() instanceof ControllerFix own && own.variable.equals(variable));
    }

    @Override
    public void starting(RunClock run) {
        firstStep = run.firstStep;
    }

    @Override
    public long nextStep(long from) {
        return Observer.nextMultiple(Math.max(from, firstStep + 1), interval);
    }

    @Override
    public void observe(Snapshot now) {
        double error = measured.get() - goal, time = interval * state.simulation.timestep();

        errorSum += error;
        changes[0] = 0 - alpha * gains.x() * time * error;
        changes[1] = 0 - alpha * gains.y() * time * time * errorSum;
        changes[2] = Double.isNaN(lastError) ? 0 : 0 - alpha * gains.z() * (error - lastError);
        lastError = error;
        control += changes[0] + changes[1] + changes[2];
        state.variables.setInternal(variable, control);
    }

    @Override
    public Quantity values() {
        return new FixOutput(null, changes::clone, false);
    }
}
