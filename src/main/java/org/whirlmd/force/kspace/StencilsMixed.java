package org.whirlmd.force.kspace;

import static org.whirlmd.force.kspace.MeshMixed.ROW;

import java.util.Arrays;

/**
 * Moves values between atoms and a mesh on the host. Its own meshes have borders, so that no stencil wraps around. Each
 * thread spreads onto planes of its own, which are few because atoms are sorted along z.
 */
public final class StencilsMixed implements SheetsMixed {
    private final int nx, ny, nz, order, fields;
    /** The points along x and y with their borders. */
    private final int width, depth;

    private final float[] table;
    private final Crew crew;
    private final MeshLoopsMixed loops;
    private final float[] charges, offsets;
    private final int[] firsts, wholePlanes;
    private final Hand[] hands;
    private final float[] field;

    /** What one thread works with. */
    public final class Hand {
        /** Rows of weights along x, y and z, and then of slopes. */
        private final float[] weights = new float[6 * ROW + MeshLoopsMixed.SLACK];

        private final float[] sums = new float[2 * MeshLoopsMixed.SLACK];
        private final float[][] planes = new float[nz][0];
        private final boolean[] touched = new boolean[nz];

        /** Spreads a charge, if there is one, and remembers where. The fractions are {@link WavesMixed#wrapped}. */
        public void spread(int slot, float charge, double a, double b, double c) {
            charges[slot] = charge;
            if (charge == 0) {
                return;
            }
            locate(3 * slot, a, nx);
            locate(3 * slot + 1, b, ny);
            locate(3 * slot + 2, c, nz);
            weigh(slot, 0, 0);
            int at = firsts[3 * slot + 1] * width + firsts[3 * slot];
            for (int point = 0, z = firsts[3 * slot + 2]; point < order; point++, z = z + 1 == nz ? 0 : z + 1) {
                loops.deposit(
                        touched[z] ? planes[z] : touch(z),
                        at,
                        width,
                        order,
                        weights,
                        charge * weights[2 * ROW + point]);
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
                a = nx * alongX(3 * ROW);
                collect(slot, 4 * ROW, 2 * ROW);
                b = ny * alongX(0);
                collect(slot, ROW, 5 * ROW);
                c = nz * alongX(0);
            }
            WavesMixed.push(slot, charges[slot], a, b, c, forces, frame, constants, stride);
        }

        /** A charge times a single field at its place. */
        float sample(int slot) {
            weigh(slot, 0, 0);
            collect(slot, ROW, 2 * ROW);
            return charges[slot] * alongX(0);
        }

        private void weigh(int slot, int from, int to) {
            loops.weigh(table, from, order, offsets[3 * slot], weights, to);
            loops.weigh(table, from, order, offsets[3 * slot + 1], weights, to + ROW);
            loops.weigh(table, from, order, offsets[3 * slot + 2], weights, to + 2 * ROW);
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

    public StencilsMixed(ParticleMesh mesh, float[] table, int slots, Crew crew, MeshLoopsMixed loops) {
        this.table = table;
        this.crew = crew;
        this.loops = loops;
        nx = mesh.size().x();
        ny = mesh.size().y();
        nz = mesh.size().z();
        order = mesh.order();
        fields = mesh.fields();
        width = nx + ROW - 1;
        depth = ny + order - 1;
        charges = new float[slots];
        offsets = new float[3 * slots];
        firsts = new int[3 * slots];
        wholePlanes = new int[nz];
        Arrays.setAll(wholePlanes, z -> z * nx * ny);
        hands = new Hand[crew.parts()];
        Arrays.setAll(hands, _ -> new Hand());
        field = new float[Math.multiplyExact(fields * width * depth, nz + order - 1) + MeshLoopsMixed.SLACK];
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
    public void sum(int z, float[] mesh, int at) {
        Arrays.fill(mesh, at, at + nx * ny, 0);
        for (Hand hand : hands) {
            if (hand.touched[z]) {
                hand.empty(z, mesh, at);
            }
        }
    }

    @Override
    public boolean touches(int z) {
        boolean any = false;
        for (Hand hand : hands) {
            any |= hand.touched[z];
        }
        return any;
    }

    /** Where a field begins in complex meshes: they are the first's real part, its imaginary part, and the second's real part. */
    static int start(int field, int points) {
        return 2 * field % 3 * points;
    }

    /** Takes the fields from complex meshes. */
    void take(float[] meshes) {
        take(meshes, wholePlanes, start(1, nx * ny * nz), start(2, nx * ny * nz));
    }

    @Override
    public void take(float[] meshes, int[] planes, int second, int third) {
        crew.share(nz + order - 1, (_, from, to) -> {
            for (int row = from * depth; row < to * depth; row++) {
                int plane = planes[row / depth % nz], source = plane + row % depth % ny * nx, at = fields * width * row;
                if (plane < 0) {
                    continue;
                }
                if (fields == 1) {
                    System.arraycopy(meshes, source, field, at, nx);
                } else {
                    interleave(meshes, source, second, third, at);
                }
                for (int index = fields * nx; index < fields * (nx + order - 1); index++) {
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

    private void locate(int at, double wrapped, int points) {
        double place = MeshMixed.place(wrapped, points, order);
        int first = MeshMixed.first(place, points);
        firsts[at] = first == points ? 0 : first;
        offsets[at] = MeshMixed.offset(place);
    }

    private static void add(float[] plane, int from, float[] mesh, int to, int count) {
        for (int x = 0; x < count; x++) {
            mesh[to + x] += plane[from + x];
        }
    }
}
