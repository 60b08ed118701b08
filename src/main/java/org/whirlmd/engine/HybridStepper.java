package org.whirlmd.engine;

import java.util.Locale;
import java.util.Optional;
import org.whirlmd.dynamics.program.Stage;
import org.whirlmd.model.Shares;
import org.whirlmd.neighbor.Deformation;

/** The hybrid back end: runs a job on two {@link Sides}, and moves the split between them when the {@link Pacer} says so. */
sealed class HybridStepper implements Stepper permits HybridBrick {
    final Pacer pacer = new Pacer();
    final Sides sides;

    /** Set to go to or from the host alone, which is loaded in its own way. */
    boolean wantsReload;

    HybridStepper(DeviceSide device, HostSide host) {
        sides = new Sides(device, host, pacer);
    }

    @Override
    public void load(Setup setup) {
        long start = System.nanoTime(), compiled = setup.ledger().compileNanos;
        int atoms = setup.job().atoms().count();
        sides.begin(setup, atoms, wanted(setup, atoms) == 0);
        sides.solo().load(sides.setupOfSolo());
        // A reload that the balancer caused counts against its choice.
        pacer.passed(0, wantsReload ? System.nanoTime() - start - (setup.ledger().compileNanos - compiled) : 0);
        wantsReload = false;
    }

    @Override
    public void perform(Agenda agenda, int count) {
        int rest = agenda.size() - count;
        while (agenda.size() > rest && !stalled()) {
            long start = System.nanoTime(), moves = agenda.moves();
            // Forces stay with the side that computed them, so atoms change sides only just before new ones.
            if (agenda.stage(0).computesForces() && !redivide()) {
                break;
            }
            if (sides.sharesAtoms()) {
                performTogether(agenda, agenda.size() - rest);
            } else if (sides.shared()) {
                sharePairs(agenda, agenda.size() - rest);
            } else {
                performAlone(agenda, agenda.size() - rest);
            }
            account((int) (agenda.moves() - moves), start);
        }
    }

    @Override
    public void evaluate(double[] positions, Agenda agenda) {
        long start = System.nanoTime();
        if (!redivide()) {
            return;
        }
        if (sides.shared()) {
            sides.evaluateTogether(positions, agenda);
        } else {
            sides.alone(() -> sides.solo().evaluate(positions, agenda));
        }
        account(agenda.size() == 0 ? 1 : 0, start);
    }

    @Override
    public void storeForces(double[] forces) {
        sides.solo().storeForces(forces);
        if (sides.shared()) {
            sides.host.storeForces(forces);
        }
    }

    @Override
    public void relist() {
        if (sides.shared()) {
            divide(sides.owned());
        } else {
            sides.solo().relist();
        }
    }

    @Override
    public boolean stalled() {
        return wantsReload || sides.stalled();
    }

    @Override
    public void store() {
        sides.solo().store();
        if (sides.sharesAtoms()) {
            sides.host.store();
        }
    }

    @Override
    public void storeShares(Shares shares) {
        sides.solo().storeShares(shares);
        if (sides.sharesAtoms()) {
            sides.host.storeShares(shares);
        }
    }

    @Override
    public String description() {
        String split =
                isDynamic() ? "dynamic split" : String.format(Locale.ROOT, "split %.4g", pacer.share(sides.setup()));
        return split
                + (sides.onHost() ? "" : ", " + sides.device.description())
                + (sides.onHost() || sides.shared() ? "; host, " + sides.host.description() : "");
    }

    @Override
    public int threads() {
        return sides.setup().execution().threads();
    }

    @Override
    public void close() {
        sides.close();
    }

    /** Rebuilds if the lists of a shared run are stale or the split has moved. Returns false after a stall. */
    private boolean redivide() {
        int wanted = wanted(sides.setup(), sides.atoms());
        if (wanted == sides.owned() && !(sides.shared() && sides.stale())) {
            return true;
        }
        if (wanted == 0 || sides.onHost()) {
            // The device's sort cannot follow atoms that have run on the host alone.
            wantsReload = true;
            return false;
        }
        return divide(wanted);
    }

    /** Sorts all atoms, gives the device the first so many, and builds both sides' lists. Returns false after a stall. */
    private boolean divide(int wanted) {
        DeviceSide device = sides.device;
        Deformation.listed(sides.setup().frame());
        sides.lendFrame();
        sides.handBack();
        DeviceSide.Halos halos = device.divide(wanted);
        if (device.stalled()) {
            return false;
        }
        if (wanted == sides.atoms()) {
            device.list();
        } else {
            sides.handOut(wanted, halos, Optional.empty(), device::list);
        }
        return !device.stalled();
    }

    private void performAlone(Agenda agenda, int most) {
        int steps = wanted(sides.setup(), sides.atoms()) != sides.owned() ? 1 : isDynamic() ? pacer.stepsLeft() : most;
        sides.alone(() -> sides.solo().perform(agenda, Math.min(most, agenda.stagesToMove(steps))));
    }

    /** Runs single numbers on the host; or else, on both sides, the stages up to the next at which they must meet. */
    private void performTogether(Agenda agenda, int most) {
        if (agenda.stage(0).kind() == Stage.Kind.GLOBAL) {
            sides.host.perform(agenda, 1);
            return;
        }
        int count =
                most > 1 && agenda.stage(0).computesForces() && agenda.stage(1).kind() == Stage.Kind.ATOMS ? 2 : 1;
        sides.performTogether(agenda, count, sides.device::swap, () -> {});
    }

    /** In a linked job, computes forces on both sides; or else runs the stages up to the next forces on the device. */
    private void sharePairs(Agenda agenda, int most) {
        int count = 0;
        while (count < most && !agenda.stage(count).computesForces()) {
            count++;
        }
        if (count == 0) {
            sides.sharePairs(agenda);
        } else {
            int stages = count;
            sides.alone(() -> sides.device.perform(agenda, stages));
        }
    }

    private void account(int steps, long start) {
        pacer.passed(steps, System.nanoTime() - start);
        if (steps > 0 && pacer.isDue(sides.shared(), sides.stale())) {
            pacer.hear(sides.setup(), _ -> {});
        }
    }

    private boolean isDynamic() {
        return sides.setup().execution().split().isEmpty();
    }

    private int wanted(Setup setup, int atoms) {
        // An evaluator's sides each total their own atoms, which bonds across the cut would spoil.
        return setup.linked() && setup.job().evaluates() ? atoms : (int) (pacer.share(setup) * atoms);
    }
}
