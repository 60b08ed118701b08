package org.whirlmd.dynamics;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.whirlmd.dynamics.program.Atom;
import org.whirlmd.dynamics.program.Cell;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Column;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;

/**
 * Drives a heat flux, for the thermal conductivity: {@code fix thermal/conductivity}, after Mueller-Plathe, J. Chem.
 * Phys. 106, 6082 (1997). The box is cut into layers along an axis. Every so many steps, the hottest atom of the first
 * layer collides elastically with the coldest of the first layer past the middle: each velocity v becomes 2 V - v, where
 * V is that of their centre of mass. Of equally hot atoms, the one with the lowest id is taken.
 */
public final class HeatExchange implements Fix {
    /** Each swap adds stages to the step. */
    public static final int MAX_SWAPS = 1000;
    /** The rank of an atom that cannot be picked, and the greatest of no numbers. */
    private static final Scalar NONE = Scalar.of(-Double.MAX_VALUE);

    private final Group group;
    private final int interval;
    private final int axis;
    private final int layers;
    private final int swaps;
    private final double[] transferred = new double[1];

    /** With several swaps at a time, the second hottest atom meets the second coldest, and so on. */
    public HeatExchange(Group group, int interval, int axis, int layers, int swaps) {
        if (layers < 4 || layers % 2 != 0) {
            throw new WhirlException("The number of layers must be even and at least 4, not " + layers);
        }
        this.group = group;
        this.interval = Require.between(interval, 1, Integer.MAX_VALUE, "The interval between swaps");
        this.axis = Require.between(axis, 0, 2, "The axis of a heat flux");
        this.layers = layers;
        this.swaps = Require.between(swaps, 1, MAX_SWAPS, "The number of swaps");
    }

    /** The kinetic energy that all swaps so far have taken from the first layer to the middle one. */
    public double transferredEnergy() {
        return transferred[0];
    }

    @Override
    public Group group() {
        return group;
    }

    @Override
    public boolean followsGroup() {
        return true;
    }

    @Override
    public void plan(Plan plan) {
        Cell total = plan.keep(transferred).getFirst();
        List<Column> ranks = List.of(plan.scratch(), plan.scratch());
        plan.every(interval, code -> {
            rank(code, ranks.getFirst(), 0, 1);
            rank(code, ranks.getLast(), layers / 2, -1);
            for (int swap = 0; swap < swaps; swap++) {
                code.set(total, total.plus(swap(code, ranks)));
            }
        });
    }

    /** Gives the atoms of a layer their m v^2 with a sign, so that the one to pick has the greatest. */
    private void rank(Code code, Column rank, int layer, int sign) {
        Scalar width = code.edges().get(axis).over(Scalar.of(layers));
        Scalar lo = code.corner().get(axis).plus(width.times(layer));
        code.forEach(group, atom -> {
            Scalar place = atom.wrapped().get(axis);
            Vector velocity = atom.velocity();
            Scalar inside = place.below(lo).not().times(place.below(lo.plus(width)));
            atom.set(
                    rank,
                    inside.choose(velocity.dot(velocity).times(atom.mass()).times(sign), NONE));
        });
    }

    /** Lets the best atoms of both ranks collide, if there are two. Returns the energy that the second gains. */
    private Scalar swap(Code code, List<Column> ranks) {
        Column ids = code.plan().ids();
        List<Scalar> best = each(side -> code.over(group, atom -> atom.greatest(atom.get(ranks.get(side)))));
        Scalar found = NONE.below(best.getFirst().min(best.getLast()));
        List<Scalar> negatedIds = each(side -> code.over(group, atom -> {
            atom.onlyIf(atom.get(ranks.get(side)).below(best.get(side)).choose(Scalar.ZERO, found));
            return atom.greatest(atom.get(ids).negate());
        }));
        ObjIntConsumer<Atom> pick = (atom, side) ->
                atom.onlyIf(atom.get(ids).plus(negatedIds.get(side)).choose(Scalar.ZERO, Scalar.ONE));
        List<Mean> motions = each(side -> code.over(group, atom -> {
            pick.accept(atom, side);
            return Mean.of(atom, atom.velocity(), atom.mass());
        }));
        Mean hot = motions.getFirst(), cold = motions.getLast();
        Vector common = new Mean(hot.sum().plus(cold.sum()), hot.weight().plus(cold.weight())).value();
        IntStream.range(0, 2)
                .forEach(side -> code.forEach(group, atom -> {
                    pick.accept(atom, side);
                    atom.setVelocity(common.times(2).minus(atom.velocity()));
                    atom.set(ranks.get(side), NONE);
                }));
        return common.dot(common.times(cold.weight()).minus(cold.sum()))
                .times(2 * code.plan().units().kineticEnergy());
    }

    private static <T> List<T> each(IntFunction<T> ofSide) {
        return List.of(ofSide.apply(0), ofSide.apply(1));
    }
}
