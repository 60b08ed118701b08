package org.whirlmd.dynamics.minimize;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.model.Group;
import org.whirlmd.model.WhirlException;

/**
 * One minimisation. It joins a job's fixes to record its routines, and the engine then calls it for each iteration.
 *
 * @hidden
 */
public final class Minimizer implements Fix {
    private final Minimization settings;
    private final List<BoxRelaxation> relaxations;
    private final double tailEnergy;
    private @Nullable Walker walker;
    private Optional<Stop> stop = Optional.empty();

    /**
     * @param fixes the others, among which a {@link BoxRelaxation} may be
     * @param tailEnergy the energy of pairs beyond the cutoff, times the volume
     */
    public Minimizer(Minimization settings, List<Fix> fixes, double tailEnergy) {
        this.settings = settings;
        this.tailEnergy = tailEnergy;
        relaxations = fixes.stream()
                .filter(BoxRelaxation.class::isInstance)
                .map(BoxRelaxation.class::cast)
                .toList();
        if (relaxations.size() > 1) {
            throw new WhirlException("Only one fix can relax the box: give it all the pressures");
        }
        if (!relaxations.isEmpty() && settings.method() instanceof Fire) {
            throw new WhirlException("FIRE cannot relax a box: use conjugate gradients or steepest descent");
        }
    }

    @Override
    public Group group() {
        return Group.ALL;
    }

    @Override
    public void plan(Plan plan) {
        Optional<Enthalpy> enthalpy = relaxations.stream().findFirst().map(relaxation -> relaxation.begin(plan));
        Landscape landscape = new Landscape(plan, settings, enthalpy, tailEnergy);
        walker = switch (settings.method()) {
            case Method.ConjugateGradient method -> new SearchWalker(plan, settings, landscape, method.search(), true);
            case Method.SteepestDescent method -> new SearchWalker(plan, settings, landscape, method.search(), false);
            case Fire fire -> new FireWalker(plan, settings, landscape, fire);
        };
    }

    /** Measures the configuration at the last forces. It must be called before the first iteration. */
    public Height survey(Machine machine) {
        return walker().landscape.survey(machine);
    }

    public void iterate(Machine machine) {
        walker().iterations++;
        stop = walker().iterate(machine);
    }

    /** Why it can go no further, apart from the limit of iterations. */
    public Optional<Stop> stop() {
        return stop;
    }

    public long evaluations() {
        return walker().evaluations;
    }

    /** The energy before the last iteration. */
    public double previousEnergy() {
        return walker().previousEnergy;
    }

    /** The last multiple of its direction that the last line search considered. */
    public double alpha() {
        return walker().alpha;
    }

    private Walker walker() {
        return Objects.requireNonNull(walker);
    }
}
