package org.whirlmd.host;

import org.whirlmd.engine.Setup;
import org.whirlmd.force.ArithmeticMixed;
import org.whirlmd.force.kspace.Counts;
import org.whirlmd.force.kspace.MeshLoopsMixed;
import org.whirlmd.force.kspace.MeshMixed;
import org.whirlmd.force.kspace.ParticleMesh;
import org.whirlmd.force.kspace.PoissonMixed;
import org.whirlmd.force.kspace.StencilsMixed;
import org.whirlmd.neighbor.LinksMixed;

/** A {@link ParticleMesh} on the host. */
final class HostMeshMixed extends HostLongRangeMixed {
    private final Counts size;
    private final int atoms;
    private final PoissonMixed poisson;

    HostMeshMixed(ParticleMesh mesh, Setup setup, HostStateMixed state, Team team) {
        super(mesh, setup, state, team);
        size = mesh.size();
        atoms = setup.job().atoms().count();
        MeshLoopsMixed loops = HostStepperMixed.HAS_VECTOR_API ? MeshVectorsMixed.create() : new MeshLoopsMixed();
        poisson = new PoissonMixed(mesh, stride, state.frame, constants, crew, loops);
    }

    @Override
    public void add(boolean measured, long step) {
        crew.share(state.atoms.slots(), this::spread);
        poisson.solve();
        crew.share(state.atoms.slots(), this::gather);
        if (measured) {
            crew.share(atoms, (_, from, to) -> book(from, to));
        }
    }

    @Override
    public long bytes() {
        return poisson.bytes();
    }

    private void spread(int part, int from, int to) {
        StencilsMixed.Hand hand = poisson.stencils.hand(part);
        for (int slot = from; slot < to; slot++) {
            hand.spread(slot, charge(slot), wrapped(0, slot), wrapped(1, slot), wrapped(2, slot));
        }
    }

    private void gather(int part, int from, int to) {
        StencilsMixed.Hand hand = poisson.stencils.hand(part);
        for (int slot = from; slot < to; slot++) {
            hand.push(slot, state.forces, state.frame, constants, stride);
        }
    }

    private void book(int from, int to) {
        for (int atom = from; atom < to; atom++) {
            int slot = LinksMixed.slotOf(atom, state.atoms.tags(), stride);
            MeshMixed.book(
                    atom,
                    atoms,
                    charge(slot),
                    column * stride + slot,
                    poisson.spectrum,
                    size.x(),
                    size.y(),
                    size.z(),
                    poisson.table,
                    state.forces,
                    state.frame,
                    constants,
                    stride,
                    ArithmeticMixed.JAVA);
        }
    }
}
