package org.whirlmd.force.kspace;

import java.util.Objects;
import java.util.stream.IntStream;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Shares;
import org.whirlmd.model.Vec3;
import org.whirlmd.neighbor.Deformation;
import org.whirlmd.neighbor.Frame;

/** Each atom's share of a mesh's energy and virial: half its charge times one of seven fields, in double precision. */
final class MeshShares {
    /** Fixed, so that the shares do not depend on the machine. */
    private static final int PARTS = 4;

    private MeshShares() {}

    static void apportion(ParticleMesh mesh, Box box, Atoms atoms, Shares shares) {
        double[] frame = frame(box), constants = mesh.splitting().constants();
        double unit = mesh.splitting().unit(), half = 0.5 * WavesDouble.scale(frame, constants);
        Crew crew = new Crew(PARTS, work -> IntStream.range(0, PARTS).parallel().forEach(work));
        ParticleMesh single = new ParticleMesh(mesh.splitting(), mesh.size(), mesh.order(), true, mesh.atoms());
        PoissonDouble poisson = new PoissonDouble(single, atoms.count(), frame, constants, crew, new MeshLoopsDouble());
        crew.share(atoms.count(), (part, from, to) -> {
            for (int atom = from; atom < to; atom++) {
                Vec3 fractions = box.fractions(Vec3.at(atoms.positions(), atom));
                poisson.stencils
                        .hand(part)
                        .spread(
                                atom,
                                atoms.charges()[atom] / unit,
                                WavesDouble.wrapped(0, fractions.x(), constants),
                                WavesDouble.wrapped(1, fractions.y(), constants),
                                WavesDouble.wrapped(2, fractions.z(), constants));
            }
        });
        poisson.solve(atoms.ranks()::sum);
        double[] energies = energies(shares),
                virials = Objects.requireNonNull(shares.virials().get(Contribution.KSPACE));
        crew.share(atoms.count(), (part, from, to) -> {
            for (int atom = from; atom < to; atom++) {
                energies[atom] = half * poisson.stencils.hand(part).sample(atom)
                        + WavesDouble.own(poisson.stencils.charge(atom), frame, constants);
            }
        });
        IntStream.range(0, 6).forEach(component -> {
            poisson.show(component);
            crew.share(atoms.count(), (part, from, to) -> {
                for (int atom = from; atom < to; atom++) {
                    virials[6 * atom + component] =
                            half * poisson.stencils.hand(part).sample(atom);
                }
            });
        });
    }

    static void addSlab(Splitting splitting, Box box, Atoms atoms, Shares shares) {
        double[] frame = frame(box), constants = splitting.constants(), moments = new double[2];
        double unit = splitting.unit();
        double[] energies = energies(shares), charges = atoms.charges();
        double[] heights = atoms.indices()
                .mapToDouble(
                        atom -> box.fractions(Vec3.at(atoms.positions(), atom)).z())
                .toArray();
        for (int atom = 0; atom < atoms.count(); atom++) {
            SlabDouble.count(0, charges[atom] / unit, heights[atom], moments);
        }
        atoms.ranks().sum(moments);
        for (int atom = 0; atom < atoms.count(); atom++) {
            energies[atom] +=
                    SlabDouble.energy(charges[atom] / unit, heights[atom], moments[0], moments[1], frame, constants);
        }
    }

    private static double[] energies(Shares shares) {
        return Objects.requireNonNull(shares.energies().get(Contribution.KSPACE));
    }

    /** A frame that knows only its box. */
    private static double[] frame(Box box) {
        double[] frame = new double[Frame.BY_TYPE];
        new Vec3(box.length(0), box.length(1), box.length(2)).store(frame, 0);
        box.tilt().store(frame, 1);
        System.arraycopy(frame, 0, frame, Frame.EDGES, 6);
        Deformation.follow(frame);
        return frame;
    }
}
