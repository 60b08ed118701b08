package org.whirlmd.host;

import org.whirlmd.engine.Setup;
import org.whirlmd.force.ArithmeticMixed;
import org.whirlmd.force.kspace.Counts;
import org.whirlmd.force.kspace.MeshMixed;
import org.whirlmd.force.kspace.ParticleMesh;
import org.whirlmd.force.kspace.PoissonMixed;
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
        poisson = new PoissonMixed(mesh, stride, state.frame, constants, crew, meshLoops());
    }

    @Override
    public void add(boolean measured, long step) {
        spread(poisson.stencils);
        poisson.solve();
        gather(poisson.stencils);
        if (measured) {
            crew.share(atoms, (_, from, to) -> book(from, to));
        }
    }

    @Override
    public long bytes() {
        return poisson.bytes();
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
