package org.whirlmd.model;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Changes a system's box between runs, step by step. Atoms move only by {@link #remap} and {@link #finish}. */
public final class BoxEditor {
    private final AtomSystem system;
    private Box reference;

    public BoxEditor(AtomSystem system) {
        this.system = system;
        reference = system.box();
    }

    public Box box() {
        return system.box();
    }

    public void setBounds(int axis, double lo, double hi) {
        Box box = box();
        if (axis >= box.dimension()) {
            throw new WhirlException("A 2-D box cannot change along z");
        }
        system.setBox(box.withBounds(box.lo().with(axis, lo), box.hi().with(axis, hi)));
    }

    /** Stretches one edge about its middle. */
    public void scale(int axis, double factor) {
        double middle = 0.5 * (box().lo().get(axis) + box().hi().get(axis));
        double half = Require.positive(factor, "A scale factor") * (box().hi().get(axis) - middle);
        setBounds(axis, middle - half, middle + half);
    }

    /** Stretches these edges by one factor, so that the box has this volume. */
    public void restoreVolume(List<Integer> axes, double volume) {
        double factor = Math.pow(volume / box().volume(), 1.0 / axes.size());
        axes.forEach(axis -> scale(axis, factor));
    }

    /** Sets xy, xz or yz, as 0, 1 or 2. */
    public void setTilt(int component, double value) {
        if (!box().triclinic()) {
            throw new WhirlException("An orthogonal box cannot tilt: make it triclinic first");
        }
        Vec3 tilt = box().tilt().with(component, value);
        system.setBox(box().withTilt(tilt.x(), tilt.y(), tilt.z()));
    }

    public void setTriclinic(boolean triclinic) {
        Box box = box();
        system.setBox(new Box(box.lo(), box.hi(), box.tilt(), triclinic, box.boundaries(), box.dimension()));
        if (!triclinic) {
            system.setOrientation(null);
        }
    }

    public void setBoundaries(List<Boundary> boundaries) {
        system.setBox(box().withBoundaries(boundaries.get(0), boundaries.get(1), boundaries.get(2)));
    }

    /** Makes the present box the one that {@link #remap} starts from. At first that is the unchanged box. */
    public void mark() {
        reference = box();
    }

    /** Gives a group's atoms the fractional coordinates in the present box that they had in the marked one. */
    public void remap(Group group) {
        Box from = reference;
        Box to = box();
        double[] positions = system.atoms().positions();
        Arrays.stream(system.members(group)).parallel().forEach(atom -> {
            Vec3 old = Vec3.at(positions, atom);
            Vec3 moved = to.point(from.fractions(old));
            (to.dimension() == 2 ? moved.with(2, old.z()) : moved).store(positions, atom);
        });
        mark();
    }

    /** Wraps the atoms into the new box. Returns whether it cleared image flags of an axis that is no longer periodic. */
    public boolean finish() {
        Box box = box();
        int[] images = system.atoms().images();
        int[] stale = IntStream.range(0, 3 * system.atoms().count())
                .filter(flag -> images[flag] != 0 && !box.isPeriodic(flag % 3))
                .toArray();
        Arrays.stream(stale).forEach(flag -> images[flag] = 0);
        system.settle();
        return system.ranks().any(stale.length > 0);
    }
}
