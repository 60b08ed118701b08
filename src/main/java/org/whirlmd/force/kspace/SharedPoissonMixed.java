package org.whirlmd.force.kspace;

import static org.whirlmd.force.kspace.MeshMixed.periods;

import java.util.Arrays;
import org.whirlmd.force.ArithmeticMixed;
import org.whirlmd.neighbor.Accounts;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Traders;

/**
 * What {@link PoissonMixed} does, shared among processes. Each transforms a slab of the mesh along x and y and, after a
 * transpose, a slab of the waves along z. Its waves are numbered with z fastest, then x.
 */
public final class SharedPoissonMixed {
    /** In place of a component of the virial. */
    private static final int ENERGY = -1;

    private final ParticleMesh mesh;
    private final int nx, ny, nz, firstY, lines, waves, slabPoints;
    private final double[] frame, constants;
    private final Crew crew;
    private final Traders peers;
    private final FourierMixed fourier;
    private final PlanesMixed planes;
    private final TransposeMixed toWaves, toPoints;
    private final float[] table, influence, spectrum, first, second;

    /** The energy and the virial of all waves. */
    private final double[] totals = new double[Accounts.WIDTH];

    /** The inverse of the box for which the influence function was computed. */
    private final double[] inverse = new double[6];

    public SharedPoissonMixed(
            ParticleMesh mesh,
            SheetsMixed sheets,
            double[] frame,
            double[] constants,
            Crew crew,
            MeshLoopsMixed loops,
            Traders peers) {
        this.mesh = mesh;
        this.frame = frame;
        this.constants = constants;
        this.crew = crew;
        this.peers = peers;
        nx = mesh.size().x();
        ny = mesh.size().y();
        nz = mesh.size().z();
        int[] alongY = TransposeMixed.divide(ny, peers.count()), alongZ = TransposeMixed.divide(nz, peers.count());
        firstY = alongY[peers.rank()];
        lines = nx * TransposeMixed.length(alongY, peers.rank());
        waves = lines * nz;
        slabPoints = nx * ny * TransposeMixed.length(alongZ, peers.rank());
        table = MeshMixed.table(mesh);

        fourier = new FourierMixed(mesh.size(), table, crew, loops);
        planes = new PlanesMixed(mesh, sheets, alongZ, peers);
        toWaves = new TransposeMixed(peers, alongZ, 1, alongY, nx);
        toPoints = new TransposeMixed(peers, alongY, nx * mesh.pairs(), alongZ, 1);
        influence = new float[waves];
        spectrum = new float[2 * waves];
        first = new float[2 * mesh.pairs() * Math.max(waves, slabPoints)];
        second = new float[first.length];
    }

    public long bytes() {
        return (long) Float.BYTES * (3L * waves + 6L * first.length) + planes.bytes();
    }

    /** Turns what all processes have spread into the fields that give forces. A collective. */
    public void solve() {
        if (planes.follow()) {
            toWaves.reroute();
            toPoints.reroute();
        }
        planes.collect(first);
        fourier.pass(1, first, second, slabPoints);
        fourier.pass(0, second, first, slabPoints);
        toWaves.run(first);
        fourier.pass(2, first, spectrum, waves);
        if (!Arrays.equals(inverse, 0, 6, frame, Frame.INVERSE, Frame.INVERSE + 6)) {
            System.arraycopy(frame, Frame.INVERSE, inverse, 0, 6);
            crew.share(lines, this::weigh);
        }
        show(ENERGY);
    }

    /** Gives the sheets the fields of the last solution. If that is one, it may be its like for a component of the virial. */
    void show(int component) {
        crew.share(lines, (_, from, to) -> multiply(component, from, to));
        fourier.pass(2, first, second, mesh.pairs() * waves);
        toPoints.run(second);
        fourier.pass(1, second, first, mesh.pairs() * slabPoints);
        fourier.pass(0, first, second, mesh.pairs() * slabPoints);
        planes.deal(second);
    }

    /** Sums the energy and the virial of the last solution. A collective. */
    public void measure() {
        Arrays.fill(totals, 0);
        float[] ofLine = new float[totals.length];
        for (int line = 0; line < lines; line++) {
            WavesMixed.open(0, ofLine, 1);
            int a = periods(line % nx, nx), b = periods(firstY + line / nx, ny);
            for (int z = 0, wave = line * nz; z < nz; z++, wave++) {
                float power = spectrum[wave] * spectrum[wave] + spectrum[waves + wave] * spectrum[waves + wave];
                float energy = 0.5f * power * influence[wave];
                WavesMixed.book(energy, a, b, periods(z, nz), 0, ofLine, frame, constants, 1, ArithmeticMixed.JAVA);
            }
            for (int index = 0; index < totals.length; index++) {
                totals[index] += ofLine[index];
            }
        }
        peers.sum(totals, totals.length);
    }

    /** Books under an atom its own energy and an equal part of the waves', which makes the sums over atoms right. */
    @SuppressWarnings("cast") // Needless in double precision.
    public void book(float charge, int account, float[] forces, int stride) {
        for (int index = 0; index < totals.length; index++) {
            double own = index == 0 ? WavesMixed.own(charge, frame, constants) : 0;
            forces[account + index * stride] = (float) (own + share(index));
        }
    }

    /** An atom's equal part of the waves' energy (0), or of a component of their virial. */
    public double share(int index) {
        return totals[index] / mesh.atoms();
    }

    private void weigh(int part, int from, int to) {
        for (int line = from; line < to; line++) {
            for (int z = 0; z < nz; z++) {
                influence[line * nz + z] = MeshMixed.influence(
                        line % nx, firstY + line / nx, z, nx, ny, nz, table, frame, constants, ArithmeticMixed.JAVA);
            }
        }
    }

    /** Writes the conjugate spectra of the fields, with z the slowest index. */
    private void multiply(int component, int from, int to) {
        for (int line = from; line < to; line++) {
            int a = periods(line % nx, nx), b = periods(firstY + line / nx, ny);
            for (int z = 0, wave = line * nz, at = line; z < nz; z++, wave++, at += lines) {
                float real = influence[wave] * spectrum[wave], imaginary = influence[wave] * spectrum[waves + wave];
                if (mesh.interpolatesPotential()) {
                    float factor = component == ENERGY
                            ? 1
                            : WavesMixed.virial(
                                    component, a, b, periods(z, nz), frame, constants, ArithmeticMixed.JAVA);
                    first[at] = factor * real;
                    first[waves + at] = -factor * imaginary;
                } else {
                    PoissonMixed.differentiate(
                            a,
                            b,
                            periods(z, nz),
                            WavesMixed.TURN * real,
                            WavesMixed.TURN * imaginary,
                            first,
                            at,
                            waves);
                }
            }
        }
    }
}
