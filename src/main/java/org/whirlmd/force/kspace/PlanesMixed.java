package org.whirlmd.force.kspace;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.neighbor.Traders;

/**
 * Carries the planes of each process's {@link Patch} to the processes that transform them, and back. Each of those has a
 * slab along z. Every method but {@link #bytes} is a collective.
 */
final class PlanesMixed {
    private record Trades(Traders.Trade charges, Traders.Trade fields) {}

    /** The numbers that describe a patch. */
    private static final int PATCH = 6;

    private final Traders peers;
    private final SheetsMixed sheets;
    private final int[] slabs;
    private final int nx, ny, nz, fields, first, thickness;

    /** Every process's, as the trades know them. */
    private List<Patch> patches = List.of();

    /** Where each plane of this process's patch is among the fields that it receives. */
    private int[] places = {};

    /** This process's patch, and the parts of all patches that lie in its slab. */
    private float[] own = {}, theirs = {};

    private @Nullable Trades trades;

    PlanesMixed(ParticleMesh mesh, SheetsMixed sheets, int[] slabs, Traders peers) {
        this.peers = peers;
        this.sheets = sheets;
        this.slabs = slabs;
        nx = mesh.size().x();
        ny = mesh.size().y();
        nz = mesh.size().z();
        fields = mesh.fields();
        first = slabs[peers.rank()];
        thickness = TransposeMixed.length(slabs, peers.rank());
    }

    long bytes() {
        return (long) Float.BYTES * own.length + (long) Float.BYTES * theirs.length;
    }

    /** Lays the trades out anew, and returns true, if any process has a new patch or is new itself. */
    boolean follow() {
        Patch patch = sheets.patch();
        double[] changes = {trades != null && patch.equals(patches.get(peers.rank())) ? 0 : 1};
        peers.sum(changes, 1);
        if (changes[0] == 0) {
            return false;
        }
        patches = gather(patch);
        places = new int[patch.extent().z()];
        for (int z = 0, at = 0; z < nz; z++) {
            if (patch.plane(z, nz) >= 0) {
                places[patch.plane(z, nz)] = fields * patch.area() * at++;
            }
        }
        long[] out = new long[peers.count()], back = new long[peers.count()];
        Arrays.setAll(out, peer -> Float.BYTES * overlap(patch, peer));
        Arrays.setAll(back, peer -> Float.BYTES * overlap(patches.get(peer), peers.rank()) * fields);
        own = withRoom(own, fields * patch.extent().product());
        theirs = withRoom(theirs, Arrays.stream(back).sum() / Float.BYTES);
        trades = new Trades(peers.route(out), peers.route(back));
        return true;
    }

    /** Adds up what all processes have spread onto this one's slab, with z the fastest index. */
    void collect(float[] slab) {
        for (int plane = 0; plane < places.length; plane++) {
            sheets.sum(plane, own, places[plane] / fields);
        }
        Objects.requireNonNull(trades).charges.run(MemorySegment.ofArray(own), MemorySegment.ofArray(theirs));
        Arrays.fill(slab, 0, 2 * nx * ny * thickness, 0);
        int at = 0;
        for (Patch patch : patches) {
            for (int z = 0; z < thickness; z++) {
                at = patch.plane(first + z, nz) < 0 ? at : add(patch, at, slab, z);
            }
        }
    }

    /** Gives the sheets their fields from complex meshes, one after another, with z the slowest index. */
    void deal(float[] slabMeshes) {
        int at = 0;
        for (Patch patch : patches) {
            for (int z = 0; z < thickness; z++) {
                for (int field = 0; field < fields && patch.plane(first + z, nz) >= 0; field++) {
                    at = cut(patch, slabMeshes, StencilsMixed.start(field, nx * ny * thickness) + z * nx * ny, at);
                }
            }
        }
        Objects.requireNonNull(trades).fields.run(MemorySegment.ofArray(theirs), MemorySegment.ofArray(own));
        int area = sheets.patch().area();
        sheets.take(own, places, area, 2 * area);
    }

    /** Adds a patch's plane that has arrived to one of the slab, and returns where it ends. */
    private int add(Patch patch, int from, float[] slab, int z) {
        int at = from;
        for (int y = 0; y < patch.extent().y(); y++) {
            int row = (patch.first().y() + y) % ny * nx;
            for (int x = patch.first().x(), end = x + patch.extent().x(); x < end; x++) {
                slab[(row + (x < nx ? x : x - nx)) * thickness + z] += theirs[at++];
            }
        }
        return at;
    }

    /** Copies a patch's part of a whole plane to what is to be sent, and returns where that ends. */
    private int cut(Patch patch, float[] meshes, int plane, int to) {
        int at = to,
                width = patch.extent().x(),
                unwrapped = Math.min(width, nx - patch.first().x());
        for (int y = 0; y < patch.extent().y(); y++, at += width) {
            int row = plane + (patch.first().y() + y) % ny * nx;
            System.arraycopy(meshes, row + patch.first().x(), theirs, at, unwrapped);
            System.arraycopy(meshes, row, theirs, at + unwrapped, width - unwrapped);
        }
        return at;
    }

    private List<Patch> gather(Patch patch) {
        double[] all = new double[PATCH * peers.count()];
        for (int axis = 0; axis < 3; axis++) {
            all[PATCH * peers.rank() + axis] = patch.first().get(axis);
            all[PATCH * peers.rank() + 3 + axis] = patch.extent().get(axis);
        }
        peers.sum(all, all.length);
        return IntStream.range(0, peers.count())
                .mapToObj(peer -> new Patch(Counts.of(axis -> (int) all[PATCH * peer + axis]), Counts.of(axis ->
                        (int) all[PATCH * peer + 3 + axis])))
                .toList();
    }

    /** How many points of a patch are in a process's slab. */
    private long overlap(Patch patch, int holder) {
        return patch.area()
                * IntStream.range(slabs[holder], slabs[holder + 1])
                        .filter(z -> patch.plane(z, nz) >= 0)
                        .count();
    }

    private static float[] withRoom(float[] values, long length) {
        return values.length < length ? new float[Math.toIntExact(length)] : values;
    }
}
