package org.whirlmd.host;

import static org.whirlmd.host.HostStateMixed.CLUSTER;
import static org.whirlmd.host.HostStateMixed.CLUSTER_VALUES;
import static org.whirlmd.host.LanesMixed.REAL;
import static org.whirlmd.host.LanesMixed.SLICE;
import static org.whirlmd.neighbor.Frame.FROM_SITES;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;

/**
 * The half list of one thread's range of clusters: for each slice, the clusters within reach, its own included. Where
 * ghosts are apart, a second list has for each slice all clusters of ghosts within reach.
 *
 * <p>Partners lie cyclically ahead of their cluster. Adding {@code (partner - cluster) >> 31 & clusters} counts a lower
 * one on past the last cluster, without a branch.
 */
final class ClusterListMixed {
    /** A kernel may read so many entries past a slice's last. They name some cluster. */
    static final int OVERREAD = 2;

    /** The lanes in which a cluster meets itself, and the slice's atom comes before the other. */
    private static final int LATER = 0x08CE;

    /** The lanes in which an atom meets itself. */
    private static final int SAME = 0x8421;

    final ViewpointMixed viewpoint;

    private final HostStateMixed state;
    private final Candidates candidates;
    private final ClusterOmissionsMixed omissions;
    private final ClusterAliasesMixed aliases;

    final boolean ofGhosts;

    /** The range of clusters. */
    int from, to;
    /** The partners of run r are {@code partners[firsts[r]]} up to {@code partners[firsts[r + 1]]}; see {@link #firstRun}. */
    int[] firsts = {}, partners = {};
    /** For each partner, a bit for each lane that is a pair: within the list radius, counted once, and not omitted. */
    char[] lanes = {};
    /** Those bits for each of a slice's candidates. Stores to an int array would make the loop reload its shuffles. */
    private char[] near = {};
    /** How far, cyclically, any cluster's partners lie ahead of it; for ghosts, how many clusters they span. */
    int lookahead;
    /** The range's end, or the first ghosts that are listed. */
    int origin;

    /** The partners beyond the range, each as its distance from the origin, in order. */
    int[] beyond = {};

    int beyondCount;
    private boolean[] isBeyond = {};

    /** The clusters that have ghosts within reach. */
    int[] bordering = {};

    private int borderingCount;

    ClusterListMixed(HostStateMixed state, boolean ofGhosts) {
        this.state = state;
        this.ofGhosts = ofGhosts;
        candidates = new Candidates(state.atoms, state.grid, ofGhosts ? state.gridCells() : 0);
        viewpoint = new ViewpointMixed(state);
        omissions = new ClusterOmissionsMixed(state, viewpoint);
        aliases = new ClusterAliasesMixed(state);
    }

    /** How many clusters have partners. */
    int size() {
        return ofGhosts ? borderingCount : to - from;
    }

    /** The cluster at a position below {@link #size}. */
    int cluster(int position) {
        return ofGhosts ? bordering[position] : from + position;
    }

    /** A cluster has a run of partners for each copy of the box, from the last, and within that for each slice. */
    int firstRun(int cluster) {
        return (cluster - from) * (CLUSTER / SLICE) * viewpoint.copies;
    }

    /** How many partners all runs have. */
    int length() {
        return firsts[firstRun(to)];
    }

    /** The room for an array that has a size after a share of its work. Predicting the rest saves most copies. */
    static int grown(int size, double share) {
        double factor = 1.1 / share;
        // An early prediction is poor, so it grows in steps, of which the last is long and best informed.
        return Math.toIntExact((long) (size * (factor > 16 ? Math.clamp(factor / 12, 1.5, 16) : factor)));
    }

    long bytes() {
        return (long) Integer.BYTES * (firsts.length + partners.length + bordering.length)
                + (long) Character.BYTES * lanes.length;
    }

    void build(int fromCluster, int toCluster) {
        from = fromCluster;
        to = toCluster;
        int runs = firstRun(to);
        if (firsts.length <= runs) {
            firsts = new int[runs + runs / 16 + 1];
        }
        lookahead = 0;
        origin = to;
        candidates.forget();
        for (int cluster = from; cluster < to; cluster++) {
            add(cluster);
        }
        if (ofGhosts) {
            findBordering();
        }
        findBeyond();
    }

    private void findBordering() {
        int last = -1;
        bordering = bordering.length < to - from ? new int[firsts.length / firstRun(from + 1)] : bordering;
        borderingCount = 0;
        for (int cluster = from; cluster < to; cluster++) {
            bordering[borderingCount] = cluster;
            borderingCount += firsts[firstRun(cluster + 1)] > firsts[firstRun(cluster)] ? 1 : 0;
        }
        origin = state.atoms.slots() / CLUSTER;
        for (int index = 0, end = length(); index < end; index++) {
            origin = Math.min(origin, partners[index]);
            last = Math.max(last, partners[index]);
        }
        lookahead = Math.max(0, last + 1 - origin);
    }

    /** A range that is thinner than the lookahead touches few of the clusters that follow it. */
    private void findBeyond() {
        if (isBeyond.length <= lookahead) {
            isBeyond = new boolean[lookahead + lookahead / 4 + 1];
            beyond = new int[isBeyond.length];
        }
        int clusters = state.steppedSlots() / CLUSTER;
        for (int cluster = ofGhosts ? from : Math.max(from, to - lookahead); cluster < to; cluster++) {
            for (int index = firsts[firstRun(cluster)], end = firsts[firstRun(cluster + 1)]; index < end; index++) {
                int distance = partners[index] + ((partners[index] - cluster) >> 31 & clusters) - origin;
                // The place after the last takes the partners within the range.
                isBeyond[distance + (distance >> 31 & (lookahead - distance))] = true;
            }
        }
        beyondCount = 0;
        for (int distance = 0; distance < lookahead; distance++) {
            beyond[beyondCount] = distance;
            beyondCount += isBeyond[distance] ? 1 : 0;
        }
        Arrays.fill(isBeyond, false);
    }

    private void add(int cluster) {
        int count = candidates.find(cluster);
        int[] found = candidates.found();
        if (state.ownsAny.length > 0 && !state.listsHalo() && !state.ownsAny[cluster]) {
            count = keepOwned(found, count);
        }
        near = near.length < count ? new char[found.length] : near;
        for (int copy = viewpoint.copies - 1, run = firstRun(cluster); copy >= 0; copy--) {
            viewpoint.take(cluster, copy);
            for (int atom = 0; atom < CLUSTER; atom += SLICE) {
                addRun(run++, cluster, atom, found, count);
            }
        }
    }

    private void addRun(int run, int cluster, int atom, int[] found, int count) {
        int size = firsts[run];
        if (size + count + OVERREAD > partners.length) {
            partners = Arrays.copyOf(partners, grown(size, ofGhosts ? 0.75 : (run + 1.0) / firstRun(to)) + 64 * count);
            lanes = Arrays.copyOf(lanes, partners.length);
        }
        if (!ofGhosts || count > 1) {
            measure(atom, found, count);
        }
        int withItself = viewpoint.copies > 1 && viewpoint.ownsImages() ? LATER | SAME : LATER;
        near[0] = (char) (ofGhosts ? 0 : near[0] & withItself >> (CLUSTER * atom));
        firsts[run + 1] = keepNear(cluster, found, count, size);
        aliases.clear(CLUSTER * cluster + atom, partners, lanes, size, firsts[run + 1]);
        if (state.ids.length > 0 && firsts[run + 1] > size) {
            omissions.clear(CLUSTER * cluster + atom, partners, lanes, size, firsts[run + 1]);
        }
    }

    /** Drops, after the first, the candidates that lie wholly in the halo. */
    private int keepOwned(int[] found, int count) {
        int kept = 1;
        for (int index = 1; index < count; index++) {
            found[kept] = found[index];
            kept += state.ownsAny[found[index]] ? 1 : 0;
        }
        return kept;
    }

    /** Appends the candidates that have a pair. In the loop that measures them, each would have to wait for the last. */
    private int keepNear(int cluster, int[] found, int count, int start) {
        char[] in = near, outLanes = lanes;
        int[] outPartners = partners;
        int size = start, farthest = lookahead, clusters = state.steppedSlots() / CLUSTER;
        for (int index = 0; index < count; index++) {
            int ahead = found[index] - cluster;
            farthest = Math.max(farthest, ahead + (ahead >> 31 & clusters));
            outPartners[size] = found[index];
            outLanes[size] = in[index];
            size += -in[index] >>> 31;
        }
        lookahead = farthest;
        return size;
    }

    /** Finds the lanes in which each candidate is within the list radius of a slice. */
    private void measure(int atom, int[] found, int count) {
        int site = viewpoint.site + atom;
        char[] out = near;
        @Fixed int[] sites = state.sites;
        double[] frame = state.frame;
        boolean tilted = (state.features & Frame.TILTED) != 0;
        IntVector ownX = LanesMixed.own(viewpoint.sites, site, 0);
        IntVector ownY = LanesMixed.own(viewpoint.sites, site, 1);
        IntVector ownZ = LanesMixed.own(viewpoint.sites, site, 2);
        FloatVector radius2 = FloatVector.broadcast(REAL, (float) frame[Frame.RADIUS2])
                .sub(LanesMixed.own(viewpoint.sites, site, 3).reinterpretAsFloats());
        float xx = (float) frame[FROM_SITES + Frame.XX], xy = (float) frame[FROM_SITES + Frame.XY];
        float yy = (float) frame[FROM_SITES + Frame.YY], xz = (float) frame[FROM_SITES + Frame.XZ];
        float zz = (float) frame[FROM_SITES + Frame.ZZ], yz = (float) frame[FROM_SITES + Frame.YZ];
        for (int index = 0; index < count; index++) {
            int other = CLUSTER_VALUES * found[index];
            FloatVector b = LanesMixed.stepY(sites, other, ownY), c = LanesMixed.stepZ(sites, other, ownZ);
            FloatVector dx = LanesMixed.stepX(sites, other, ownX).mul(xx), dy = b.mul(yy), dz = c.mul(zz);
            if (tilted) {
                dx = dx.add(b.mul(xy)).add(c.mul(xz));
                dy = dy.add(c.mul(yz));
            }
            FloatVector distance2 = dx.fma(dx, dy.fma(dy, dz.fma(dz, LanesMixed.remoteness(sites, other))));
            out[index] = (char) distance2.lt(radius2).toLong();
        }
    }
}
