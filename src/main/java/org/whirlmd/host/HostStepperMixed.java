package org.whirlmd.host;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.whirlmd.engine.Setup;
import org.whirlmd.engine.Stepper;
import org.whirlmd.engine.Totals;
import org.whirlmd.model.Atoms;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Geometry;
import org.whirlmd.neighbor.Verdict;

/** The host back end: chooses threads and pair loops for each load, and runs its steps. */
final class HostStepperMixed implements Stepper {
    private static final boolean HAS_VECTOR_API =
            ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
    /** With fewer atoms, a thread spends longer meeting the others than working. */
    private static final int ATOMS_PER_THREAD = 200;
    /** With fewer neighbours, most lanes of a cluster pair are out of range. */
    private static final double CLUSTER_NEIGHBORS = 6;
    /** Vector code crawls until it is compiled, which costs about as much as this many list entries without it. */
    private static final double CLUSTER_ENTRIES = 2e8;

    private final int threads;
    private final PathRule rule;
    private Team team = new Team(1);
    private @Nullable HostStepMixed step;
    private String description = "";
    private double entriesAskedFor;
    private int verdict;
    private long rebuilds;

    HostStepperMixed(int threads, PathRule rule) {
        this.threads = threads;
        this.rule = rule;
    }

    @Override
    public void load(Setup setup) {
        int atoms = setup.job().atoms().count(), parts = Math.clamp(atoms / ATOMS_PER_THREAD, 1, threads);
        if (parts != team.parts()) {
            team.close();
            team = new Team(parts);
        }
        entriesAskedFor +=
                atoms * setup.geometry().expectedNeighbors() * setup.job().steps();
        boolean suitsClusters = suitsClusters(setup), clustered = suitsClusters && HAS_VECTOR_API && hasLanes();
        step = null; // Frees the last load's arrays before the next are made.
        step = new HostStepMixed(setup, team, clustered);
        verdict = 0;
        rebuilds++;
        description = parts
                + (parts == 1 ? " thread, " : " threads, ")
                + (clustered ? LanesMixed.REAL.vectorBitSize() + "-bit cluster kernels" : "per-atom kernels")
                + (suitsClusters && !HAS_VECTOR_API
                        ? " (start Java with --add-modules jdk.incubator.vector for SIMD)"
                        : "");
    }

    @Override
    public int drift(int steps, boolean fromWholeStep) {
        int done = 0;
        while (done < steps && !stalled()) {
            verdict = current().drift(fromWholeStep && done == 0);
            done++;
        }
        return done;
    }

    @Override
    public Optional<Totals> measure(boolean completeStep) {
        return Optional.of(current().measure(completeStep));
    }

    @Override
    public boolean stalled() {
        return (verdict & Verdict.TROUBLE) != 0;
    }

    @Override
    public void store(Atoms atoms) {
        Objects.requireNonNull(step).store(atoms);
    }

    @Override
    public String description() {
        return description;
    }

    @Override
    public long rebuilds() {
        return rebuilds;
    }

    @Override
    public long compileNanos() {
        return 0;
    }

    @Override
    public void close() {
        team.close();
        step = null;
    }

    /** The step, with lists that are up to date. */
    private HostStepMixed current() {
        HostStepMixed loaded = Objects.requireNonNull(step);
        if ((verdict & Verdict.STALE) != 0) {
            loaded.rebuild();
            verdict &= ~Verdict.STALE;
            rebuilds++;
        }
        return loaded;
    }

    /** Cluster kernels compare atoms that may be far apart, and know one periodic image of each. */
    private boolean suitsClusters(Setup setup) {
        Geometry geometry = setup.geometry();
        boolean possible = (setup.features() & Frame.THIN) == 0 && geometry.sitesSpanSupercell(Float.SIZE);
        boolean worthwhile = geometry.expectedNeighbors() >= CLUSTER_NEIGHBORS && entriesAskedFor >= CLUSTER_ENTRIES;
        return possible && (rule == PathRule.CLUSTERS || (rule == PathRule.BY_COST && worthwhile));
    }

    private static boolean hasLanes() {
        return LanesMixed.LANES >= HostStateMixed.CLUSTER;
    }
}
