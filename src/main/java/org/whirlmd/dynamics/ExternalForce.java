package org.whirlmd.dynamics;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.whirlmd.dynamics.program.Atom;
import org.whirlmd.dynamics.program.Cell;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.dynamics.program.Moment;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Triangle;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Group;

/**
 * A fix that changes the forces on atoms, in runs and in minimisations. What it reports is that of the last step at which
 * a run paused. Its energy and virial count towards the system's only if asked to.
 */
public abstract class ExternalForce implements Fix {
    /** Records what the fix does after the forces, and returns formulas for its energy and then for its forces. */
    protected interface Action extends Function<Code, List<Scalar>> {}

    private final Group group;
    private final double[] report;
    private boolean countsEnergy;
    private boolean countsVirial;

    /** For a fix that reports so many {@link #forces}. */
    protected ExternalForce(Group group, int forces) {
        this.group = group;
        report = new double[1 + forces];
    }

    /** Called as each run starts. */
    protected abstract Action prepare(Plan plan);

    @Override
    public final Group group() {
        return group;
    }

    @Override
    public final boolean minimizes() {
        return true;
    }

    /** Its potential energy; zero if its forces have none. */
    public final double energy() {
        return report[0];
    }

    /** The total forces that the fix's description names. */
    public final double[] forces() {
        return Arrays.copyOfRange(report, 1, report.length);
    }

    /** Whether later runs count its energy as potential energy, and so whether a minimisation sees it. */
    public final void setCountsEnergy(boolean value) {
        countsEnergy = value;
    }

    /** Whether later runs count its virial, if it has one, in the pressure and in each atom's stress. */
    public final void setCountsVirial(boolean value) {
        countsVirial = value;
    }

    @Override
    public boolean followsGroup() {
        return true;
    }

    @Override
    public final void plan(Plan plan) {
        List<Cell> cells = plan.keep(report);
        Action action = prepare(plan);
        plan.on(Moment.FORCED, code -> {
            List<Scalar> results = action.apply(code);
            if (code.isReported()) {
                code.set(cells, results);
                code.addEnergy(countsEnergy ? cells.getFirst() : Scalar.ZERO);
            }
        });
    }

    /** Counts an atom's virial, if that was asked for. */
    protected final void addVirial(Atom atom, Triangle virial) {
        if (countsVirial) {
            atom.addVirial(virial);
        }
    }

    /** A sum that only the report needs, and that other steps are spared. */
    protected static Scalar tally(Code code, Atom atom, Scalar formula) {
        return code.isReported() ? atom.sum(formula) : Scalar.ZERO;
    }

    protected static Vector tally(Code code, Atom atom, Vector formula) {
        return Vector.of(axis -> tally(code, atom, formula.get(axis)));
    }

    /** The results of a fix that reports one total force. */
    protected static List<Scalar> results(Scalar energy, Vector force) {
        return List.of(energy, force.x(), force.y(), force.z());
    }
}
