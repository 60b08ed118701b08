package org.whirlmd.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.whirlmd.engine.BruteForce.Neighbor;
import org.whirlmd.engine.Materials.Material;
import org.whirlmd.engine.Materials.Near;
import org.whirlmd.force.Curve;
import org.whirlmd.force.Interactions;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Tensor;
import org.whirlmd.model.Vec3;

/**
 * The judge of any potential. It knows only energies: forces are their negative gradient, and the virial their negative
 * derivative by strain, both from central differences in each separation.
 */
final class Gradients {
    private static final double STEP = 2e-6;

    final Vec3[] forces;
    double energy;
    Tensor virial = Tensor.ZERO;

    Gradients(Material material, Box box, Atoms atoms) {
        forces = new Vec3[atoms.count()];
        Arrays.fill(forces, Vec3.ZERO);
        int[] types = atoms.types();
        List<Neighbor> all =
                BruteForce.neighbors(box, atoms, 1.1 * material.interactions().cutoff());
        for (Interactions potential : material.pairs()) {
            for (Neighbor pair : all) {
                Curve curve = potential.curve(types[pair.i()], types[pair.j()]);
                double r = pair.separation().norm();
                if (r < curve.cutoff()) {
                    energy += curve.inside(r).value() / 2;
                    double slope = (curve.inside(r + STEP).value()
                                    - curve.inside(r - STEP).value())
                            / (2 * STEP);
                    add(pair, pair.separation().times(slope / r / 2));
                }
            }
        }
        Map<Integer, List<Neighbor>> byAtom = all.stream().collect(Collectors.groupingBy(Neighbor::i));
        material.sitesByReach().forEach((reach, site) -> {
            for (int atom = 0; atom < atoms.count(); atom++) {
                List<Neighbor> pairs = byAtom.getOrDefault(atom, List.of()).stream()
                        .filter(pair -> pair.separation().norm() < reach)
                        .toList();
                List<Near> near = new ArrayList<>(pairs.stream()
                        .map(pair -> new Near(types[pair.j()], pair.separation()))
                        .toList());
                int type = types[atom];
                energy += site.of(type, near);
                for (int index = 0; index < near.size(); index++) {
                    add(pairs.get(index), gradient(near, index, () -> site.of(type, near)));
                }
            }
        });
    }

    private static Vec3 gradient(List<Near> near, int index, Supplier<Double> energy) {
        Near kept = near.get(index);
        double[] slopes = new double[3];
        for (int axis = 0; axis < 3; axis++) {
            for (int sign : List.of(-1, 1)) {
                near.set(index, new Near(kept.type(), kept.separation().plus(Vec3.ZERO.with(axis, sign * STEP))));
                slopes[axis] += sign * energy.get() / (2 * STEP);
            }
        }
        near.set(index, kept);
        return Vec3.at(slopes, 0);
    }

    private void add(Neighbor pair, Vec3 gradient) {
        Vec3 d = pair.separation(), f = gradient.times(-1);
        forces[pair.i()] = forces[pair.i()].plus(f);
        forces[pair.j()] = forces[pair.j()].plus(gradient);
        virial = virial.plus(
                new Tensor(d.x() * f.x(), d.y() * f.y(), d.z() * f.z(), d.x() * f.y(), d.x() * f.z(), d.y() * f.z()));
    }
}
