package org.whirlmd.host;

import java.util.function.IntConsumer;
import org.whirlmd.engine.Level;
import org.whirlmd.engine.Setup;
import org.whirlmd.force.FourSites;
import org.whirlmd.force.FourSitesMixed;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.SortedAtoms;

/** {@link FourSites} on the host, with lists of its own. */
final class HostFourSitesMixed implements HostAddend {
    private final HostStateMixed state, charges;
    private final SortedAtoms atoms;
    private final Team team;
    private final PairPath pairs;
    private final HostAddend[] addends;
    private final int[] partners;
    private final float[] parameters, held;
    private final @Fixed int[] homes;

    // The phases are made once, so that a step allocates nothing, and take their arguments from the fields below.
    private final IntConsumer build, place = this::place, collect = this::collect, spread = this::spread;

    private Level level = Level.NONE;
    private long step;

    HostFourSitesMixed(FourSites water, Setup setup, HostStateMixed state, Team team) {
        this.state = state;
        this.team = team;
        atoms = state.atoms;
        charges = new HostStateMixed(state, water.pairs());
        pairs = state.clustered ? new ClusterPathMixed(charges, team) : new RowPathMixed(charges, team, setup);
        build = pairs::build;
        addends = water.addends().stream()
                .map(addend -> HostAddendsMixed.open(addend, setup, state, team))
                .toArray(HostAddend[]::new);
        partners = water.sites().partners();
        parameters = FourSitesMixed.parameters(water.sites());
        held = new float[3 * atoms.stride];
        homes = new @Fixed int[3 * atoms.stride];
    }

    @Override
    public void sorted() {
        do {
            team.run(build);
        } while (pairs.growIfNeeded());
        for (HostAddend addend : addends) {
            addend.sorted();
        }
    }

    @Override
    public void add(boolean measured, long stepNumber) {
        level = measured ? Level.PER_ATOM : Level.NONE;
        step = stepNumber;
        team.run(place);
        pairs.compute(level);
        team.run(collect);
        for (HostAddend addend : addends) {
            addend.add(measured, step);
        }
        team.run(spread);
    }

    @Override
    public long bytes() {
        long bytes = pairs.bytes() + (long) Float.BYTES * (charges.forces.length + held.length + homes.length);
        for (HostAddend addend : addends) {
            bytes += addend.bytes();
        }
        return bytes;
    }

    private void place(int part) {
        for (int slot = team.begin(part, atoms.slots()), end = team.begin(part + 1, atoms.slots());
                slot < end;
                slot++) {
            if (atoms.holds(slot)) {
                FourSitesMixed.place(
                        slot,
                        state.sites,
                        0,
                        atoms.anchors,
                        atoms.tags(),
                        state.frame,
                        state.grid,
                        partners,
                        parameters,
                        homes,
                        held,
                        state.forces,
                        atoms.stride,
                        state.features,
                        step);
            }
        }
    }

    private void collect(int part) {
        pairs.collect(part, level);
    }

    private void spread(int part) {
        int features = state.features | (level == Level.NONE ? 0 : Frame.MEASURED);
        for (int slot = team.begin(part, atoms.slots()), end = team.begin(part + 1, atoms.slots());
                slot < end;
                slot++) {
            if (atoms.holds(slot)) {
                FourSitesMixed.spread(
                        slot,
                        state.sites,
                        0,
                        atoms.tags(),
                        partners,
                        parameters,
                        homes,
                        held,
                        charges.forces,
                        state.forces,
                        atoms.stride,
                        0,
                        features);
            }
        }
    }
}
