package org.whirlmd.script;

import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.whirlmd.Simulation;
import org.whirlmd.analysis.Layout;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.analysis.Snapshot;
import org.whirlmd.dynamics.Motion;
import org.whirlmd.dynamics.Move;
import org.whirlmd.dynamics.PartialVector;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.model.AtomMemory;
import org.whirlmd.model.Origins;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** {@code fix move}. Its per-atom values are the origins. */
final class MoveFix implements FixAction, Quantity {
    private static final String START = "start";

    private final Definition fix;
    private final Motion motion;
    private final Origins origins;
    private long startStep;
    /** The step and the time step with which the motion must go on, or else the atoms would jump. */
    private long reachedStep;

    private double timestep;

    private MoveFix(Definition fix, Motion motion) {
        this.fix = fix;
        this.motion = motion;
        origins = FixValues.origins(fix);
        startStep = reachedStep = fix.state().simulation.step();
    }

    static void register(Styles<FixAction> styles) {
        styles.add("move", "`linear wiggle rotate transrot variable`; `units`", fix -> {
            Arguments arguments = fix.arguments();
            Function<Vec3, Motion> motion = readMotion(fix.state(), arguments);
            Vec3 unit = arguments.take("units")
                    ? fix.state().lengthUnits(arguments)
                    : fix.state().lattice.spacing();
            return new MoveFix(fix, motion.apply(unit));
        });
    }

    /** The motion for a unit of length. */
    private static Function<Vec3, Motion> readMotion(ScriptState state, Arguments arguments) {
        String kind = arguments.choice("kind of motion", "linear", "wiggle", "rotate", "transrot", "variable");
        return switch (kind) {
            case "linear" -> {
                PartialVector velocity = FixValues.numbers(arguments, "velocity");
                yield unit -> new Motion.Linear(velocity.times(unit));
            }
            case "wiggle" -> {
                PartialVector amplitude = FixValues.numbers(arguments, "amplitude");
                double period = arguments.real("period");
                yield unit -> new Motion.Wiggle(amplitude.times(unit), period);
            }
            case "variable" -> {
                PartialVector displacement =
                        FixValues.vector(arguments, () -> FixValues.read(state, arguments, "displacement"));
                PartialVector velocity =
                        FixValues.vector(arguments, () -> FixValues.read(state, arguments, "velocity"));
                yield _ -> new Motion.Given(displacement, velocity);
            }
            default -> {
                Vec3 velocity = kind.equals("transrot") ? arguments.vector("velocity") : Vec3.ZERO;
                Vec3 point = arguments.vector("point on the axis"), axis = arguments.vector("axis");
                double period = arguments.real("period");
                yield unit -> new Motion.Rotate(point.times(unit), axis, period, velocity.times(unit));
            }
        };
    }

    @Override
    public void starting(RunClock run) {
        double now = fix.state().simulation.timestep();
        if (reachedStep == startStep) {
            startStep = run.firstStep;
        } else if (run.firstStep != reachedStep || now != timestep) {
            throw new WhirlException("The step number and the time step cannot be changed while the fix '" + fix.id()
                    + "' moves atoms: define it again after the change");
        }
        reachedStep = run.firstStep;
        timestep = now;
    }

    @Override
    public void ended(RunClock run) {
        reachedStep = fix.state().simulation.step();
    }

    @Override
    public Optional<Fix> dynamics() {
        return Optional.of(new Move(fix.group(), motion, origins, startStep));
    }

    @Override
    public Quantity values() {
        return this;
    }

    @Override
    public Layout layout() {
        return Layout.NONE.withAtomValues(3);
    }

    @Override
    public double[][] perAtom(Snapshot now) {
        return IntStream.range(0, 3).mapToObj(origins::column).toArray(double[][]::new);
    }

    @Override
    public Map<String, double[]> save() {
        Map<String, double[]> saved = origins.save();
        Simulation simulation = fix.state().simulation;
        long reached = simulation.isRunning() ? simulation.step() : reachedStep;
        saved.put(START, new double[] {(double) startStep, (double) reached, timestep});
        return saved;
    }

    @Override
    public void restore(Map<String, double[]> saved) {
        double[] clock = AtomMemory.part(saved, START, 3);
        startStep = (long) clock[0];
        reachedStep = (long) clock[1];
        timestep = clock[2];
        origins.restore(saved);
    }

    @Override
    public void close() {
        origins.close();
    }
}
