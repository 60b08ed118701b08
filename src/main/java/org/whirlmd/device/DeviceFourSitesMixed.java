package org.whirlmd.device;

import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.whirlmd.device.Graphs.Graph;
import org.whirlmd.engine.Setup;
import org.whirlmd.force.Addend;
import org.whirlmd.force.CurvesMixed;
import org.whirlmd.force.FourSites;
import org.whirlmd.force.FourSitesMixed;
import org.whirlmd.force.Kernels;
import org.whirlmd.force.LennardJonesMixed;
import org.whirlmd.force.TermsMixed;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Fixed;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** {@link FourSites} on a device. The pairs of sites use the lists of the atoms. */
final class DeviceFourSitesMixed implements DeviceAddend {
    private final Shape shape;
    private final BuffersMixed buffers;
    private final int pairFeatures;
    private final List<DeviceAddend> addends;
    private final int[] partners;
    private final float[] parameters = new float[FourSitesMixed.PARAMETERS], table, held, paired;
    private final @Fixed int[] homes;

    DeviceFourSitesMixed(FourSitesShape own, Shape shape, BuffersMixed buffers) {
        this.shape = shape;
        this.buffers = buffers;
        pairFeatures = own.pairFeatures();
        addends = own.addends().stream()
                .map(addend -> DeviceAddendsMixed.open(addend, shape, buffers))
                .toList();
        partners = new int[2 * shape.origins()];
        table = new float[own.tableRoom()];
        held = new float[3 * shape.stride()];
        homes = new @Fixed int[3 * shape.stride()];
        paired = new float[Math.multiplyExact(Columns.PAIR_COLUMNS, shape.rows())];
    }

    @Override
    public List<Object> inputs() {
        return Stream.concat(
                        Stream.of(partners, parameters, table),
                        addends.stream().flatMap(addend -> addend.inputs().stream()))
                .toList();
    }

    @Override
    public List<Object> workspace() {
        return Stream.concat(
                        Stream.of(held, homes, paired), addends.stream().flatMap(addend -> addend.workspace().stream()))
                .toList();
    }

    @Override
    public void load(Addend addend, Setup setup) {
        FourSites water = (FourSites) addend;
        float[] coefficients = CurvesMixed.coefficients(water.pairs());
        System.arraycopy(coefficients, 0, table, 0, coefficients.length);
        System.arraycopy(water.sites().partners(), 0, partners, 0, water.sites().partners().length);
        System.arraycopy(FourSitesMixed.parameters(water.sites()), 0, parameters, 0, parameters.length);
        for (int index = 0; index < addends.size(); index++) {
            addends.get(index).load(water.addends().get(index), setup);
        }
    }

    @Override
    public void add(Graph graph, int slot, int features) {
        BuffersMixed b = buffers;
        addPlacing(graph, slot, features);
        graph.add(
                "pairSites",
                shape.rows(),
                shape.block(),
                (name, blocks) -> createPackage(
                        name,
                        DeviceFourSitesMixed::pairSites,
                        b.sites,
                        b.atoms.tags(),
                        b.words,
                        b.lengths,
                        b.frame,
                        b.grid,
                        table,
                        paired,
                        b.control,
                        b.seat(slot),
                        shape.stride(),
                        shape.rowBits(),
                        shape.packing(),
                        Kernels.withPairs(features, pairFeatures),
                        blocks));
        addends.forEach(addend -> addend.add(graph, slot, features));
        addSpreading(graph, slot, features);
    }

    @Override
    public void addAfterSort(Graph graph) {
        addends.forEach(addend -> addend.addAfterSort(graph));
    }

    /** The offering needs the sites at M too. Moving them back spoils force columns that are overwritten next. */
    @Override
    public Optional<Meeting> meeting() {
        return Meeting.of(addends)
                .map(inner -> inner.between(
                        (graph, slot) -> addPlacing(graph, slot, shape.features()),
                        (graph, slot) -> addSpreading(graph, slot, shape.features())));
    }

    private void addPlacing(Graph graph, int slot, int features) {
        BuffersMixed b = buffers;
        graph.add(
                "placeSites",
                shape.stride(),
                shape.block(),
                (name, blocks) -> createPackage(
                        name,
                        DeviceFourSitesMixed::placeSites,
                        b.sites,
                        b.atoms.anchors,
                        b.atoms.tags(),
                        b.frame,
                        b.grid,
                        partners,
                        parameters,
                        homes,
                        held,
                        b.forces,
                        b.control,
                        b.seat(slot),
                        shape.stride(),
                        features,
                        blocks));
    }

    private void addSpreading(Graph graph, int slot, int features) {
        BuffersMixed b = buffers;
        graph.add(
                "spreadSites",
                shape.stride(),
                shape.block(),
                (name, blocks) -> createPackage(
                        name,
                        DeviceFourSitesMixed::spreadSites,
                        b.sites,
                        b.atoms.tags(),
                        partners,
                        parameters,
                        homes,
                        held,
                        paired,
                        b.forces,
                        b.control,
                        b.seat(slot),
                        shape.stride(),
                        shape.rowBits(),
                        features,
                        blocks));
    }

    static void placeSites(
            @Fixed int[] sites,
            int[] anchors,
            int[] tags,
            double[] frame,
            int[] grid,
            int[] partners,
            float[] parameters,
            @Fixed int[] homes,
            float[] held,
            float[] forces,
            IntArray control,
            int[] seat,
            int stride,
            int features,
            int blocks) {
        int slot = Orders.slot(seat);
        for (@Parallel int atom = 0; atom < blocks * Control.BLOCK; atom++) {
            if (atom < Orders.forced(control, slot)) {
                FourSitesMixed.place(
                        atom,
                        sites,
                        Orders.word(control, slot, Control.SITES),
                        anchors,
                        tags,
                        frame,
                        grid,
                        partners,
                        parameters,
                        homes,
                        held,
                        forces,
                        stride,
                        features,
                        Orders.step(control, slot));
            }
        }
    }

    static void pairSites(
            @Fixed int[] sites,
            int[] tags,
            long[] words,
            int[] lengths,
            double[] frame,
            int[] grid,
            float[] table,
            float[] paired,
            IntArray control,
            int[] seat,
            int stride,
            int rowBits,
            int packing,
            int features,
            int blocks) {
        int slot = Orders.slot(seat);
        for (@Parallel int row = 0; row < blocks * Control.BLOCK; row++) {
            if (row >> rowBits < Orders.forced(control, slot)) {
                int half = Orders.word(control, slot, Control.SITES);
                if ((features & Kernels.TABULATED) == 0) {
                    LennardJonesMixed.force(
                            row >> rowBits,
                            row,
                            1,
                            sites,
                            half,
                            tags,
                            words,
                            lengths,
                            frame,
                            grid,
                            table,
                            paired,
                            row,
                            stride << rowBits,
                            stride,
                            packing,
                            features,
                            DeviceArithmeticMixed.INSTANCE);
                } else {
                    TermsMixed.force(
                            row >> rowBits,
                            row,
                            1,
                            sites,
                            half,
                            tags,
                            words,
                            lengths,
                            frame,
                            grid,
                            table,
                            paired,
                            paired,
                            row,
                            stride << rowBits,
                            stride,
                            packing,
                            features,
                            DeviceArithmeticMixed.INSTANCE);
                }
            }
        }
    }

    static void spreadSites(
            @Fixed int[] sites,
            int[] tags,
            int[] partners,
            float[] parameters,
            @Fixed int[] homes,
            float[] held,
            float[] paired,
            float[] forces,
            IntArray control,
            int[] seat,
            int stride,
            int rowBits,
            int features,
            int blocks) {
        int slot = Orders.slot(seat);
        for (@Parallel int atom = 0; atom < blocks * Control.BLOCK; atom++) {
            if (atom < Orders.forced(control, slot)) {
                FourSitesMixed.spread(
                        atom,
                        sites,
                        Orders.word(control, slot, Control.SITES),
                        tags,
                        partners,
                        parameters,
                        homes,
                        held,
                        paired,
                        forces,
                        stride,
                        rowBits,
                        features);
            }
        }
    }
}
