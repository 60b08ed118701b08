package org.whirlmd.dynamics.minimize;

import org.jspecify.annotations.Nullable;
import org.whirlmd.dynamics.BoxControl;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;

/**
 * Lets a minimisation change the box until the pressure, without its kinetic part, meets a target: {@code fix box/relax}
 * in scripts. It does nothing in a run. What is minimised is U + P (V - V0) + the strain energy of Parrinello and Rahman
 * (J. Appl. Phys. 52, 7182 (1981)), where P is the mean of the targets along the axes and V0 the reference box's volume.
 * Targets that are not hydrostatic are met exactly only in the reference box, which is the first unless it is reset.
 */
public final class BoxRelaxation implements Fix {
    public static final double DEFAULT_MAX_STRAIN = 1e-4;

    final BoxControl<Double> control;
    final double maxStrain;
    final int resetInterval;
    private @Nullable Enthalpy latest;

    /**
     * Sets the targets and the pace.
     *
     * @param control with targets in pressure units
     * @param maxStrain the most by which an iteration may strain the box
     * @param resetInterval the current box becomes the reference every so many iterations, or with 0 never
     */
    public BoxRelaxation(BoxControl<Double> control, double maxStrain, int resetInterval) {
        if (!control.targets().values().stream().allMatch(Double::isFinite)) {
            throw new WhirlException("Target pressures must be finite");
        }
        this.control = control;
        this.maxStrain = Require.positive(maxStrain, "The largest strain of the box in an iteration");
        this.resetInterval = Require.between(resetInterval, 0, Integer.MAX_VALUE, "The iterations between resets");
    }

    /** Scales a box as a whole, about its centre. */
    public static BoxRelaxation isotropic(Box box, double pressure, double maxStrain) {
        return new BoxRelaxation(BoxControl.isotropic(box, pressure), maxStrain, 0);
    }

    /** What it adds to the potential energy in a box, from the reference of the last minimisation; 0 before any. */
    public double energy(Box box) {
        return latest == null ? 0 : latest.work(box);
    }

    @Override
    public Group group() {
        return control.dilated();
    }

    @Override
    public boolean minimizes() {
        return true;
    }

    /** It has no part in a step: the {@link Minimizer} moves the box. */
    @Override
    public void plan(Plan plan) {}

    Enthalpy begin(Plan plan) {
        control.claim(plan);
        latest = new Enthalpy(this, plan.box(), plan.units().pressure());
        return latest;
    }
}
