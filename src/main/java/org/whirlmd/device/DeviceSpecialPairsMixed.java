package org.whirlmd.device;

import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;

import java.util.List;
import org.whirlmd.device.Graphs.Graph;
import org.whirlmd.engine.Setup;
import org.whirlmd.force.Addend;
import org.whirlmd.force.SpecialPairs;
import org.whirlmd.force.SpecialPairsMixed;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** {@link SpecialPairs} on a device: one task, with a thread for each atom. */
final class DeviceSpecialPairsMixed implements DeviceAddend {
    private final Shape shape;
    private final BuffersMixed buffers;
    private final int parts;
    private final int[] links;
    private final float[] products, table;

    DeviceSpecialPairsMixed(SpecialShape own, Shape shape, BuffersMixed buffers) {
        this.shape = shape;
        this.buffers = buffers;
        parts = own.parts();
        links = new int[Math.toIntExact(shape.origins() + 1 + 2L * own.entryRoom())];
        products = new float[own.entryRoom()];
        table = new float[own.tableRoom()];
    }

    @Override
    public List<Object> inputs() {
        return List.of(links, products, table);
    }

    @Override
    public void load(Addend addend, Setup setup) {
        SpecialPairs pairs = (SpecialPairs) addend;
        float[] curves = SpecialPairsMixed.table(pairs);
        System.arraycopy(pairs.links(), 0, links, 0, pairs.links().length);
        System.arraycopy(SpecialPairsMixed.products(pairs), 0, products, 0, pairs.entries());
        System.arraycopy(curves, 0, table, 0, curves.length);
    }

    @Override
    public void add(Graph graph, int slot, int features) {
        BuffersMixed b = buffers;
        if ((features & Frame.MEASURED) != 0 || (parts & SpecialPairs.FORCES) != 0) {
            graph.add(
                    "special" + parts + "in",
                    shape.stride(),
                    shape.block(),
                    (name, blocks) -> createPackage(
                            name,
                            DeviceSpecialPairsMixed::specialPairs,
                            b.sites,
                            b.atoms.anchors,
                            b.atoms.tags(),
                            b.frame,
                            b.grid,
                            links,
                            products,
                            table,
                            b.forces,
                            b.control,
                            b.seat(slot),
                            shape.stride(),
                            features,
                            parts,
                            blocks));
        }
    }

    static void specialPairs(
            @Fixed int[] sites,
            int[] anchors,
            int[] tags,
            double[] frame,
            int[] grid,
            int[] links,
            float[] products,
            float[] table,
            float[] forces,
            IntArray control,
            int[] seat,
            int stride,
            int features,
            int parts,
            int blocks) {
        int slot = Orders.slot(seat);
        for (@Parallel int atom = 0; atom < blocks * Control.BLOCK; atom++) {
            if (atom < Orders.forced(control, slot) * ExchangeTasksMixed.isOwned(atom, tags, stride, features)) {
                SpecialPairsMixed.add(
                        atom,
                        sites,
                        Orders.word(control, slot, Control.SITES),
                        anchors,
                        tags,
                        frame,
                        grid,
                        links,
                        products,
                        table,
                        forces,
                        stride,
                        features,
                        parts,
                        DeviceArithmeticMixed.INSTANCE);
            }
        }
    }
}
