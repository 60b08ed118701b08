package org.whirlmd.dynamics.program;

import static org.whirlmd.dynamics.program.TileMixed.SIZE;

import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.SortedAtoms;

/** The {@link Op#FRICTION} pass of {@link PassesMixed} over a tile, in loops that are simple enough for the compiler to use SIMD. */
final class TileFrictionMixed {
    private final int[] code;
    private final double[] frame;
    private final SortedAtoms atoms;
    private final float[] forces;
    /** Weighted masses, zero outside the group, and their roots. */
    private final double[] masses = new double[SIZE], roots = new double[SIZE];

    private final long[] draws = new long[SIZE];

    TileFrictionMixed(int[] code, double[] frame, SortedAtoms atoms, float[] forces) {
        this.code = code;
        this.frame = frame;
        this.atoms = atoms;
        this.forces = forces;
    }

    /** Runs the pass at an index of the code over so many slots. */
    void run(int pass, long step, int first, int count) {
        int at = pass + Op.BODY;
        read(code[pass + Op.GROUPS], code[at + 10] * atoms.stride, code[at + 11] * atoms.stride, first, count);
        findRoots(count);
        Noise.drawAll(Noise.key(code[at + 9], step), draws, count);
        for (int axis = 0; axis < 3; axis++) {
            push(axis, frame[code[at + axis]], frame[code[at + 3 + axis]], frame[code[at + 6 + axis]], first, count);
        }
    }

    private void read(int groups, int ids, int weights, int first, int count) {
        double[] motion = atoms.motion();
        int[] tags = atoms.tags();
        int stride = atoms.stride;
        for (int atom = 0; atom < count; atom++) {
            int slot = first + atom;
            double mass = frame[Frame.BY_TYPE + 2 * tags[Columns.TYPE * stride + slot] + Frame.MASS];
            masses[atom] = (tags[Columns.GROUPS * stride + slot] & groups) == 0
                    ? 0
                    : weights > 0 ? mass * motion[weights + slot] : mass;
            draws[atom] = (int) motion[ids + slot];
        }
    }

    private void findRoots(int count) {
        double[] in = masses, out = roots;
        for (int atom = 0; atom < count; atom++) {
            out[atom] = Math.sqrt(in[atom]);
        }
    }

    private void push(int axis, double drag, double noise, double bias, int first, int count) {
        double[] motion = atoms.motion(), mass = masses, root = roots;
        float[] out = forces;
        long[] bits = draws;
        int force = axis * atoms.stride + first, velocity = Columns.VELOCITY * atoms.stride + force;
        for (int atom = 0; atom < count; atom++) {
            out[force + atom] += (float) (mass[atom] * drag * (bias - motion[velocity + atom])
                    + root[atom] * noise * Noise.uniform(bits[atom], axis));
        }
    }
}
