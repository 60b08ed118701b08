package org.whirlmd.script;

import java.util.Optional;
import java.util.Set;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.dynamics.ExternalForce;
import org.whirlmd.dynamics.program.Fix;

/** The action of an {@link ExternalForce}: its values, and {@code fix_modify energy} and {@code virial}. */
class ForceAction implements FixAction {
    /** What a style offers to scripts. */
    enum Output {
        ENERGY,
        FORCES,
        VIRIAL
    }

    private final ExternalForce force;
    private final Set<Output> outputs;

    ForceAction(ExternalForce force, Output... outputs) {
        this.force = force;
        this.outputs = Set.of(outputs);
    }

    @Override
    public Optional<Fix> dynamics() {
        return Optional.of(force);
    }

    @Override
    public Quantity values() {
        return new FixOutput(
                outputs.contains(Output.ENERGY) ? force::energy : null,
                outputs.contains(Output.FORCES) ? force::forces : null,
                true);
    }

    @Override
    public boolean modify(String keyword, Arguments arguments) {
        if (keyword.equals("energy") && outputs.contains(Output.ENERGY)) {
            force.setCountsEnergy(arguments.flag("energy value"));
        } else if (keyword.equals("virial") && outputs.contains(Output.VIRIAL)) {
            force.setCountsVirial(arguments.flag("virial value"));
        } else {
            return false;
        }
        return true;
    }
}
