package org.whirlmd.device;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.whirlmd.dynamics.program.Stage;
import org.whirlmd.engine.Agenda;
import org.whirlmd.engine.Arrival;
import org.whirlmd.engine.Cargo;
import org.whirlmd.engine.Ledger;
import org.whirlmd.engine.Parcel;
import org.whirlmd.execution.Phase;
import org.whirlmd.neighbor.Peers;

/** Runs what precedes a brick's forces: its {@link Meeting}, and the pairs of its {@link Interior}. */
final class BrickLegsMixed implements AutoCloseable {
    private final Errand errand = new Errand();
    private final Agenda ahead = new Agenda(1);

    private @Nullable Peers peers;

    void admitted(DeviceRunMixed run, Cargo cargo, Peers others) {
        peers = others;
        run.plan.meeting.ifPresent(meeting -> meeting.admitted(cargo, others));
    }

    /** If an agenda begins with forces that sum over the atoms of all processes, gives them those sums. A collective. */
    void meet(DeviceRunMixed run, Agenda agenda) {
        if (run.plan.meeting.isPresent() && agenda.size() > 0 && agenda.stage(0).computesForces()) {
            offer(run, agenda);
            hold(run, agenda);
            accept(run);
        }
    }

    /** Whether an agenda begins with forces that have something to {@link #overlap}. No clock decides, so runs repeat. */
    static boolean overlaps(DeviceRunMixed run, Arrival in, Agenda agenda) {
        return !run.plan.interior.slots().isEmpty()
                && agenda.size() > 0
                && run.plan.interior.slots().getFirst().computes(agenda.stage(0))
                && (run.plan.meeting.isPresent() || (in.parcel().span().count() > 0 && !run.mirror.hostIsAhead()));
    }

    /** Waits, meets and exchanges, but computes the interior's pairs during the first two. */
    void overlap(DeviceRunMixed run, Arrival in, Agenda agenda, Parcel out) {
        Ledger ledger = run.setup.ledger();
        offer(run, agenda);
        run.steering.deal(run.plan.interior.slots(), agenda, 1, true);
        run.steering.issue(Steering.Prelude.NONE);
        run.buffers.control.set(Control.PART, Interior.INSIDE);
        long start = System.nanoTime(), booked = ledger.nanos(Phase.MESSAGES);
        boolean goesOn = errand.during(
                () -> {
                    boolean agreed = in.await();
                    if (agreed) {
                        hold(run, agenda);
                    }
                    return agreed;
                },
                () -> run.launch(run.plan.interior));
        ledger.add(Phase.DEVICE_STEPS, System.nanoTime() - start - (ledger.nanos(Phase.MESSAGES) - booked));
        run.buffers.control.set(Control.PART, Interior.RIM);
        if (goesOn) {
            accept(run);
            run.exchange(in.parcel(), agenda, out, false);
        }
        run.buffers.control.set(Control.PART, 0);
    }

    @Override
    public void close() {
        errand.close();
    }

    private void offer(DeviceRunMixed run, Agenda agenda) {
        if (run.plan.meeting.isPresent()) {
            run.setup.ledger().add(Phase.DEVICE_STEPS, run.run(run.plan.offering, ahead.copy(agenda, 1), 1));
        }
    }

    private void hold(DeviceRunMixed run, Agenda agenda) {
        long start = System.nanoTime();
        boolean measured = agenda.stage(0).kind() == Stage.Kind.MEASURED_FORCES;
        run.plan.meeting.ifPresent(meeting -> meeting.hold(Objects.requireNonNull(peers), measured));
        run.setup.ledger().charge(Phase.MESSAGES, start);
    }

    private void accept(DeviceRunMixed run) {
        if (run.plan.meeting.isPresent()) {
            run.setup.ledger().add(Phase.TRANSFER, run.run(run.plan.accepting, ahead, 0));
        }
    }
}
