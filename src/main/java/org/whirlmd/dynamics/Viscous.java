package org.whirlmd.dynamics;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.whirlmd.dynamics.program.Column;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;

/** Adds the drag force -gamma v to each atom of a group: {@code fix viscous}. */
public final class Viscous extends ExternalForce {
    private final double gamma;
    private final Map<Integer, Double> scales;

    /**
     * @param gamma in force per velocity
     * @param scales factors on gamma for some atom types
     */
    public Viscous(Group group, double gamma, Map<Integer, Double> scales) {
        super(group, 0);
        this.gamma = Require.finite(gamma, "A drag coefficient");
        this.scales = Map.copyOf(scales);
    }

    @Override
    protected Action prepare(Plan plan) {
        Optional<Column> drags = scales.isEmpty() ? Optional.empty() : Optional.of(plan.column(this::drags));
        return code -> code.over(group(), atom -> {
            atom.addForce(atom.velocity().times(drags.map(atom::get).orElse(Scalar.of(-gamma))));
            return List.of(Scalar.ZERO);
        });
    }

    private double[] drags(Atoms atoms) {
        return atoms.indices()
                .mapToDouble(atom -> -gamma * scales.getOrDefault(atoms.types()[atom], 1.0))
                .toArray();
    }
}
