package org.whirlmd.force.kspace;

import static org.whirlmd.force.kspace.MeshMixed.ROW;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * Moves values between atoms and a {@link Patch} of a mesh on the host. Its own meshes have borders, so that no stencil
 * wraps around. Each thread spreads onto planes of its own, which are few because atoms are sorted along z.
 */
public final class StencilsMixed implements SheetsMixed {
    /** By how many points atoms may stray from where they were before a patch must be fitted anew. */
    private static final int LEEWAY = 1;

    private static final int RUNS = 4;

    private final Counts size;
    private final int order, fields;

    private final float[] table;
    private final Crew crew;
    private final MeshLoopsMixed loops;
    private final float[] charges, offsets;

    /** Where each stencil begins, counted from the patch's first point. */
    private final int[] firsts;

    private final Hand[] hands;
    private Patch patch = Patch.EMPTY;

    /** Along each axis, at how many of the patch's points a stencil may begin. */
    private Counts starts = Counts.NONE;

    /** The patch's extent, and its points along x and y with their borders. */
    private int nx, ny, nz, width, depth;

    private float[] field = {};

    /** What one thread works with. */
    public final class Hand {
        /** Rows of weights along x, y and z, and then of slopes. */
        private final float[] weights = new float[6 * ROW + MeshLoopsMixed.SLACK];

        private final float[] sums = new float[2 * MeshLoopsMixed.SLACK];
        private float[][] planes = {};
        private boolean[] touched = {};

        /** Whether a charge was outside the patch. */
        private boolean missed;

        /** Remembers a charge, which may be zero, and where it is. The fractions are {@link WavesMixed#wrapped}. */
        public void place(int slot, float charge, double a, double b, double c) {
            charges[slot] = charge;
            if (charge != 0) {
                int x = locate(3 * slot, a, size.x(), patch.first().x()),
                        y = locate(3 * slot + 1, b, size.y(), patch.first().y()),
                        z = locate(3 * slot + 2, c, size.z(), patch.first().z());
                missed |= x >= starts.x() || y >= starts.y() || z >= starts.z();
            }
        }

        /** Spreads the charges that it has placed in a range of slots, unless it missed one. */
        public void spread(int from, int to) {
            // A load from a row that was just stored at another offset stalls. So distant runs of slots take turns.
            for (int first = from, run = Math.ceilDiv(to - from, RUNS); first < from + run && !missed; first++) {
                for (int slot = first; slot < to; slot += run) {
                    if (charges[slot] != 0) {
                        deposit(slot);
                    }
                }
            }
        }

        private void deposit(int slot) {
            weigh(slot, 0, 0);
            int at = firsts[3 * slot + 1] * width + firsts[3 * slot];
            for (int point = 0, z = firsts[3 * slot + 2]; point < order; point++, z = z + 1 == nz ? 0 : z + 1) {
                loops.deposit(
                        touched[z] ? planes[z] : touch(z),
                        at,
                        width,
                        order,
                        weights,
                        charges[slot] * weights[2 * ROW + point]);
            }
        }

        /** Adds the force on a charge that has been spread. */
        public void push(int slot, float[] forces, double[] frame, double[] constants, int stride) {
            if (charges[slot] == 0) {
                return;
            }
            weigh(slot, 0, 0);
            collect(slot, ROW, 2 * ROW);
            float a = 0, b = 0, c = 0;
            if (fields == 3) {
                for (int point = 0; point < order; point++) {
                    a += weights[point] * sums[3 * point];
                    b += weights[point] * sums[3 * point + 1];
                    c += weights[point] * sums[3 * point + 2];
                }
            } else {
                weigh(slot, MeshMixed.SLOPES, 3 * ROW);
                a = size.x() * alongX(3 * ROW);
                collect(slot, 4 * ROW, 2 * ROW);
                b = size.y() * alongX(0);
                collect(slot, ROW, 5 * ROW);
                c = size.z() * alongX(0);
            }
            WavesMixed.push(slot, charges[slot], a, b, c, forces, frame, constants, stride);
        }

        /** A charge times a single field at its place. */
        float sample(int slot) {
            if (charges[slot] == 0) {
                return 0;
            }
            weigh(slot, 0, 0);
            collect(slot, ROW, 2 * ROW);
            return charges[slot] * alongX(0);
        }

        private void weigh(int slot, int from, int to) {
            loops.weigh(table, from, order, offsets, 3 * slot, weights, to);
        }

        private void collect(int slot, int alongY, int alongZ) {
            int at = fields * ((firsts[3 * slot + 2] * depth + firsts[3 * slot + 1]) * width + firsts[3 * slot]);
            loops.collect(
                    field,
                    at,
                    fields * width,
                    fields * width * depth,
                    order,
                    fields * order,
                    weights,
                    alongY,
                    alongZ,
                    sums);
        }

        private float alongX(int from) {
            float sum = 0;
            for (int point = 0; point < order; point++) {
                sum += weights[from + point] * sums[point];
            }
            return sum;
        }

        private float[] touch(int z) {
            touched[z] = true;
            if (planes[z].length == 0) {
                planes[z] = new float[width * depth];
            }
            return planes[z];
        }

        /** Adds one of its planes to that of a mesh which begins at an index, and clears it. */
        private void empty(int z, float[] mesh, int at) {
            float[] plane = planes[z];
            for (int y = 0; y < depth; y++) {
                for (int from = 0, row = at + y % ny * nx; from < width; from += nx) {
                    add(plane, y * width + from, mesh, row, Math.min(nx, width - from));
                }
            }
            Arrays.fill(plane, 0);
            touched[z] = false;
        }
    }

    /** Its patch is empty at first. */
    public StencilsMixed(ParticleMesh mesh, float[] table, int slots, Crew crew, MeshLoopsMixed loops) {
        this.table = table;
        this.crew = crew;
        this.loops = loops;
        size = mesh.size();
        order = mesh.order();
        fields = mesh.fields();

        charges = new float[slots];
        offsets = new float[3 * slots];
        firsts = new int[3 * slots];

        hands = new Hand[crew.parts()];
        Arrays.setAll(hands, _ -> new Hand());
    }

    /**
     * If any of the charges in so many slots was outside the patch, takes one that holds them all. Then it returns true,
     * and all must be spread again.
     */
    public boolean refit(int slots) {
        if (Arrays.stream(hands).noneMatch(hand -> hand.missed)) {
            return false;
        }
        cover(Patch.around(axis -> beginnings(axis, slots), LEEWAY, order - 1 + LEEWAY, size));
        return true;
    }

    /** Starts afresh on another patch. */
    void cover(Patch next) {
        patch = next;
        nx = next.extent().x();
        ny = next.extent().y();
        nz = next.extent().z();
        starts = Counts.of(
                axis -> next.extent().get(axis) - (next.extent().get(axis) == size.get(axis) ? 0 : order - 1));
        width = starts.x() + ROW - 1;
        depth = starts.y() + order - 1;
        field = new float[Math.multiplyExact(fields * width * depth, starts.z() + order - 1) + MeshLoopsMixed.SLACK];
        for (Hand hand : hands) {
            hand.planes = new float[nz][0];
            hand.touched = new boolean[nz];
            hand.missed = false;
        }
    }

    @Override
    public Patch patch() {
        return patch;
    }

    public Hand hand(int part) {
        return hands[part];
    }

    /** The charge that was last spread from a slot. */
    public float charge(int slot) {
        return charges[slot];
    }

    public long bytes() {
        return (long) Float.BYTES * (field.length + field.length / fields + 7L * charges.length);
    }

    /** Makes a complex mesh of all that has been spread. */
    void sum(float[] mesh) {
        int area = nx * ny;
        crew.share(nz, (_, from, to) -> {
            Arrays.fill(mesh, (nz + from) * area, (nz + to) * area, 0);
            for (int z = from; z < to; z++) {
                sum(z, mesh, z * area);
            }
        });
    }

    @Override
    public void sum(int plane, float[] mesh, int at) {
        Arrays.fill(mesh, at, at + nx * ny, 0);
        for (Hand hand : hands) {
            if (hand.touched[plane]) {
                hand.empty(plane, mesh, at);
            }
        }
    }

    /** Where a field begins in complex meshes: they are the first's real part, its imaginary part, and the second's real part. */
    static int start(int field, int points) {
        return 2 * field % 3 * points;
    }

    /** Takes the fields from complex meshes. */
    void take(float[] meshes) {
        take(
                meshes,
                IntStream.range(0, nz).map(z -> z * nx * ny).toArray(),
                start(1, nx * ny * nz),
                start(2, nx * ny * nz));
    }

    @Override
    public void take(float[] meshes, int[] planes, int second, int third) {
        crew.share(nz == 0 ? 0 : starts.z() + order - 1, (_, from, to) -> {
            for (int row = from * depth; row < to * depth; row++) {
                int source = planes[row / depth % nz] + row % depth % ny * nx, at = fields * width * row;
                if (fields == 1) {
                    System.arraycopy(meshes, source, field, at, nx);
                } else {
                    interleave(meshes, source, second, third, at);
                }
                for (int index = fields * nx, end = fields * (starts.x() + order - 1); index < end; index++) {
                    field[at + index] = field[at + index - fields * nx];
                }
            }
        });
    }

    private void interleave(float[] meshes, int source, int second, int third, int at) {
        for (int x = 0; x < nx; x++) {
            field[at + 3 * x] = meshes[source + x];
            field[at + 3 * x + 1] = meshes[second + source + x];
            field[at + 3 * x + 2] = meshes[third + source + x];
        }
    }

    /** The points of the mesh along an axis at which the stencils of some slots begin. */
    private BitSet beginnings(int axis, int slots) {
        BitSet points = new BitSet();
        for (int slot = 0; slot < slots; slot++) {
            if (charges[slot] != 0) {
                points.set((patch.first().get(axis) + firsts[3 * slot + axis]) % size.get(axis));
            }
        }
        return points;
    }

    private int locate(int at, double wrapped, int points, int origin) {
        double place = MeshMixed.place(wrapped, points, order);
        int first = MeshMixed.first(place, points) - origin;
        firsts[at] = first < 0 ? first + points : first == points ? 0 : first;
        offsets[at] = MeshMixed.offset(place);
        return firsts[at];
    }

    private static void add(float[] plane, int from, float[] mesh, int to, int count) {
        for (int x = 0; x < count; x++) {
            mesh[to + x] += plane[from + x];
        }
    }
}
