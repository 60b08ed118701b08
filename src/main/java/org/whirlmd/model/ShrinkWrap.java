package org.whirlmd.model;

import org.whirlmd.model.Boundary.Face;

/** Fits the shrink-wrapped faces of a box to its atoms. The box as first given sets the padding and the minimum. */
record ShrinkWrap(Box first) {
    private static final double PADDING_PER_LENGTH = 1e-4;

    /** The changed box, with the old one's bounds along the axes that are shrink-wrapped. */
    static Box deformed(Box old, Box changed) {
        Vec3 lo = changed.lo();
        Vec3 hi = changed.hi();
        for (int axis = 0; axis < 3; axis++) {
            Boundary faces = old.boundaries().get(axis);
            if (faces.lower().followsAtoms() || faces.upper().followsAtoms()) {
                lo = lo.with(axis, old.lo().get(axis));
                hi = hi.with(axis, old.hi().get(axis));
            }
        }
        return changed.withBounds(lo, hi);
    }

    boolean isNeeded() {
        return first.boundaries().stream()
                .anyMatch(faces -> faces.lower().followsAtoms() || faces.upper().followsAtoms());
    }

    /** The first box, padded so that sites on a shrink-wrapped face lie inside it. */
    Box padded() {
        Vec3 lo = first.lo();
        Vec3 hi = first.hi();
        for (int axis = 0; axis < 3; axis++) {
            Boundary faces = first.boundaries().get(axis);
            lo = lo.with(axis, lo.get(axis) - (faces.lower() == Face.SHRINK ? padding(axis) : 0));
            hi = hi.with(axis, hi.get(axis) + (faces.upper() == Face.SHRINK ? padding(axis) : 0));
        }
        return first.withBounds(lo, hi);
    }

    /** A collective, if any face follows the atoms. */
    Box fit(Box box, Atoms atoms) {
        if (!isNeeded()) {
            return box;
        }
        Vec3 min = new Vec3(1, 1, 1).times(Double.POSITIVE_INFINITY), max = min.times(-1);
        for (int atom = 0; atom < atoms.count(); atom++) {
            Vec3 point = untilted(box, atoms, atom);
            min = min.min(point);
            max = max.max(point);
        }
        double[] extremes = atoms.ranks()
                .fold(new double[] {-min.x(), -min.y(), -min.z(), max.x(), max.y(), max.z()}, Ranks.Fold.MAX);
        min = Vec3.at(extremes, 0).times(-1);
        max = Vec3.at(extremes, 1);
        if (min.x() > max.x()) {
            return box;
        }
        Vec3 lo = box.lo();
        Vec3 hi = box.hi();
        for (int axis = 0; axis < 3; axis++) {
            Boundary faces = box.boundaries().get(axis);
            if (faces.lower().followsAtoms()) {
                double face = min.get(axis) - padding(axis);
                lo = lo.with(
                        axis,
                        faces.lower() == Face.SHRINK
                                ? face
                                : Math.min(face, first.lo().get(axis)));
            }
            if (faces.upper().followsAtoms()) {
                double face = max.get(axis) + padding(axis);
                hi = hi.with(
                        axis,
                        faces.upper() == Face.SHRINK
                                ? face
                                : Math.max(face, first.hi().get(axis)));
            }
        }
        return box.withBounds(lo, hi);
    }

    private static Vec3 untilted(Box box, Atoms atoms, int atom) {
        Vec3 point = Vec3.at(atoms.positions(), atom);
        return box.triclinic()
                ? box.lo().plus(box.fractions(point).times(box.hi().minus(box.lo())))
                : point;
    }

    private double padding(int axis) {
        return PADDING_PER_LENGTH * first.length(axis);
    }
}
