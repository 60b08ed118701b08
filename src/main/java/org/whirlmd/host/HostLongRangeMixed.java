package org.whirlmd.host;

import org.whirlmd.engine.Setup;
import org.whirlmd.force.kspace.Crew;
import org.whirlmd.force.kspace.EwaldSum;
import org.whirlmd.force.kspace.LongRange;
import org.whirlmd.force.kspace.MeshLoopsMixed;
import org.whirlmd.force.kspace.ParticleMesh;
import org.whirlmd.force.kspace.SlabCorrection;
import org.whirlmd.force.kspace.StencilsMixed;
import org.whirlmd.force.kspace.WavesMixed;
import org.whirlmd.model.Contribution;

/** What the long-range addends share on the host: where the charges are, and the threads. */
abstract class HostLongRangeMixed implements HostAddend {
    final HostStateMixed state;
    final Crew crew;
    final double[] constants;
    final int stride, column;

    private final double perUnit;

    HostLongRangeMixed(LongRange addend, Setup setup, HostStateMixed state, Team team) {
        this.state = state;
        crew = new Crew(team.parts(), team::run);
        constants = addend.splitting().constants();
        stride = state.atoms.stride;
        column = setup.column(Contribution.KSPACE);
        perUnit = 1 / addend.splitting().unit();
    }

    static HostAddend open(LongRange addend, Setup setup, HostStateMixed state, Team team) {
        return switch (addend) {
            case ParticleMesh mesh ->
                state.brick == null
                        ? new HostMeshMixed(mesh, setup, state, team)
                        : new HostSharedMeshMixed(mesh, setup, state, team, state.brick.peers);
            case EwaldSum sum -> new HostEwaldMixed(sum, setup, state, team);
            case SlabCorrection slab -> new HostSlabMixed(slab, setup, state, team);
        };
    }

    static MeshLoopsMixed meshLoops() {
        return HostStepperMixed.HAS_VECTOR_API ? MeshVectorsMixed.create() : new MeshLoopsMixed();
    }

    final void spread(StencilsMixed stencils) {
        crew.share(state.atoms.slots(), (part, from, to) -> {
            StencilsMixed.Hand hand = stencils.hand(part);
            for (int slot = from; slot < to; slot++) {
                hand.place(slot, charge(slot), wrapped(0, slot), wrapped(1, slot), wrapped(2, slot));
            }
            hand.spread(from, to);
        });
    }

    final void gather(StencilsMixed stencils) {
        crew.share(state.atoms.slots(), (part, from, to) -> {
            StencilsMixed.Hand hand = stencils.hand(part);
            for (int slot = from; slot < to; slot++) {
                hand.push(slot, state.forces, state.frame, constants, stride);
            }
        });
    }

    /** Adds to sums over this process's atoms those of any others. */
    final void join(double[] sums) {
        if (state.brick != null) {
            state.brick.peers.sum(sums, sums.length);
        }
    }

    /** In units of the largest; 0 in an empty slot, and for a ghost. */
    @SuppressWarnings("cast") // Needless in double precision.
    final float charge(int slot) {
        if (state.hasHalo && !state.atoms.owns(slot)) {
            return 0;
        }
        return state.clustered
                ? (float) (perUnit * state.charges[slot])
                : WavesMixed.charge(slot, state.sites, state.grid);
    }

    final double fraction(int axis, int slot) {
        return WavesMixed.fraction(
                axis, slot, state.sites, 0, state.atoms.anchors, state.frame, state.grid, stride, state.features);
    }

    final double wrapped(int axis, int slot) {
        return WavesMixed.wrapped(axis, fraction(axis, slot), constants);
    }
}
