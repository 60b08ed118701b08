package org.whirlmd.force.kspace;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Deal;
import org.whirlmd.model.Shares;
import org.whirlmd.model.Transfer;
import org.whirlmd.model.Vec3;
import org.whirlmd.neighbor.Deformation;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Traders;

/** Each atom's share of a mesh's energy and virial: half its charge times one of seven fields, in double precision. */
final class MeshShares {
    /** Fixed, so that the shares do not depend on the machine. */
    private static final int PARTS = 4;

    private MeshShares() {}

    /** Each process works on the atoms in its part of space, which touch only a patch of the mesh. A collective. */
    static void apportion(ParticleMesh mesh, Box box, Atoms atoms, Deal.Dealer dealer, Shares shares) {
        double[] frame = frame(box), constants = mesh.splitting().constants();
        double half = 0.5 * WavesDouble.scale(frame, constants);
        int[] owners = dealer.deal(box, atoms, 0).owners();
        Transfer transfer = new Transfer(atoms.ranks(), owners.length, atom -> owners[atom]);
        double[] positions = transfer.send(atoms.positions(), 3),
                charges = transfer.send(Arrays.copyOf(atoms.charges(), owners.length), 1);
        int count = charges.length;

        Crew crew = new Crew(PARTS, work -> IntStream.range(0, PARTS).parallel().forEach(work));
        ParticleMesh single = new ParticleMesh(mesh.splitting(), mesh.size(), mesh.order(), true, mesh.atoms());
        MeshLoopsDouble loops = new MeshLoopsDouble();
        StencilsDouble stencils = new StencilsDouble(single, MeshDouble.table(single), count, crew, loops);
        SharedPoissonDouble poisson =
                new SharedPoissonDouble(single, stencils, frame, constants, crew, loops, Traders.of(atoms.ranks()));
        if (atoms.ranks().isAlone()) {
            stencils.cover(Patch.whole(mesh.size()));
        }
        double unit = mesh.splitting().unit();
        do {
            crew.share(count, (part, from, to) -> {
                for (int atom = from; atom < to; atom++) {
                    Vec3 fractions = box.fractions(Vec3.at(positions, atom));
                    stencils.hand(part)
                            .place(
                                    atom,
                                    charges[atom] / unit,
                                    WavesDouble.wrapped(0, fractions.x(), constants),
                                    WavesDouble.wrapped(1, fractions.y(), constants),
                                    WavesDouble.wrapped(2, fractions.z(), constants));
                }
                stencils.hand(part).spread(from, to);
            });
        } while (stencils.refit(count));

        poisson.solve();
        double[] energies = new double[count], virials = new double[6 * count];
        crew.share(count, (part, from, to) -> {
            for (int atom = from; atom < to; atom++) {
                energies[atom] = half * stencils.hand(part).sample(atom)
                        + WavesDouble.own(stencils.charge(atom), frame, constants);
            }
        });
        IntStream.range(0, 6).forEach(component -> {
            poisson.show(component);
            crew.share(count, (part, from, to) -> {
                for (int atom = from; atom < to; atom++) {
                    virials[6 * atom + component] = half * stencils.hand(part).sample(atom);
                }
            });
        });
        shares.energies().put(Contribution.KSPACE, transfer.reply(energies, 1));
        shares.virials().put(Contribution.KSPACE, transfer.reply(virials, 6));
    }

    static void addSlab(Splitting splitting, Box box, Atoms atoms, Shares shares) {
        double[] frame = frame(box), constants = splitting.constants(), moments = new double[2];
        double unit = splitting.unit();
        double[] energies = Objects.requireNonNull(shares.energies().get(Contribution.KSPACE)),
                charges = atoms.charges();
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
