package org.whirlmd.device;

import static org.whirlmd.device.Control.BLOCK;
import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;

import java.util.List;
import org.whirlmd.device.Graphs.Graph;
import org.whirlmd.engine.Setup;
import org.whirlmd.force.Addend;
import org.whirlmd.force.bonded.BondedMixed;
import org.whirlmd.force.bonded.BondedTerms;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** Bonded terms on a device: one task in a step, which for bonds alone also runs its light passes, and one after each sort. */
final class DeviceBondedMixed implements DeviceAddend {
    private final BondedShape own;
    private final Shape shape;
    private final BuffersMixed buffers;
    private final int[] table;
    private final int[] links;
    private final float[] values;

    DeviceBondedMixed(BondedShape own, Shape shape, BuffersMixed buffers) {
        this.own = own;
        this.shape = shape;
        this.buffers = buffers;
        table = new int[own.tableRoom()];
        links = new int[BondedMixed.linkWords(own.tableRoom(), own.width(), shape.stride())];
        values = new float[own.valueRoom()];
    }

    @Override
    public List<Object> inputs() {
        return List.of(table, values);
    }

    @Override
    public List<Object> workspace() {
        return List.of(links);
    }

    @Override
    public void load(Addend addend, Setup setup) {
        BondedTerms terms = (BondedTerms) addend;
        System.arraycopy(terms.table(), 0, table, 0, terms.table().length);
        System.arraycopy(BondedMixed.values(terms), 0, values, 0, terms.values().length);
    }

    @Override
    public void addAfterSort(Graph graph) {
        BuffersMixed b = buffers;
        graph.add(
                "linkBonded",
                shape.stride(),
                BLOCK,
                (name, blocks) -> createPackage(
                        name,
                        DeviceBondedMixed::linkTerms,
                        b.atoms.tags(),
                        table,
                        links,
                        b.grid,
                        b.control,
                        shape.stride(),
                        own.width(),
                        blocks));
    }

    @Override
    public void add(Graph graph, int slot, int features) {
        addWithPasses(graph, slot, features, 0);
    }

    @Override
    public void addWithPasses(Graph graph, int slot, int features, int passes) {
        BuffersMixed b = buffers;
        graph.add(
                "bonded",
                shape.stride(),
                BLOCK,
                (name, blocks) -> createPackage(
                        name,
                        own.runsPasses() ? DeviceBondedMixed::forceBonds : DeviceBondedMixed::forceTerms,
                        table,
                        links,
                        values,
                        b.atoms.motion(),
                        b.atoms.tags(),
                        b.atoms.anchors,
                        b.sites,
                        b.forces,
                        b.frame,
                        b.grid,
                        b.code,
                        b.control,
                        b.seat(slot),
                        shape.stride(),
                        own.width(),
                        own.columns(),
                        own.forms(),
                        features,
                        passes,
                        blocks));
    }

    static void linkTerms(
            int[] tags, int[] table, int[] links, int[] grid, IntArray control, int stride, int width, int blocks) {
        for (@Parallel int slot = 0; slot < blocks * BLOCK; slot++) {
            if (slot < grid[Frame.ATOMS] * (1 - control.get(Control.JUMPED)) * control.get(Control.PLACE)) {
                BondedMixed.link(slot, tags, table, links, stride, width);
            }
        }
    }

    static void forceBonds(
            int[] table,
            int[] links,
            float[] values,
            double[] motion,
            int[] tags,
            int[] anchors,
            @Fixed int[] sites,
            float[] forces,
            double[] frame,
            int[] grid,
            int[] code,
            IntArray control,
            int[] seat,
            int stride,
            int width,
            int columns,
            int forms,
            int features,
            int passes,
            int blocks) {
        int slot = Orders.slot(seat);
        for (@Parallel int atom = 0; atom < blocks * BLOCK; atom++) {
            if (atom < Orders.forced(control, slot) * ExchangeTasksMixed.isOwned(atom, tags, stride, features)) {
                BondedMixed.stretch(
                        atom,
                        tags,
                        table,
                        links,
                        values,
                        sites,
                        Orders.word(control, slot, Control.SITES),
                        anchors,
                        frame,
                        grid,
                        forces,
                        Orders.step(control, slot),
                        stride,
                        width,
                        columns,
                        forms,
                        features,
                        DeviceArithmeticMixed.INSTANCE);
            }
            ForceTasksMixed.passLightly(
                    atom, motion, tags, anchors, sites, forces, frame, grid, code, control, slot, stride, passes);
        }
    }

    /** For terms besides bonds. It takes the arguments of {@link #forceBonds}, but runs no passes. */
    static void forceTerms(
            int[] table,
            int[] links,
            float[] values,
            double[] motion,
            int[] tags,
            int[] anchors,
            @Fixed int[] sites,
            float[] forces,
            double[] frame,
            int[] grid,
            int[] code,
            IntArray control,
            int[] seat,
            int stride,
            int width,
            int columns,
            int forms,
            int features,
            int passes,
            int blocks) {
        int slot = Orders.slot(seat);
        for (@Parallel int atom = 0; atom < blocks * BLOCK; atom++) {
            if (atom < Orders.forced(control, slot) * ExchangeTasksMixed.isOwned(atom, tags, stride, features)) {
                BondedMixed.force(
                        atom,
                        tags,
                        table,
                        links,
                        values,
                        sites,
                        Orders.word(control, slot, Control.SITES),
                        anchors,
                        frame,
                        grid,
                        forces,
                        Orders.step(control, slot),
                        stride,
                        width,
                        columns,
                        forms,
                        features,
                        DeviceArithmeticMixed.INSTANCE);
            }
        }
    }
}
