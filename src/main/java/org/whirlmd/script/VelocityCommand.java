package org.whirlmd.script;

import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.analysis.Temperature;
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
    private @Nullable Temperature thermometer;
    private boolean keepsBias;
    private Vec3 unit;

    private VelocityCommand(ScriptState state, Arguments arguments) {
        this.state = state;
        this.arguments = arguments;
        this.velocities = new Velocities(state.system(), state.group(arguments));
        this.atoms = state.system().atoms();
        this.unit = state.lattice.spacing();
    }

    static void register(Commands commands) {
        commands.add("velocity", (state, arguments) -> new VelocityCommand(state, arguments).execute())
                .styles(1, "create", "set", "scale", "ramp", "zero")
                .keywords("`dist loop mom rot sum units temp bias`");
    }

    private void execute() {
        if (atoms.total() == 0) {
            throw new WhirlException("There are no atoms to give velocities to");
        }
        Runnable action = switch (arguments.choice("style", "create", "set", "scale", "ramp", "zero")) {
            case "create" -> create(arguments.real("temperature"), arguments.seed());
            case "set" -> set();
            case "scale" -> {
                double temperature = arguments.real("temperature");
                yield () -> scale(temperature);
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
            switch (arguments.choice("keyword", "dist", "loop", "mom", "rot", "sum", "temp", "bias", "units")) {
                case "temp" -> thermometer = Analysis.of(state).temperature(arguments.word("compute"));
                case "bias" -> keepsBias = arguments.flag("bias value");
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
            Vec3[] bias = bias();
            velocities.create(temperature, seed, draw);
            if (keepsBias) {
                IntFunction<Vec3> thermal = thermalVelocities();
                velocities.set(atom -> thermal.apply(atom).plus(bias[atom]));
            } else if (thermometer != null) {
                scale(temperature);
            }
            if (before != null) {
                velocities.set(atom -> Vec3.at(atoms.velocities(), atom).plus(Vec3.at(before, atom)));
            }
        };
    }

    private void scale(double temperature) {
        double current = thermometer == null
                ? velocities.temperature()
                : Analysis.of(state).now().scalar(thermometer);
        Vec3[] bias = bias();
        if (keepsBias) {
            velocities.set(atom -> Vec3.at(atoms.velocities(), atom).minus(bias[atom]));
        }
        velocities.scale(current, temperature);
        if (keepsBias) {
            velocities.set(atom -> Vec3.at(atoms.velocities(), atom).plus(bias[atom]));
        }
    }

    /** The part of each velocity that is to stay; empty without {@code bias yes}. */
    private Vec3[] bias() {
        if (!keepsBias) {
            return new Vec3[0];
        }
        IntFunction<Vec3> thermal = thermalVelocities();
        return IntStream.range(0, atoms.count())
                .mapToObj(atom -> Vec3.at(atoms.velocities(), atom).minus(thermal.apply(atom)))
                .toArray(Vec3[]::new);
    }

    private IntFunction<Vec3> thermalVelocities() {
        if (thermometer == null || !thermometer.hasBias()) {
            throw new WhirlException("'bias yes' needs the keyword temp, with a compute that has a bias");
        }
        return thermometer.thermalVelocities(Analysis.of(state).now());
    }

    private Runnable set() {
        String[] words = {arguments.word("vx"), arguments.word("vy"), arguments.word("vz")};
        return () -> {
            for (int axis = 0; axis < 3; axis++) {
                if (!words[axis].equals("NULL")) {
                    IntToDoubleFunction values = Selections.values(state, words[axis]);
                    // As in LAMMPS, the values of an atom-style variable are in box units.
                    double scale = Selections.isPerAtom(state, words[axis]) ? 1 : unit.get(axis);
                    int component = axis;
                    velocities.set(atom -> changed(atom, component, values.applyAsDouble(atom) * scale));
                }
            }
        };
    }

    private Runnable ramp() {
        int component = arguments.choice("component", "vx", "vy", "vz").charAt(1) - 'x';
        Ramp given = Ramp.read(arguments, "velocity");
        return () -> {
            Ramp ramp = given.scaled(unit, component);
            velocities.set(atom -> changed(atom, component, ramp.at(atoms.positions(), atom)));
        };
    }

    private Vec3 changed(int atom, int component, double value) {
        if (component >= state.dimension && value != 0) {
            throw new WhirlException("A 2-D simulation has no z velocities");
        }
        Vec3 velocity = Vec3.at(atoms.velocities(), atom);
        return velocity.with(component, sum ? velocity.get(component) + value : value);
    }
}
