package org.whirlmd.engine;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.whirlmd.neighbor.Deformation;
import org.whirlmd.neighbor.Peers;

/**
 * The hybrid back end in one process's brick, whose atoms and ghosts it splits as a single process does a whole job's.
 *
 * <p>All processes have the same share. They count the same steps, so they end their intervals together, and each one's
 * balancer hears the slowest times of all. So a device that several share is judged by the one that waited longest for
 * it, and whether to enter the reduction never depends on a clock.
 */
final class HybridBrick extends HybridStepper implements BrickSide {
    /** The device's slots of the exports, and then of the ghosts. */
    private int[] border = {};

    /** The share with which the atoms were last admitted. */
    private double share;

    private @Nullable Peers peers;

    HybridBrick(DeviceSide device, HostSide host) {
        super(device, host);
    }

    @Override
    public int ghostHops(Setup setup) {
        return (pacer.share(setup) == 0 ? sides.host : sides.device).ghostHops(setup);
    }

    @Override
    public boolean halvesPairs(Setup setup, Peers others) {
        wantsReload = false;
        return pacer.share(setup) == 0 && sides.host.halvesPairs(setup, others);
    }

    @Override
    public void admit(Setup setup, Cargo cargo, Peers others) {
        long start = System.nanoTime(), compiled = setup.ledger().compileNanos;
        peers = others;
        share = pacer.share(setup);
        sides.begin(setup, cargo.count(), share == 0);
        // With none of its atoms, a device would have no halo by which to find the host's.
        int kept = Math.max(1, (int) (share * cargo.count()));
        if (share == 0 || kept >= cargo.count()) {
            sides.alone(() -> sides.solo().admit(sides.setupOfSolo(), cargo, others));
        } else {
            border = border.length < cargo.borderLength() ? new int[cargo.borderLength() * 3 / 2] : border;
            Deformation.listed(setup.frame());
            sides.lendFrame();
            DeviceSide.Halos halos = sides.device.admitAndDivide(sides.setupOfSolo(), cargo, others, kept, border);
            sides.handOut(kept, halos, Optional.of(cargo.extent()), () -> {});
        }
        pacer.passed(0, System.nanoTime() - start - (setup.ledger().compileNanos - compiled));
    }

    @Override
    public void release(Cargo cargo) {
        long start = System.nanoTime();
        sides.lendFrame();
        sides.handBack();
        sides.solo().release(cargo);
        pacer.passed(0, System.nanoTime() - start);
    }

    /** Only a device that has all atoms, and will keep them, can leave them where they are. */
    @Override
    public boolean sift(Cargo cargo) {
        long start = System.nanoTime();
        sides.lendFrame();
        boolean sifted = share == 1 && pacer.share(sides.setup()) == 1 && sides.device.sift(cargo);
        pacer.passed(0, System.nanoTime() - start);
        return sifted;
    }

    @Override
    public boolean isSettled() {
        return sides.solo().isSettled();
    }

    @Override
    public void exchange(Parcel in, Agenda agenda, Parcel out) {
        if (sides.sharesAtoms()) {
            sides.performTogether(
                    agenda,
                    agenda.size(),
                    (halo, stages, nextHalo) -> {
                        // The halo has old positions for the ghosts in it, so it must come first.
                        sides.device.swap(halo, sides.noStages, sides.nothing);
                        sides.device.exchange(in, stages, out);
                        sides.device.swap(sides.nothing, sides.noStages, nextHalo);
                    },
                    () -> sides.host.unpackGhosts(in, border));
            sides.host.packExports(out, border);
        } else if (sides.shared() && agenda.stage(0).computesForces()) {
            sides.alone(() -> sides.device.exchange(in, sides.noStages, sides.nothing));
            sides.sharePairs(agenda);
            sides.alone(() -> sides.device.exchange(sides.nothing, agenda, out));
        } else {
            sides.alone(() -> sides.solo().exchange(in, agenda, out));
        }
    }

    @Override
    public void exchange(Arrival in, Agenda agenda, Parcel out) {
        long start = System.nanoTime();
        boolean moves = agenda.stage(agenda.size() - 1).moves();
        if (sides.onHost()) {
            sides.host.exchange(in, agenda, out);
        } else {
            // The vote writes to the frame, so it must be in before the device gets its copy.
            BrickSide.super.exchange(in, agenda, out);
        }
        boolean stepped = moves && agenda.size() == 0;
        pacer.passed(stepped ? 1 : 0, System.nanoTime() - start);
        // No other message is open now, and a stall after a move loses no forces.
        if (stepped && pacer.isDue(share > 0 && share < 1, false)) {
            pacer.hear(sides.setup(), Objects.requireNonNull(peers)::max);
            wantsReload = (share == 0) != (pacer.share(sides.setup()) == 0);
        }
    }

    @Override
    public boolean sendsPositions() {
        return sides.solo().sendsPositions();
    }

    @Override
    public void readTables(int[] entries) {
        sides.solo().readTables(entries);
    }

    @Override
    public void writeTables(int[] entries) {
        sides.solo().writeTables(entries);
    }

    @Override
    public boolean stale() {
        return sides.stale() || share != pacer.share(sides.setup());
    }
}
