package org.whirlmd.script;

import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.whirlmd.analysis.Bias;
import org.whirlmd.analysis.Snapshot;
import org.whirlmd.dynamics.Deform;
import org.whirlmd.dynamics.Streaming;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;
import org.whirlmd.model.Vec3;

/** The biases of {@code temp/ramp} and {@code temp/deform}, which both computes and thermostats take off the velocities. */
sealed interface FlowBias extends Bias, Streaming {
    /** Maps a point to the flow's velocity there. */
    UnaryOperator<Vec3> in(Box box);

    @Override
    default IntFunction<Vec3> thermalVelocities(Snapshot now, Group group) {
        double[] positions = now.atoms().positions(), velocities = now.atoms().velocities();
        UnaryOperator<Vec3> flow = in(now.box());
        return atom -> Vec3.at(velocities, atom).minus(flow.apply(Vec3.at(positions, atom)));
    }

    /** One component of the velocity follows a ramp. */
    record Ramped(int component, Ramp ramp) implements FlowBias {
        static Ramped read(Definition compute) {
            Arguments arguments = compute.arguments();
            int component = arguments.choice("component", "vx", "vy", "vz").charAt(1) - 'x';
            Ramp ramp = Ramp.read(arguments, "velocity");
            Vec3 unit = arguments.take("units")
                    ? compute.state().lengthUnits(arguments)
                    : compute.state().lattice.spacing();
            return new Ramped(component, ramp.scaled(unit, component));
        }

        @Override
        public UnaryOperator<Vec3> in(Box box) {
            return point -> Vec3.ZERO.with(component, ramp.at(point.get(ramp.axis())));
        }

        @Override
        public Vector at(Code code, Vector point) {
            Scalar part = point.get(ramp.axis()).minus(ramp.start()).over(ramp.end() - ramp.start());
            return Vector.ZERO.with(
                    component,
                    part.max(Scalar.ZERO)
                            .min(Scalar.ONE)
                            .times(ramp.high() - ramp.low())
                            .plus(ramp.low()));
        }
    }

    /** The box carries the atoms along. Without a fix deform there is no flow. */
    record Carried(ScriptState state) implements FlowBias {
        @Override
        public UnaryOperator<Vec3> in(Box box) {
            Optional<Deform> deform = DeformFix.current(state);
            return point -> deform.map(own -> own.flow(box, point)).orElse(Vec3.ZERO);
        }

        @Override
        public Vector at(Code code, Vector point) {
            return DeformFix.current(state).map(own -> own.flow(code, point)).orElse(Vector.ZERO);
        }
    }
}
