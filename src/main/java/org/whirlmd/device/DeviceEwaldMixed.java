package org.whirlmd.device;

import static org.whirlmd.device.Control.BLOCK;
import static org.whirlmd.device.LongRangeShape.Waves.PARTS;
import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;

import java.util.List;
import java.util.Optional;
import org.whirlmd.device.Graphs.Graph;
import org.whirlmd.engine.Setup;
import org.whirlmd.force.Addend;
import org.whirlmd.force.kspace.EwaldMixed;
import org.whirlmd.force.kspace.EwaldSum;
import org.whirlmd.force.kspace.WavesMixed;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** An {@link EwaldSum} on a device. */
final class DeviceEwaldMixed extends DeviceLongRangeMixed {
    private final int room;
    private final int[] table;
    private final float[] phases, amplitudes;
    private final double[] sums;
    private final int ghosts;
    private final Optional<Meeting> meeting;

    DeviceEwaldMixed(LongRangeShape.Waves waves, Shape shape, BuffersMixed buffers) {
        super(shape, buffers);
        room = waves.room();
        table = new int[EwaldMixed.PERIODS + 3 * room];
        phases = new float[Math.multiplyExact(waves.columns(), stride)];
        amplitudes = new float[2 * room];
        sums = new double[Math.multiplyExact(2 * PARTS, room)];
        ghosts = shape.features() & Frame.GHOSTS;
        meeting = shape.brick()
                .map(_ -> new SharedSums(sums, 0, PARTS, room, () -> table[EwaldMixed.WAVES], buffers.control)
                        .between(this::addSums, (_, _) -> {}));
    }

    @Override
    public Optional<Meeting> meeting() {
        return meeting;
    }

    @Override
    public List<Object> inputs() {
        return List.of(constants, table);
    }

    @Override
    public List<Object> workspace() {
        return List.of(phases, amplitudes, sums);
    }

    @Override
    public void load(Addend addend, Setup setup) {
        super.load(addend, setup);
        int[] values = ((EwaldSum) addend).table();
        System.arraycopy(values, 0, table, 0, values.length);
    }

    private void addSums(Graph graph, int slot) {
        BuffersMixed b = buffers;
        graph.add(
                "phases",
                3 * stride,
                BLOCK,
                (name, blocks) -> createPackage(
                        name,
                        DeviceEwaldMixed::phaseAtoms,
                        b.sites,
                        b.atoms.anchors,
                        b.atoms.tags(),
                        b.frame,
                        b.grid,
                        constants,
                        table,
                        phases,
                        b.control,
                        b.seat(slot),
                        stride,
                        ghosts,
                        blocks));
        graph.add(
                "structure",
                PARTS * room,
                BLOCK,
                (name, blocks) -> createPackage(
                        name,
                        DeviceEwaldMixed::sumWaves,
                        table,
                        phases,
                        sums,
                        b.control,
                        b.seat(slot),
                        stride,
                        blocks));
    }

    @Override
    public void add(Graph graph, int slot, int features) {
        BuffersMixed b = buffers;
        if (meeting.isEmpty()) {
            addSums(graph, slot);
        }
        graph.add(
                "amplitudes",
                room,
                BLOCK,
                (name, blocks) -> createPackage(
                        name, DeviceEwaldMixed::weighWaves, table, sums, amplitudes, b.frame, constants, blocks));
        graph.add(
                "ewald",
                stride,
                BLOCK,
                (name, blocks) -> createPackage(
                        name,
                        DeviceEwaldMixed::gatherWaves,
                        table,
                        phases,
                        amplitudes,
                        b.forces,
                        b.frame,
                        constants,
                        b.control,
                        b.seat(slot),
                        stride,
                        column,
                        features,
                        blocks));
    }

    static void phaseAtoms(
            @Fixed int[] sites,
            int[] anchors,
            int[] tags,
            double[] frame,
            int[] grid,
            double[] constants,
            int[] table,
            float[] phases,
            IntArray control,
            int[] seat,
            int stride,
            int features,
            int blocks) {
        int slot = Orders.slot(seat);
        for (@Parallel int thread = 0; thread < blocks * BLOCK; thread++) {
            int axis = thread / stride, atom = thread - axis * stride;
            if (atom < Orders.forced(control, slot)) {
                double fraction = fraction(axis, atom, sites, anchors, frame, grid, control, slot, stride);
                EwaldMixed.phase(
                        axis,
                        atom,
                        ownCharge(atom, sites, tags, grid, stride, features),
                        WavesMixed.wrapped(axis, fraction, constants),
                        table,
                        phases,
                        stride,
                        DeviceArithmeticMixed.INSTANCE);
            }
        }
    }

    static void sumWaves(
            int[] table, float[] phases, double[] sums, IntArray control, int[] seat, int stride, int blocks) {
        int slot = Orders.slot(seat);
        for (@Parallel int thread = 0; thread < blocks * BLOCK; thread++) {
            if (thread < PARTS * table[EwaldMixed.WAVES]) {
                EwaldMixed.sum(
                        thread / PARTS,
                        thread % PARTS,
                        PARTS,
                        Orders.forced(control, slot),
                        table,
                        phases,
                        sums,
                        stride);
            }
        }
    }

    static void weighWaves(
            int[] table, double[] sums, float[] amplitudes, double[] frame, double[] constants, int blocks) {
        for (@Parallel int wave = 0; wave < blocks * BLOCK; wave++) {
            if (wave < table[EwaldMixed.WAVES]) {
                EwaldMixed.weigh(
                        wave, PARTS, table, sums, amplitudes, frame, constants, DeviceArithmeticMixed.INSTANCE);
            }
        }
    }

    static void gatherWaves(
            int[] table,
            float[] phases,
            float[] amplitudes,
            float[] forces,
            double[] frame,
            double[] constants,
            IntArray control,
            int[] seat,
            int stride,
            int column,
            int features,
            int blocks) {
        int slot = Orders.slot(seat);
        for (@Parallel int atom = 0; atom < blocks * BLOCK; atom++) {
            if (atom < Orders.forced(control, slot)) {
                EwaldMixed.gather(
                        atom,
                        table,
                        phases,
                        amplitudes,
                        forces,
                        frame,
                        constants,
                        stride,
                        column,
                        features,
                        DeviceArithmeticMixed.INSTANCE);
            }
        }
    }
}
