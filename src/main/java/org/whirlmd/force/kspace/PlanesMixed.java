package org.whirlmd.force.kspace;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.neighbor.Peers;

/**
 * Carries the planes of a mesh between the processes whose atoms touch them and those that transform them. Each of the
 * latter has a slab along z. Every method but {@link #forget} is a collective.
 */
final class PlanesMixed {
    private record Trades(Peers.Trade charges, Peers.Trade fields) {}

    private final Peers peers;
    private final SheetsMixed stencils;
    private final int[] slabs;
    private final int nz, area, fields, first, thickness;

    /** The planes touched since the last sort. Atoms stay near where they were then, so this rarely grows. */
    private final boolean[] touched;

    /** For each process, the first plane of a cyclic run that holds all that it touches, and that run's length. */
    private final double[] runs, routed;

    /** Where each of this process's planes is among the fields that it receives, or -1. */
    private final int[] places;

    /** This process's run, and the parts of all runs that lie in its slab. */
    private float[] own = {}, theirs = {};

    private @Nullable Trades trades;

    PlanesMixed(ParticleMesh mesh, SheetsMixed stencils, int[] slabs, Peers peers) {
        this.peers = peers;
        this.stencils = stencils;
        this.slabs = slabs;
        nz = mesh.size().z();
        area = mesh.points() / nz;
        fields = mesh.fields();
        first = slabs[peers.rank()];
        thickness = TransposeMixed.length(slabs, peers.rank());
        touched = new boolean[nz];
        runs = new double[2 * peers.count()];
        routed = new double[runs.length];
        places = new int[nz];
    }

    /** Hears that the process has other atoms. */
    void forget() {
        Arrays.fill(touched, false);
        trades = null;
    }

    /** Adds up what all processes have spread onto this one's slab, with z the fastest index. */
    void collect(float[] slab) {
        Trades current = route();
        for (int z = 0; z < nz; z++) {
            if (places[z] >= 0) {
                stencils.sum(z, own, places[z] / fields);
            }
        }
        current.charges.run(MemorySegment.ofArray(own), MemorySegment.ofArray(theirs));
        Arrays.fill(slab, 0, 2 * area * thickness, 0);
        for (int peer = 0, at = 0; peer < peers.count(); peer++) {
            for (int z = 0; z < thickness; z++) {
                for (int point = 0, end = needs(peer, first + z) ? area : 0; point < end; point++) {
                    slab[point * thickness + z] += theirs[at++];
                }
            }
        }
    }

    /** Gives the stencils their fields from complex meshes, one after another, with z the slowest index. */
    void deal(float[] slabMeshes) {
        int points = area * thickness;
        for (int peer = 0, at = 0; peer < peers.count(); peer++) {
            for (int z = 0; z < thickness; z++) {
                for (int field = 0; field < fields && needs(peer, first + z); field++, at += area) {
                    System.arraycopy(slabMeshes, StencilsMixed.start(field, points) + z * area, theirs, at, area);
                }
            }
        }
        Objects.requireNonNull(trades).fields.run(MemorySegment.ofArray(theirs), MemorySegment.ofArray(own));
        stencils.take(own, places, area, 2 * area);
    }

    private Trades route() {
        Arrays.fill(runs, 0);
        findRun();
        peers.sum(runs, runs.length);
        if (trades == null || !Arrays.equals(runs, routed)) {
            System.arraycopy(runs, 0, routed, 0, runs.length);
            int planes = 0;
            for (int z = 0; z < nz; z++) {
                places[z] = needs(peers.rank(), z) ? fields * area * planes++ : -1;
            }
            long[] out = new long[peers.count()], back = new long[peers.count()];
            Arrays.setAll(out, peer -> (long) Float.BYTES * area * overlap(peers.rank(), peer));
            Arrays.setAll(back, peer -> (long) Float.BYTES * fields * area * overlap(peer, peers.rank()));
            int returned = Math.toIntExact(Arrays.stream(back).sum() / Float.BYTES);
            own = own.length < fields * area * planes ? new float[fields * area * planes] : own;
            theirs = theirs.length < returned ? new float[returned] : theirs;
            trades = new Trades(peers.route(out), peers.route(back));
        }
        return trades;
    }

    /** The run is what the longest gap leaves. */
    private void findRun() {
        int longest = 0, after = 0;
        for (int index = 0, gap = 0; index < 2 * nz; index++) {
            int z = index % nz;
            touched[z] |= stencils.touches(z);
            gap = touched[z] ? 0 : gap + 1;
            if (gap > longest) {
                longest = gap;
                after = z + 1;
            }
        }
        runs[2 * peers.rank()] = after % nz;
        runs[2 * peers.rank() + 1] = Math.max(0, nz - longest);
    }

    private boolean needs(int process, int z) {
        return Math.floorMod(z - (int) runs[2 * process], nz) < runs[2 * process + 1];
    }

    /** How many planes of one process's run are in another's slab. */
    private long overlap(int process, int holder) {
        return IntStream.range(slabs[holder], slabs[holder + 1])
                .filter(z -> needs(process, z))
                .count();
    }
}
