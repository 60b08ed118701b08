package org.whirlmd.distributed;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.whirlmd.distributed.comm.Communicator;
import org.whirlmd.distributed.comm.Reduction;
import org.whirlmd.engine.BrickSide;
import org.whirlmd.engine.Processes;
import org.whirlmd.engine.Stepper;
import org.whirlmd.execution.Balance;
import org.whirlmd.execution.Decomposition;
import org.whirlmd.execution.Partition;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Deal;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.Vec3;

/** The processes of one simulation, and how they divide its box. At first there is only this one. */
public final class Domains implements Processes, Deal.Dealer {
    private @Nullable Communicator world;
    private Decomposition settings = Decomposition.AUTOMATIC;
    private Optional<Balance> lastBalance = Optional.empty();

    public Domains() {}

    public Optional<Communicator> communicator() {
        return Optional.ofNullable(world);
    }

    public void setCommunicator(Communicator value) {
        world = value;
    }

    @Override
    public int count() {
        return world == null ? 1 : world.size();
    }

    @Override
    public int localRank() {
        return world == null ? 0 : world.localRank();
    }

    @Override
    public boolean any(boolean holds) {
        return world == null ? holds : world.allReduce(holds ? 1L : 0L, Reduction.MAX) > 0;
    }

    @Override
    public Stepper share(BrickSide side) {
        return world == null || world.size() == 1 ? side : new DomainStepper(side, this, world);
    }

    /** The processes among which the model's atoms are divided. */
    public Ranks ranks() {
        return world == null || world.size() == 1 ? Ranks.ALONE : world.ranks();
    }

    @Override
    public Deal deal(Box box, Atoms atoms, double reach) {
        return Dealing.deal(bricks(box), box, atoms, reach);
    }

    /** With the planes where balancing has left them. */
    public Decomposition settings() {
        return settings;
    }

    public void setSettings(Decomposition value) {
        settings = value;
        lastBalance = Optional.empty();
    }

    public Optional<Balance> lastBalance() {
        return lastBalance;
    }

    /** The partition of a single process. */
    public Partition whole(Box box, int atoms) {
        Bricks bricks = bricks(box);
        return new Partition(bricks.grid(), bricks.cuts(), List.of((long) atoms));
    }

    /** A collective. */
    public Partition partition(Box box, Atoms atoms) {
        Bricks bricks = bricks(box);
        return world == null ? whole(box, atoms.count()) : Balancer.survey(bricks, places(bricks, box, atoms), world);
    }

    /** Shifts the planes along some axes if the imbalance exceeds a threshold. A collective. */
    public void balance(Box box, Atoms atoms, Set<Integer> axes, double threshold) {
        Bricks bricks = bricks(box);
        if (world != null) {
            shift(bricks, places(bricks, box, atoms), axes, threshold, world);
        }
    }

    /** Returns whether planes have moved, in which case later runs start from them. A collective. */
    boolean shift(Bricks bricks, Places places, Set<Integer> axes, double threshold, Communicator processes) {
        List<List<Double>> before = bricks.cuts();
        Balance outcome = Balancer.shift(bricks, places, axes, threshold, processes);
        lastBalance = Optional.of(lastBalance
                .filter(_ -> outcome.bisections() == 0)
                .map(last -> new Balance(outcome.partition(), last.bisections(), last.imbalanceBefore()))
                .orElse(outcome));
        boolean moved = !bricks.cuts().equals(before);
        if (moved) {
            keep(bricks);
        }
        return moved;
    }

    Bricks bricks(Box box) {
        return new Bricks(settings, box, count());
    }

    private void keep(Bricks bricks) {
        settings = new Decomposition(bricks.grid(), bricks.cuts(), settings.ghostCutoff(), settings.balancing());
    }

    private static Places places(Bricks bricks, Box box, Atoms atoms) {
        Places places = new Places();
        places.resize(atoms.count());
        for (int index = 0; index < places.count(); index++) {
            Vec3 fractions = box.fractions(Vec3.at(atoms.positions(), index));
            for (int axis = 0; axis < 3; axis++) {
                places.along(axis)[index] = bricks.wrap(axis, fractions.get(axis));
            }
        }
        return places;
    }
}
