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
 * Drives a flux by swaps between two layers of the box, which is cut along an axis. Every so many steps, an atom of the first
 * layer collides elastically with one of the first layer past the middle: each velocity v becomes 2 V - v, where V is that
 * of their centre of mass. Of equally suitable atoms, the one with the lowest id is taken.
 */
public abstract sealed class LayerExchange implements Fix permits HeatExchange, MomentumExchange {
    /** Each swap adds stages to the step. */
    public static final int MAX_SWAPS = 1000;
    /** The rank of an atom that cannot be picked, and the greatest of no numbers. */
    static final Scalar NONE = Scalar.of(-Double.MAX_VALUE);

    private final Group group;
    private final int interval;
    private final int axis;
    private final int layers;
    private final int swaps;
    private final double[] transferred = new double[1];

    /** With several swaps at a time, the second best atoms of the layers meet too, and so on. */
    LayerExchange(Group group, int interval, int axis, int layers, int swaps) {
        if (layers < 4 || layers % 2 != 0) {
            throw new WhirlException("The number of layers must be even and at least 4, not " + layers);
        }
        this.group = group;
        this.interval = Require.between(interval, 1, Integer.MAX_VALUE, "The interval between swaps");
        this.axis = Require.between(axis, 0, 2, "The axis of a flux");
        this.layers = layers;
        this.swaps = Require.between(swaps, 1, MAX_SWAPS, "The number of swaps");
    }

    /** The sum of all {@link #gain}s so far. */
    final double transferred() {
        return transferred[0];
    }

    /** How suitable an atom is, or {@link #NONE}. The sign is 1 in the first layer and -1 in the middle one. */
    abstract Scalar merit(Atom atom, int sign);

    /** The components of a velocity that collide. */
    abstract Vector colliding(Vector velocity);

    /** What a swap adds to the total, from the middle layer's atom and the velocity of the pair's centre of mass. */
    abstract Scalar gain(Plan plan, Mean atom, Vector common);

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

    /** Gives the atoms of a layer their merits. */
    private void rank(Code code, Column rank, int layer, int sign) {
        Scalar width = code.edges().get(axis).over(Scalar.of(layers));
        Scalar lo = code.corner().get(axis).plus(width.times(layer));
        code.forEach(group, atom -> {
            Scalar place = atom.wrapped().get(axis);
            Scalar inside = place.below(lo).not().times(place.below(lo.plus(width)));
            atom.set(rank, inside.choose(merit(atom, sign), NONE));
        });
    }

    /** Lets the best atoms of both ranks collide, if there are two. Returns the gain. */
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
            return Mean.of(atom, colliding(atom.velocity()), atom.mass());
        }));
        Mean first = motions.getFirst(), middle = motions.getLast();
        Vector common = new Mean(first.sum().plus(middle.sum()), first.weight().plus(middle.weight())).value();
        IntStream.range(0, 2)
                .forEach(side -> code.forEach(group, atom -> {
                    pick.accept(atom, side);
                    atom.setVelocity(
                            common.minus(colliding(atom.velocity())).times(2).plus(atom.velocity()));
                    atom.set(ranks.get(side), NONE);
                }));
        return gain(code.plan(), middle, common);
    }

    private static <T> List<T> each(IntFunction<T> ofSide) {
        return List.of(ofSide.apply(0), ofSide.apply(1));
    }
}
