package org.whirlmd.host;

import org.whirlmd.engine.Setup;
import org.whirlmd.force.kspace.ParticleMesh;
import org.whirlmd.force.kspace.SharedPoissonMixed;
import org.whirlmd.neighbor.Peers;

/** A {@link ParticleMesh} on the hosts of several processes. */
final class HostSharedMeshMixed extends HostLongRangeMixed {
    private final SharedPoissonMixed poisson;

    HostSharedMeshMixed(ParticleMesh mesh, Setup setup, HostStateMixed state, Team team, Peers peers) {
        super(mesh, setup, state, team);
        poisson = new SharedPoissonMixed(mesh, stride, state.frame, constants, crew, meshLoops(), peers);
    }

    @Override
    public void sorted() {
        poisson.sorted();
    }

    @Override
    public void add(boolean measured, long step) {
        spread(poisson.stencils);
        poisson.solve();
        gather(poisson.stencils);
        if (measured) {
            poisson.measure();
            crew.share(state.atoms.slots(), (_, from, to) -> {
                for (int slot = from; slot < to; slot++) {
                    poisson.book(charge(slot), column * stride + slot, state.forces, stride);
                }
            });
        }
    }

    @Override
    public long bytes() {
        return poisson.bytes();
    }
}
