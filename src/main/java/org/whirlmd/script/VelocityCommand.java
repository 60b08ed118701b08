package org.whirlmd.script;

import org.whirlmd.model.Atoms;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.Velocities;
import org.whirlmd.model.Velocities.Distribution;
import org.whirlmd.model.Velocities.Draw;
import org.whirlmd.model.Velocities.Seeding;
import org.whirlmd.model.WhirlException;

/** {@code velocity}. Every style accepts every keyword and uses those that apply to it, as LAMMPS documents. */
final class VelocityCommand {
    private final ScriptState state;
    private final Arguments arguments;
    private final Velocities velocities;
    private final Atoms atoms;
    private Draw draw = Draw.DEFAULT;
    private boolean sum;
    private Vec3 unit;

    private VelocityCommand(ScriptState state, Arguments arguments) {
        this.state = state;
        this.arguments = arguments;
        this.velocities = new Velocities(state.system(), state.group(arguments));
        this.atoms = state.system().atoms();
        this.unit = state.lattice.spacing();
    }

    static void register(Commands commands) {
        commands.add("velocity", (state, arguments) -> new VelocityCommand(state, arguments).execute());
    }

    private void execute() {
        if (atoms.count() == 0) {
            throw new WhirlException("There are no atoms to give velocities to");
        }
        Runnable action = switch (arguments.choice("style", "create", "set", "scale", "ramp", "zero")) {
            case "create" -> create(arguments.real("temperature"), arguments.seed());
            case "set" -> set();
            case "scale" -> {
                double temperature = arguments.real("temperature");
                yield () -> velocities.scaleTo(temperature);
            }
            case "ramp" -> ramp();
            default ->
                arguments.choice("momentum", "linear", "angular").equals("linear")
                        ? velocities::zeroMomentum
                        : velocities::zeroRotation;
        };
        readKeywords();
        action.run();
    }

    private void readKeywords() {
        Distribution distribution = draw.distribution();
        Seeding seeding = draw.seeding();
        boolean zeroMomentum = draw.zeroMomentum();
        boolean zeroRotation = draw.zeroRotation();
        while (arguments.hasNext()) {
            switch (arguments.choice("keyword", "dist", "loop", "mom", "rot", "sum", "units")) {
                case "dist" -> distribution = arguments.choice("distribution", Distribution.class);
                case "loop" ->
                    seeding = switch (arguments.choice("loop", "all", "geom", "local")) {
                        case "all" -> Seeding.BY_ID;
                        case "geom" -> Seeding.BY_POSITION;
                        default -> Seeding.BY_INDEX;
                    };
                case "mom" -> zeroMomentum = arguments.flag("mom value");
                case "rot" -> zeroRotation = arguments.flag("rot value");
                case "sum" -> sum = arguments.flag("sum value");
                default -> unit = state.lengthUnits(arguments);
            }
        }
        draw = new Draw(distribution, seeding, zeroMomentum, zeroRotation);
    }

    private Runnable create(double temperature, int seed) {
        return () -> {
            double[] before = sum ? atoms.velocities().clone() : null;
            velocities.create(temperature, seed, draw);
            if (before != null) {
                velocities.set(atom -> Vec3.at(atoms.velocities(), atom).plus(Vec3.at(before, atom)));
            }
        };
    }

    private Runnable set() {
        String[] words = {arguments.word("vx"), arguments.word("vy"), arguments.word("vz")};
        return () -> {
            for (int axis = 0; axis < 3; axis++) {
                if (!words[axis].equals("NULL")) {
                    double value = state.variables.value(words[axis]) * unit.get(axis);
                    int component = axis;
                    velocities.set(atom -> changed(atom, component, value));
                }
            }
        };
    }

    private Runnable ramp() {
        int component = arguments.choice("component", "vx", "vy", "vz").charAt(1) - 'x';
        double lowSpeed = arguments.real("lower velocity");
        double highSpeed = arguments.real("upper velocity");
        int axis = arguments.axis("axis");
        double start = arguments.real("lower coordinate");
        double end = arguments.real("upper coordinate");
        if (start == end) {
            throw new WhirlException("A velocity ramp needs two different coordinates");
        }
        return () -> velocities.set(atom -> {
            double along = (atoms.positions()[3 * atom + axis] / unit.get(axis) - start) / (end - start);
            return changed(
                    atom,
                    component,
                    (lowSpeed + Math.clamp(along, 0, 1) * (highSpeed - lowSpeed)) * unit.get(component));
        });
    }

    private Vec3 changed(int atom, int component, double value) {
        if (component >= state.dimension && value != 0) {
            throw new WhirlException("A 2-D simulation has no z velocities");
        }
        Vec3 velocity = Vec3.at(atoms.velocities(), atom);
        return velocity.with(component, sum ? velocity.get(component) + value : value);
    }
}
