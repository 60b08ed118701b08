package org.whirlmd.dynamics;

import java.util.Optional;
import java.util.function.UnaryOperator;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.dynamics.program.Moment;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Triangle;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;

/**
 * Lets the pressure decay towards its target P0, {@code fix press/berendsen} in scripts (Berendsen et al., J. Chem. Phys.
 * 81, 3684, 1984). Each step multiplies a length by the cube root of 1 - (dt / damping) (P0 - P) / B, where B stands for
 * the bulk modulus. It neither integrates nor changes velocities, and does not sample the isobaric ensemble.
 */
public final class BerendsenBarostat implements Fix {
    /** From 1, these rounds of Halley's method find the cube root of anything from 1/2 to 2 to the last place. */
    private static final int ROUNDS = 3;

    private final BoxControl<PressureTarget> control;
    private final double modulus;
    private Barometer barometer = Barometer.TOTAL;

    /** The modulus B is in pressure units. */
    public BerendsenBarostat(BoxControl<PressureTarget> control, double modulus) {
        if (control.tilts()) {
            throw new WhirlException("A Berendsen barostat controls lengths only, and no tilts");
        }
        this.control = control;
        this.modulus = Require.positive(modulus, "The bulk modulus");
    }

    public void setBarometer(Barometer value) {
        barometer = value;
    }

    @Override
    public Group group() {
        return control.dilated();
    }

    @Override
    public void plan(Plan plan) {
        control.claim(plan);
        Optional<Gauge> gauge = barometer.motion().map(thermometer -> new Gauge(thermometer, plan, false));
        plan.on(Moment.END, code -> {
            Triangle pressure = control.couple(barometer.measure(code, gauge, false))
                    .times(Scalar.of(plan.units().pressure()).over(code.volume()));
            Vector factors = control.alongAxes(axis -> factor(code, axis, pressure.get(axis)));
            BoxMotion.start(code)
                    .dilated(factors, control, UnaryOperator.identity())
                    .apply(code, Optional.of(control.dilated()));
        });
    }

    private Scalar factor(Code code, int axis, Scalar pressure) {
        PressureTarget target = control.targets().get(axis);
        if (target == null) {
            return Scalar.ONE;
        }
        Scalar cube = pressure.minus(target.at(code))
                .times(code.plan().timestep() / target.damping() / modulus)
                .plus(1);
        code.require(
                Scalar.of(0.5).below(cube).times(cube.below(Scalar.of(2))),
                "A Berendsen barostat would change the volume twofold in one step: raise its damping time or modulus");
        Scalar root = Scalar.ONE;
        for (int round = 0; round < ROUNDS; round++) {
            Scalar guess = root.squared().times(root);
            root = root.times(cube.times(2).plus(guess)).over(guess.times(2).plus(cube));
        }
        return code.let(root);
    }
}
