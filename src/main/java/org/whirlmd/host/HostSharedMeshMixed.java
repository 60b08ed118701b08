package org.whirlmd.host;

import org.whirlmd.engine.Setup;
import org.whirlmd.force.kspace.MeshMixed;
import org.whirlmd.force.kspace.ParticleMesh;
import org.whirlmd.force.kspace.SharedPoissonMixed;
import org.whirlmd.force.kspace.StencilsMixed;
import org.whirlmd.neighbor.Peers;

/** A {@link ParticleMesh} on the hosts of several processes. */
final class HostSharedMeshMixed extends HostLongRangeMixed {
    private final StencilsMixed stencils;
    private final SharedPoissonMixed poisson;

    HostSharedMeshMixed(ParticleMesh mesh, Setup setup, HostStateMixed state, Team team, Peers peers) {
        super(mesh, setup, state, team);
        stencils = new StencilsMixed(mesh, MeshMixed.table(mesh), stride, crew, meshLoops());
        poisson = new SharedPoissonMixed(mesh, stencils, state.frame, constants, crew, meshLoops(), peers);
    }

    @Override
    public void add(boolean measured, long step) {
        do {
            spread(stencils);
        } while (stencils.refit(state.atoms.slots()));
        poisson.solve();
        gather(stencils);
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
        return stencils.bytes() + poisson.bytes();
    }
}
