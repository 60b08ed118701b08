package org.whirlmd.script;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.special.Erf;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Vec3;

/** The textbook Ewald sum, converged to 1e-9, as the judge of the solvers. It knows nothing of their settings. */
final class PlainEwald {
    /** Both sums end where their Gaussian is exp(-DEPTH^2). */
    private static final double DEPTH = 4.6;

    final double[] forces, energies;
    private final Box box;

    private final Vec3[] positions;
    private final double[] charges;
    private final double alpha, strength;

    /** With a slab factor above 1 it stretches the period along z, and takes out the energy of the dipoles. */
    PlainEwald(AtomSystem system, double slab) {
        Box given = system.box();
        box = Box.periodic(given.lo(), given.hi().with(2, given.lo().z() + slab * given.length(2)))
                .withTilt(given.tilt().x(), given.tilt().y(), given.tilt().z());
        Atoms atoms = system.atoms();
        positions = atoms.indices()
                .mapToObj(atom -> Vec3.at(atoms.positions(), atom))
                .toArray(Vec3[]::new);
        charges = Arrays.copyOf(atoms.charges(), atoms.count());
        strength = system.units().coulomb() / system.dielectric();
        alpha = 2.02 * DEPTH / Math.min(box.width(0), Math.min(box.width(1), box.width(2)));
        forces = new double[3 * charges.length];
        energies = new double[charges.length];
        addPairs(slab > 1);
        addWaves();
    }

    double energy() {
        return Arrays.stream(energies).sum();
    }

    /** The root mean square, over atoms, of the length of the difference from these forces. */
    double error(double[] others) {
        return Math.sqrt(IntStream.range(0, forces.length)
                        .mapToDouble(at -> Math.pow(forces[at] - others[at], 2))
                        .sum()
                / charges.length);
    }

    private void addPairs(boolean slab) {
        double volume = box.volume(), gauss = 2 * alpha / Math.sqrt(Math.PI);
        for (int i = 0; i < charges.length; i++) {
            for (int j = 0; j < charges.length; j++) {
                Vec3 apart = positions[i].minus(positions[j]), turns = box.fractions(apart.plus(box.lo()));
                Vec3 nearest = apart.minus(
                        box.span(new Vec3(Math.rint(turns.x()), Math.rint(turns.y()), Math.rint(turns.z()))));
                double r = nearest.norm(), potential = -Math.PI / (alpha * alpha * volume) - (i == j ? gauss : 0);
                Vec3 field = Vec3.ZERO;
                if (i != j && alpha * r < DEPTH) {
                    double screened = Erf.erfc(alpha * r) / r;
                    potential += screened;
                    field = nearest.times((screened + gauss * Math.exp(-alpha * alpha * r * r)) / (r * r));
                }
                if (slab) {
                    potential -= 2 * Math.PI / volume * (apart.z() * apart.z() + Math.pow(box.length(2), 2) / 6);
                    field = field.plus(new Vec3(0, 0, 4 * Math.PI / volume * apart.z()));
                }
                add(i, charges[j] * potential, field.times(charges[j]));
            }
        }
    }

    private void addWaves() {
        double longest = 2 * alpha * DEPTH, turn = 2 * Math.PI / box.volume();
        int[] most = IntStream.range(0, 3)
                .map(axis -> (int) (longest * box.edge(axis).norm() / (2 * Math.PI)))
                .toArray();
        Vec3[] basis = IntStream.range(0, 3)
                .mapToObj(axis ->
                        box.edge((axis + 1) % 3).cross(box.edge((axis + 2) % 3)).times(turn))
                .toArray(Vec3[]::new);
        for (int a = 0; a <= most[0]; a++) {
            for (int b = -most[1]; b <= most[1]; b++) {
                for (int c = -most[2]; c <= most[2]; c++) {
                    Vec3 wave = basis[0].times(a).plus(basis[1].times(b)).plus(basis[2].times(c));
                    double length2 = wave.dot(wave);
                    if (length2 > 0 && length2 < longest * longest) {
                        addWave(wave, (a == 0 ? 2 : 4) * turn * Math.exp(-length2 / (4 * alpha * alpha)) / length2);
                    }
                }
            }
        }
    }

    private void addWave(Vec3 wave, double weight) {
        double[] cosines = new double[charges.length], sines = new double[charges.length];
        double real = 0, imaginary = 0;
        for (int atom = 0; atom < charges.length; atom++) {
            cosines[atom] = Math.cos(wave.dot(positions[atom]));
            sines[atom] = Math.sin(wave.dot(positions[atom]));
            real += weight * charges[atom] * cosines[atom];
            imaginary += weight * charges[atom] * sines[atom];
        }
        for (int atom = 0; atom < charges.length; atom++) {
            add(
                    atom,
                    real * cosines[atom] + imaginary * sines[atom],
                    wave.times(real * sines[atom] - imaginary * cosines[atom]));
        }
    }

    private void add(int atom, double potential, Vec3 field) {
        energies[atom] += 0.5 * strength * charges[atom] * potential;
        Vec3.at(forces, atom).plus(field.times(strength * charges[atom])).store(forces, atom);
    }
}
