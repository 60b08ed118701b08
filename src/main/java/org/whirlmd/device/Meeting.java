package org.whirlmd.device;

import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import org.whirlmd.device.Graphs.Graph;
import org.whirlmd.engine.Cargo;
import org.whirlmd.neighbor.Peers;

/**
 * The part of an addend that sums over the atoms of all processes. One graph ahead of the forces offers a brick's part,
 * the hosts meet, and another graph takes the result in.
 */
interface Meeting {
    /** Adds tasks that obey the order of a slot that computes forces, and their transfers. They read no ghost. */
    void addOffering(Graph graph, int slot);

    void addAccepting(Graph graph);

    /** Hears that the brick has other atoms. All processes do between the same two meetings. */
    default void admitted(Cargo cargo, Peers peers) {}

    /** A collective, between the two graphs. */
    void hold(Peers peers, boolean measured);

    /** The meetings of some addends as one, if they have any. */
    static Optional<Meeting> of(List<DeviceAddend> addends) {
        List<Meeting> all =
                addends.stream().flatMap(addend -> addend.meeting().stream()).toList();
        return all.isEmpty() ? Optional.empty() : Optional.of(new Several(all, (_, _) -> {}, (_, _) -> {}));
    }

    /** The same meeting, with further tasks around its offering. */
    default Meeting between(ObjIntConsumer<Graph> before, ObjIntConsumer<Graph> after) {
        return new Several(List.of(this), before, after);
    }

    record Several(List<Meeting> all, ObjIntConsumer<Graph> before, ObjIntConsumer<Graph> after) implements Meeting {
        @Override
        public void addOffering(Graph graph, int slot) {
            before.accept(graph, slot);
            all.forEach(meeting -> meeting.addOffering(graph, slot));
            after.accept(graph, slot);
        }

        @Override
        public void addAccepting(Graph graph) {
            all.forEach(meeting -> meeting.addAccepting(graph));
        }

        @Override
        public void admitted(Cargo cargo, Peers peers) {
            all.forEach(meeting -> meeting.admitted(cargo, peers));
        }

        @Override
        public void hold(Peers peers, boolean measured) {
            all.forEach(meeting -> meeting.hold(peers, measured));
        }
    }
}
