package org.whirlmd.dynamics;

import java.util.List;
import java.util.stream.IntStream;
import org.whirlmd.dynamics.program.Atom;
import org.whirlmd.dynamics.program.Cell;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Triangle;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Group;
import org.whirlmd.model.Region;
import org.whirlmd.model.Require;

/**
 * Adds a force F to each atom of a group that is in a region: {@code fix addforce}. It reports the total force on those
 * atoms before the change. With unwrapped positions x, each atom has the virial F x and the energy -F . x.
 */
public final class AddForce extends ExternalForce {
    private final PartialVector force;
    private final Region region;
    private final int interval;
    /** The results of the last step at which it acted. */
    private final double[] latest = new double[4];

    /** It acts at the steps whose number is a multiple of the interval. */
    public AddForce(Group group, PartialVector force, Region region, int interval) {
        super(group, 3);
        this.force = force;
        this.region = Regions.require(region);
        this.interval = Require.between(interval, 1, Integer.MAX_VALUE, "The interval of an added force");
    }

    @Override
    protected Action prepare(Plan plan) {
        if (interval == 1) {
            return code -> code.over(group(), atom -> push(code, atom, code.isReported()));
        }
        List<Cell> held = plan.keep(latest);
        Value due = Value.ofStep(step -> step % interval == 0 ? 1 : 0);
        return code -> {
            Scalar acts = due.at(code);
            List<Scalar> fresh = code.over(group(), atom -> {
                atom.onlyIf(acts);
                return push(code, atom, true);
            });
            code.set(
                    held,
                    IntStream.range(0, held.size())
                            .mapToObj(index -> acts.choose(fresh.get(index), held.get(index)))
                            .toList());
            return List.copyOf(held);
        };
    }

    private List<Scalar> push(Code code, Atom atom, boolean measures) {
        Vector added = force.at(code), position = atom.unwrapped();
        Regions.confine(atom, region);
        List<Scalar> results = results(added.times(-1).dot(position), atom.force()).stream()
                .map(formula -> measures ? atom.sum(formula) : Scalar.ZERO)
                .toList();
        addVirial(atom, Triangle.outer(added, position));
        atom.addForce(added);
        return results;
    }
}
