package org.whirlmd.device;

import java.util.List;
import java.util.Optional;
import org.whirlmd.device.Graphs.Graph;
import org.whirlmd.engine.Setup;
import org.whirlmd.force.Addend;

/** An {@link Addend} on a device: its buffers, and its tasks in each slot that computes forces. */
interface DeviceAddend {
    /** The buffers that go up with the atoms. */
    List<Object> inputs();

    /** The buffers that never cross the bus. */
    default List<Object> workspace() {
        return List.of();
    }

    /** Fills the inputs for an addend that its shape serves. */
    void load(Addend addend, Setup setup);

    /**
     * Adds its tasks, whose names must be unique in the graph. They change the force columns of only the first
     * {@link Orders#forced} atoms, and run once with no atoms and no inputs, to be compiled.
     *
     * @param features those of the shape, and {@link org.whirlmd.neighbor.Frame#MEASURED} in a slot that measures
     */
    void add(Graph graph, int slot, int features);

    /** The same, followed by these kinds of light pass. Only if its shape {@link AddendShape#runsPasses runs passes}. */
    default void addWithPasses(Graph graph, int slot, int features, int passes) {
        throw new UnsupportedOperationException();
    }

    /** Adds any tasks that must follow a sort. They act if {@link Control#PLACE} is set. */
    default void addAfterSort(Graph graph) {}

    /** In a brick, what it needs the other processes for before each of its forces. */
    default Optional<Meeting> meeting() {
        return Optional.empty();
    }
}
