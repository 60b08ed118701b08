package org.whirlmd.force.kspace;

import static org.whirlmd.force.kspace.MeshMixed.periods;

import java.util.Arrays;
import java.util.function.IntConsumer;
import org.whirlmd.force.ArithmeticMixed;
import org.whirlmd.neighbor.Frame;

/**
 * Turns the charges on a mesh into its fields, on the host. The fields are real, so the forward transform of their
 * conjugate spectra serves as the inverse one, and one complex mesh carries two of them.
 */
public final class PoissonMixed {
    public final StencilsMixed stencils;
    public final float[] table, spectrum;

    private final ParticleMesh mesh;
    private final int nx, ny, nz, points;
    private final double[] frame, constants;
    private final Crew crew;
    private final FourierMixed fourier;
    private final float[] influence, in, out;
    /** The inverse of the box for which the influence function was computed. */
    private double[] inverse = new double[6];

    public PoissonMixed(
            ParticleMesh mesh, int slots, double[] frame, double[] constants, Crew crew, MeshLoopsMixed loops) {
        this.mesh = mesh;
        this.frame = frame;
        this.constants = constants;
        this.crew = crew;
        nx = mesh.size().x();
        ny = mesh.size().y();
        nz = mesh.size().z();
        points = mesh.points();
        table = MeshMixed.table(mesh);
        stencils = new StencilsMixed(mesh, table, slots, crew, loops);
        stencils.cover(Patch.whole(mesh.size()));
        fourier = new FourierMixed(mesh.size(), table, crew, loops);
        influence = new float[points];
        spectrum = new float[2 * points];
        in = new float[2 * mesh.pairs() * points];
        out = new float[in.length];
    }

    public long bytes() {
        return stencils.bytes() + (long) Float.BYTES * (3L * points + 2L * in.length);
    }

    /** Computes the spectrum of what has been spread, and from it the fields that give forces. */
    public void solve() {
        stencils.sum(in);
        fourier.transform(in, spectrum, 1);
        if (!Arrays.equals(inverse, 0, 6, frame, Frame.INVERSE, Frame.INVERSE + 6)) {
            inverse = Arrays.copyOfRange(frame, Frame.INVERSE, Frame.INVERSE + 6);
            forRows(this::weigh);
        }
        forRows(mesh.interpolatesPotential() ? this::conjugate : this::differentiate);
        fourier.transform(in, out, mesh.pairs());
        stencils.take(out);
    }

    /** Writes the conjugate spectrum of the potential. */
    private void conjugate(int row) {
        for (int wave = row * nx; wave < (row + 1) * nx; wave++) {
            in[wave] = influence[wave] * spectrum[wave];
            in[points + wave] = -influence[wave] * spectrum[points + wave];
        }
    }

    private void weigh(int row) {
        for (int x = 0; x < nx; x++) {
            influence[row * nx + x] = MeshMixed.influence(
                    x, row % ny, row / ny, nx, ny, nz, table, frame, constants, ArithmeticMixed.JAVA);
        }
    }

    /** The derivative by a fraction multiplies the conjugate spectrum by -2 pi i times the periods. */
    private void differentiate(int row) {
        float b = periods(row % ny, ny), c = periods(row / ny, nz);
        for (int x = 0, wave = row * nx; x < nx; x++, wave++) {
            float a = periods(x, nx), weight = WavesMixed.TURN * influence[wave];
            differentiate(a, b, c, weight * spectrum[wave], weight * spectrum[points + wave], in, wave, points);
        }
    }

    /** Writes one of so many waves of the two interleaved meshes, given its periods and 2 pi times its potential. */
    static void differentiate(
            float a, float b, float c, float real, float imaginary, float[] out, int wave, int waves) {
        out[2 * wave] = b * real - a * imaginary;
        out[2 * waves + 2 * wave] = -a * real - b * imaginary;
        out[2 * wave + 1] = -c * imaginary;
        out[2 * waves + 2 * wave + 1] = -c * real;
    }

    private void forRows(IntConsumer work) {
        crew.share(ny * nz, (_, from, to) -> {
            for (int row = from; row < to; row++) {
                work.accept(row);
            }
        });
    }
}
