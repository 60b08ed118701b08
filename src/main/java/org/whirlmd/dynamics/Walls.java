package org.whirlmd.dynamics;

import java.util.ArrayList;
import java.util.List;
import org.whirlmd.dynamics.program.Atom;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Triangle;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;

/**
 * Flat walls that act on the atoms within a cutoff: {@code fix wall/lj93} and its kin. It reports the force on each
 * wall along its axis. An atom at the distance r that feels the force F has the virial F r along that axis. An atom on
 * or behind a wall stops the run.
 */
public final class Walls extends ExternalForce {
    /** One wall, whose position is its coordinate along its side's axis. */
    public record Wall(Side side, Value position, WallLaw law, double cutoff) {
        public Wall {
            Require.positive(cutoff, "A wall's cutoff");
        }
    }

    private final List<Wall> walls;
    private final boolean mayBePeriodic;

    /** If walls may stand across periodic axes, they see the atoms as wrapped into the box. */
    public Walls(Group group, List<Wall> walls, boolean mayBePeriodic) {
        super(group, walls.size());
        this.walls = List.copyOf(walls);
        this.mayBePeriodic = mayBePeriodic;
    }

    @Override
    protected Action prepare(Plan plan) {
        walls.forEach(wall -> wall.side().require(plan.box(), mayBePeriodic));
        return code -> {
            List<Scalar> results = new ArrayList<>(List.of(Scalar.ZERO));
            for (Wall wall : walls) {
                WallLaw.Effect total = code.over(group(), atom -> repel(code, atom, wall));
                results.set(0, results.getFirst().plus(total.energy()));
                results.add(total.force().times(-wall.side().inward()));
            }
            return results;
        };
    }

    private WallLaw.Effect repel(Code code, Atom atom, Wall wall) {
        Side side = wall.side();
        Scalar distance = atom.let(side.distance(atom, wall.position().at(code))), cutoff = Scalar.of(wall.cutoff());
        atom.onlyIf(distance.below(cutoff));
        atom.require(Scalar.ZERO.below(distance), "An atom is on or behind the wall at " + side);
        WallLaw.Effect effect = wall.law().at(code, distance, wall.cutoff());
        Scalar force = atom.let(effect.force());
        Scalar shift =
                code.isReported() ? wall.law().at(code, cutoff, wall.cutoff()).energy() : Scalar.ZERO;
        WallLaw.Effect total =
                new WallLaw.Effect(tally(code, atom, effect.energy().minus(shift)), tally(code, atom, force));
        addVirial(atom, Triangle.diagonal(Vector.ZERO.with(side.axis(), force.times(distance))));
        atom.addForce(side.normal(force));
        return total;
    }
}
