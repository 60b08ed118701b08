package org.whirlmd.device;

import static org.whirlmd.device.Control.BLOCK;

import org.whirlmd.force.kspace.MeshMixed;
import org.whirlmd.force.kspace.WavesMixed;
import org.whirlmd.neighbor.Cells;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

/**
 * The tasks that move values between atoms and a mesh. A block takes {@link #ATOMS} atoms. First one thread for each
 * atom and axis writes the stencil to local memory, and then all threads share the stencils' points.
 *
 * <p>A block sums its charges in the order of their slots. Blocks add to the mesh in fixed point, so their order does not matter:
 * in {@code narrow} in mixed precision, and in {@code wide} in double.
 */
final class StencilTasksMixed {
    static final int ATOMS = 64, THREADS = 3 * ATOMS;
    static final boolean NARROW = Float.SIZE == Integer.SIZE;
    /** A wide sum has this many times the resolution of a narrow one. */
    static final int FINER = 1 << 30;
    /** Offsets in {@code scales}: the units of a narrow sum in a charge, and the inverse. */
    static final int TO_FIXED = 0, FROM_FIXED = 1;

    /**
     * The points of a tile along x, and along y and z. With stencils of order 7, a block then has under 32 KiB of local
     * memory.
     */
    private static final int TILE_LENGTH = NARROW ? 19 : 13, TILE_SIDE = NARROW ? 13 : 10;
    /** How far behind a block's first atom the others may lie along x, being sorted only by cell. */
    private static final int TILE_LEAD = 3;

    private static final int TILE_AREA = TILE_LENGTH * TILE_SIDE, TILE_POINTS = TILE_AREA * TILE_SIDE;

    private StencilTasksMixed() {}

    /**
     * A block's stencils overlap, so it sums them in a <i>tile</i> of the mesh in local memory, which saves most atomic
     * additions. Each thread has the tile's points with one residue modulo the order: that is one point of every stencil.
     */
    static void spreadCharges(
            KernelContext context,
            @Fixed int[] sites,
            int[] anchors,
            int[] tags,
            double[] frame,
            int[] grid,
            double[] constants,
            float[] scales,
            float[] table,
            IntArray narrow,
            LongArray wide,
            IntArray control,
            int[] seat,
            int stride,
            int nx,
            int ny,
            int nz,
            int order,
            int patch) {
        int slot = Orders.slot(seat);
        float[] weights = context.allocateFloatLocalArray(THREADS * order);
        int[] indices = context.allocateIntLocalArray(THREADS * order);
        // All three arrays go by residue. A spot is a point's offset in the tile; outside the tile it is so negative
        // that the sum over the axes is too.
        int[] spots = context.allocateIntLocalArray(THREADS * order);
        float[] tile = context.allocateFloatLocalArray(TILE_POINTS);
        // By axis: the tile's corner in the mesh, and where its points are held.
        int[] corner = context.allocateIntLocalArray(3), homes = context.allocateIntLocalArray(THREADS);
        int thread = context.localIdx, first = context.groupIdx * ATOMS;
        int count = Math.min(ATOMS, Orders.forced(control, slot) - first), axis = thread / ATOMS, own = thread % ATOMS;
        int points = along(axis, nx, ny, nz), pitch = pitch(axis, nx, ny, control, patch);
        int tiled = count > 0 ? TILE_POINTS : 0;
        for (int point = thread; point < tiled; point += THREADS) {
            tile[point] = 0;
        }
        double place = 0;
        if (own < count) {
            place = place(
                    axis, first + own, points, sites, anchors, frame, grid, constants, control, slot, stride, order);
            if (own == 0) {
                // Sorted atoms run along x from the first, and lie to any side of it.
                int margin = along(axis, TILE_LEAD, (TILE_SIDE - order) / 2, (TILE_SIDE - order) / 2);
                corner[axis] = Cells.wrap(MeshMixed.first(place, points) % points - margin % points, points);
            }
        }
        context.localBarrier();
        if (0 < count) {
            homes[thread] = pitch * held(axis, (corner[axis] + own) % points, control, points, patch);
        }
        if (own < count) {
            float factor = axis == 0 ? WavesMixed.charge(first + own, sites, grid) * scales[TO_FIXED] : 1;
            factor *= ExchangeTasksMixed.isOwned(first + own, tags, stride, patch == 0 ? 0 : Frame.GHOSTS);
            int begin = MeshMixed.first(place, points), depth = Cells.wrap(begin - corner[axis], points);
            for (int point = 0; point < order; point++) {
                int at = thread * order + (depth + point) % order;
                int inside = depth + point < along(axis, TILE_LENGTH, TILE_SIDE, TILE_SIDE) ? 1 : 0;
                weights[at] = factor * MeshMixed.weight(0, point, MeshMixed.offset(place), table, order);
                indices[at] =
                        pitch * held(axis, wrap(begin + point, points, nx, ny, nz, order), control, points, patch);
                spots[at] =
                        inside * (depth + point) * along(axis, 1, TILE_LENGTH, TILE_AREA) - (1 - inside) * TILE_POINTS;
            }
        }
        context.localBarrier();
        for (int residue = thread; residue < order * order * order; residue += THREADS) {
            for (int atom = 0; atom < count; atom++) {
                int x = atom * order + residue % order;
                int y = (ATOMS + atom) * order + residue / order % order;
                int z = (2 * ATOMS + atom) * order + residue / (order * order);
                int spot = spots[x] + spots[y] + spots[z];
                float charge = weights[x] * weights[y] * weights[z];
                if (spot < 0) {
                    deposit(context, charge, indices[x] + indices[y] + indices[z], narrow, wide);
                } else {
                    tile[spot] += charge;
                }
            }
        }
        context.localBarrier();
        for (int point = thread; point < tiled; point += THREADS) {
            int row = point / TILE_LENGTH,
                    z = point / TILE_AREA,
                    y = row - z * TILE_SIDE,
                    x = point - row * TILE_LENGTH;
            deposit(context, tile[point], homes[x] + homes[ATOMS + y] + homes[2 * ATOMS + z], narrow, wide);
        }
    }

    /** Skips zeros: much of a tile stays empty, and a brick's ghosts, which have no weight, would crowd the end of its patch. */
    private static void deposit(KernelContext context, float charge, int at, IntArray narrow, LongArray wide) {
        if (charge != 0) {
            if (NARROW) {
                context.atomicAdd(narrow, at, rounded(charge));
            } else {
                context.atomicAdd(wide, at, widened(charge));
            }
        }
    }

    /** Each of an atom's threads sums one component of the gradient over the stencil's points that share an x. */
    static void gatherForces(
            KernelContext context,
            @Fixed int[] sites,
            int[] anchors,
            double[] frame,
            int[] grid,
            double[] constants,
            float[] table,
            FloatArray mesh,
            float[] forces,
            IntArray control,
            int[] seat,
            int stride,
            int nx,
            int ny,
            int nz,
            int order,
            int fields,
            int patch) {
        int slot = Orders.slot(seat);
        // The weights, the threads' sums, and for a single field the slopes. Local memory comes out of a GPU's cache.
        int sums = THREADS * order;
        float[] local = context.allocateFloatLocalArray(sums * (2 + 1 / fields));
        int[] indices = context.allocateIntLocalArray(THREADS * order);
        int thread = context.localIdx, first = context.groupIdx * ATOMS;
        int count = Math.min(ATOMS, Orders.forced(control, slot) - first), axis = thread / ATOMS, own = thread % ATOMS;
        if (own < count) {
            int points = along(axis, nx, ny, nz), pitch = (fields + 1) * pitch(axis, nx, ny, control, patch);
            double place = place(
                    axis, first + own, points, sites, anchors, frame, grid, constants, control, slot, stride, order);
            for (int point = 0; point < order; point++) {
                local[thread * order + point] = MeshMixed.weight(0, point, MeshMixed.offset(place), table, order);
                indices[thread * order + point] = pitch
                        * held(
                                axis,
                                wrap(MeshMixed.first(place, points) + point, points, nx, ny, nz, order),
                                control,
                                points,
                                patch);
                if (fields == 1) {
                    local[2 * sums + thread * order + point] =
                            points * MeshMixed.weight(MeshMixed.SLOPES, point, MeshMixed.offset(place), table, order);
                }
            }
        }
        context.localBarrier();
        for (int round = 0; round < (3 * count * order + THREADS - 1) / THREADS; round++) {
            int item = round * THREADS + thread, x = item / 3, component = item - 3 * x, atom = x / order;
            if (atom < count) {
                int y = (ATOMS + atom) * order, z = (2 * ATOMS + atom) * order;
                int at = indices[x] + (fields == 1 ? 0 : component);
                float sum = 0;
                for (int deep = 0; deep < order; deep++) {
                    float plane = 0;
                    for (int high = 0; high < order; high++) {
                        plane += local[slopes(1, component, order, fields) + y + high]
                                * mesh.get(at + indices[z + deep] + indices[y + high]);
                    }
                    sum += local[slopes(2, component, order, fields) + z + deep] * plane;
                }
                local[sums + item] = local[slopes(0, component, order, fields) + x] * sum;
            }
        }
        context.localBarrier();
        if (thread < count) {
            float a = 0, b = 0, c = 0;
            for (int point = 0; point < order; point++) {
                a += local[sums + 3 * (thread * order + point)];
                b += local[sums + 3 * (thread * order + point) + 1];
                c += local[sums + 3 * (thread * order + point) + 2];
            }
            WavesMixed.push(
                    first + thread,
                    WavesMixed.charge(first + thread, sites, grid),
                    a,
                    b,
                    c,
                    forces,
                    frame,
                    constants,
                    stride);
        }
    }

    static void bookWaves(
            @Fixed int[] sites,
            int[] grid,
            float[] spectrum,
            float[] table,
            float[] forces,
            double[] frame,
            double[] constants,
            IntArray control,
            int[] seat,
            int stride,
            int nx,
            int ny,
            int nz,
            int column,
            int blocks) {
        int slot = Orders.slot(seat);
        for (@Parallel int atom = 0; atom < blocks * BLOCK; atom++) {
            int atoms = Orders.forced(control, slot);
            if (atom < atoms) {
                MeshMixed.book(
                        atom,
                        atoms,
                        WavesMixed.charge(atom, sites, grid),
                        column * stride + atom,
                        spectrum,
                        nx,
                        ny,
                        nz,
                        table,
                        forces,
                        frame,
                        constants,
                        stride,
                        DeviceArithmeticMixed.INSTANCE);
            }
        }
    }

    static int along(int axis, int x, int y, int z) {
        return x + (axis == 1 ? y - x : 0) + (axis == 2 ? z - x : 0);
    }

    private static double place(
            int axis,
            int atom,
            int points,
            @Fixed int[] sites,
            int[] anchors,
            double[] frame,
            int[] grid,
            double[] constants,
            IntArray control,
            int slot,
            int stride,
            int order) {
        double fraction = DeviceLongRangeMixed.fraction(axis, atom, sites, anchors, frame, grid, control, slot, stride);
        return MeshMixed.place(WavesMixed.wrapped(axis, fraction, constants), points, order);
    }

    /** Where a brick holds a point along an axis. Only ghosts reach past its {@link Window}. */
    private static int held(int axis, int index, IntArray control, int points, int patch) {
        int held = index;
        if (patch > 0) {
            held = Math.min(
                    Cells.wrap(index - control.get(Control.PATCH_FIRST + axis), points),
                    control.get(Control.PATCH_EXTENT + axis) - 1);
        }
        return held;
    }

    /** How far apart neighbouring points along an axis are held. */
    private static int pitch(int axis, int nx, int ny, IntArray control, int patch) {
        int width = nx, depth = ny;
        if (patch > 0) {
            width = control.get(Control.PATCH_EXTENT);
            depth = control.get(Control.PATCH_EXTENT + 1);
        }
        return along(axis, 1, width, width * depth);
    }

    /** Only a mesh that is narrower than a stencil needs a division. */
    private static int wrap(int index, int points, int nx, int ny, int nz, int order) {
        return (nx < order ? 1 : 0) + (ny < order ? 1 : 0) + (nz < order ? 1 : 0) > 0
                ? index % points
                : index - (index < points ? 0 : points);
    }

    /** Where the weights along an axis begin for a component: the gradient of a single field takes the slopes. */
    private static int slopes(int axis, int component, int order, int fields) {
        return (fields == 1 ? 2 * THREADS * order : 0) * (axis == component ? 1 : 0);
    }

    private static int rounded(float value) {
        return (int) (value + (value < 0 ? -0.5f : 0.5f));
    }

    /** In two pieces, because TornadoVM compiles a cast from double to long as one to int. */
    private static long widened(float value) {
        int high = (int) value;
        return (long) high * FINER + rounded((value - high) * FINER);
    }
}
