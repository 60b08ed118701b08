package org.whirlmd.force.kspace;

import java.util.List;
import org.whirlmd.force.Addend;

/** What a {@link Kspace} has chosen for one run. */
public final class KspacePlan {
    private final double alpha;
    private final Counts counts;
    private final double error;
    private final List<Addend> addends;
    private final List<String> warnings;

    KspacePlan(double alpha, Counts counts, double error, List<Addend> addends, List<String> warnings) {
        this.alpha = alpha;
        this.counts = counts;
        this.error = error;
        this.addends = addends;
        this.warnings = warnings;
    }

    /** The splitting parameter, in inverse length. */
    public double alpha() {
        return alpha;
    }

    /** A mesh's points, or the most periods of an Ewald sum's waves, along each edge. */
    public Counts counts() {
        return counts;
    }

    /** The estimated root-mean-square error of the forces, the pairs' included, relative like the accuracy. */
    public double error() {
        return error;
    }

    /**
     * What the engine computes.
     *
     * @hidden
     */
    public List<Addend> addends() {
        return addends;
    }

    /** What the user should hear. */
    public List<String> warnings() {
        return warnings;
    }
}
