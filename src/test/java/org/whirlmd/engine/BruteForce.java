package org.whirlmd.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.commons.math3.special.Erf;
import org.whirlmd.force.LennardJonesTable;
import org.whirlmd.force.ScreenedCoulomb;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Tensor;
import org.whirlmd.model.Vec3;
import org.whirlmd.neighbor.Omissions;

/** The judge: every atom against every image of every atom, in the textbook's terms. */
public record BruteForce(List<Vec3> forces, List<Double> energies, List<Tensor> virials) {
    /** Atom j, or an image of it, at this separation from atom i. */
    public record Neighbor(int i, int j, Vec3 separation) {}

    public static BruteForce of(Job job) {
        Atoms atoms = job.atoms();
        LennardJonesTable table = (LennardJonesTable) job.pairs();
        List<Vec3> forces = new ArrayList<>(Collections.nCopies(atoms.count(), Vec3.ZERO));
        List<Double> energies = new ArrayList<>(Collections.nCopies(atoms.count(), 0.0));
        List<Tensor> virials = new ArrayList<>(Collections.nCopies(atoms.count(), Tensor.ZERO));
        for (Neighbor neighbor : neighbors(job.box(), atoms, job.pairs().cutoff())) {
            int i = neighbor.i();
            LennardJonesTable.Pair pair = table.pair(atoms.types()[i], atoms.types()[neighbor.j()]);
            Vec3 d = neighbor.separation();
            double r = d.norm();
            double energy = 0, push = 0;
            if (r < pair.cutoff() && pair.epsilon() != 0) {
                double attraction = Math.pow(pair.sigma() / r, 6);
                energy = pair.energy(r) - (table.shifted() ? pair.energy(pair.cutoff()) : 0);
                push = 24 * pair.epsilon() * (2 * attraction * attraction - attraction) / (r * r);
            }
            ScreenedCoulomb coulomb = table.coulomb().orElse(null);
            if (coulomb != null && r < coulomb.cutoff()) {
                double bare = coulomb.strength() * atoms.charges()[i] * atoms.charges()[neighbor.j()] / r,
                        x = coulomb.alpha() * r;
                energy += bare * Erf.erfc(x);
                push += bare * (Erf.erfc(x) + 2 * x / Math.sqrt(Math.PI) * Math.exp(-x * x)) / (r * r);
            }
            Omissions omissions = job.field().omissions();
            if (omissions.isEmpty() || Omissions.omits(omissions.table(), i, atoms.ids()[neighbor.j()], 1) == 0) {
                Vec3 f = d.times(push);
                Tensor virial = new Tensor(
                        d.x() * f.x(), d.y() * f.y(), d.z() * f.z(), d.x() * f.y(), d.x() * f.z(), d.y() * f.z());
                forces.set(i, forces.get(i).plus(f));
                energies.set(i, energies.get(i) + energy / 2);
                virials.set(i, virials.get(i).plus(virial.times(0.5)));
            }
        }
        return new BruteForce(forces, energies, virials);
    }

    public double energy() {
        return energies.stream().mapToDouble(Double::doubleValue).sum();
    }

    public Tensor virial() {
        return virials.stream().reduce(Tensor.ZERO, Tensor::plus);
    }

    /** All ordered pairs closer than the radius. */
    public static List<Neighbor> neighbors(Box box, Atoms atoms, double radius) {
        List<Vec3> shifts = List.of(Vec3.ZERO);
        for (int axis = 0; axis < box.dimension(); axis++) {
            int most = box.isPeriodic(axis) ? (int) (radius / box.width(axis) + 0.5) : 0;
            List<Vec3> wider = new ArrayList<>();
            for (int image = -most; image <= most; image++) {
                for (Vec3 shift : shifts) {
                    wider.add(shift.plus(box.edge(axis).times(image)));
                }
            }
            shifts = wider;
        }
        List<Neighbor> found = new ArrayList<>();
        for (int i = 0; i < atoms.count(); i++) {
            for (int j = 0; j < atoms.count(); j++) {
                Vec3 nearest = reduced(box, Vec3.at(atoms.positions(), i).minus(Vec3.at(atoms.positions(), j)));
                for (Vec3 shift : shifts) {
                    Vec3 separation = nearest.plus(shift);
                    if (separation.dot(separation) < radius * radius && (i != j || shift.norm() > 0)) {
                        found.add(new Neighbor(i, j, separation));
                    }
                }
            }
        }
        return found;
    }

    /** The image of a separation that is within half an edge of zero along each periodic axis. */
    static Vec3 reduced(Box box, Vec3 separation) {
        Vec3 fractions = box.fractions(box.lo().plus(separation));
        return separation.minus(box.span(new Vec3(
                box.isPeriodic(0) ? Math.rint(fractions.x()) : 0,
                box.isPeriodic(1) ? Math.rint(fractions.y()) : 0,
                box.isPeriodic(2) ? Math.rint(fractions.z()) : 0)));
    }
}
