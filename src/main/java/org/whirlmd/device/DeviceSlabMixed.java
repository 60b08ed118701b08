package org.whirlmd.device;

import static org.whirlmd.device.Control.BLOCK;
import static org.whirlmd.device.LongRangeShape.Slab.PARTS;
import static org.whirlmd.device.LongRangeShape.Slab.TEAM;
import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;

import java.util.List;
import java.util.Optional;
import org.whirlmd.device.Graphs.Graph;
import org.whirlmd.force.kspace.SlabMixed;
import org.whirlmd.force.kspace.WavesMixed;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** A slab's correction on a device. */
final class DeviceSlabMixed extends DeviceLongRangeMixed {
    /** The two moments of each thread, and then those of each team. */
    private final double[] moments = new double[2 * (PARTS + TEAM)];

    private final int ghosts;
    private final Optional<Meeting> meeting;

    DeviceSlabMixed(Shape shape, BuffersMixed buffers) {
        super(shape, buffers);
        ghosts = shape.features() & Frame.GHOSTS;
        meeting = shape.brick()
                .map(_ -> new SharedSums(moments, PARTS, TEAM, 1, () -> 1, buffers.control)
                        .between(this::addMoments, (_, _) -> {}));
    }

    @Override
    public Optional<Meeting> meeting() {
        return meeting;
    }

    @Override
    public List<Object> inputs() {
        return List.of(constants);
    }

    @Override
    public List<Object> workspace() {
        return List.of(moments);
    }

    private void addMoments(Graph graph, int slot) {
        BuffersMixed b = buffers;
        graph.add(
                "moments",
                PARTS,
                BLOCK,
                (name, blocks) -> createPackage(
                        name,
                        DeviceSlabMixed::countMoments,
                        b.sites,
                        b.atoms.anchors,
                        b.atoms.tags(),
                        b.frame,
                        b.grid,
                        moments,
                        b.control,
                        b.seat(slot),
                        stride,
                        ghosts,
                        blocks));
        graph.add(
                "dipole",
                2 * TEAM,
                BLOCK,
                (name, blocks) -> createPackage(name, DeviceSlabMixed::joinMoments, moments, blocks));
    }

    @Override
    public void add(Graph graph, int slot, int features) {
        BuffersMixed b = buffers;
        if (meeting.isEmpty()) {
            addMoments(graph, slot);
        }
        graph.add(
                "slab",
                stride,
                BLOCK,
                (name, blocks) -> createPackage(
                        name,
                        DeviceSlabMixed::correctAtoms,
                        b.sites,
                        b.atoms.anchors,
                        b.forces,
                        b.frame,
                        b.grid,
                        constants,
                        moments,
                        b.control,
                        b.seat(slot),
                        stride,
                        column,
                        features,
                        blocks));
    }

    static void countMoments(
            @Fixed int[] sites,
            int[] anchors,
            int[] tags,
            double[] frame,
            int[] grid,
            double[] moments,
            IntArray control,
            int[] seat,
            int stride,
            int features,
            int blocks) {
        int slot = Orders.slot(seat);
        for (@Parallel int part = 0; part < blocks * BLOCK; part++) {
            int rounds = (Orders.forced(control, slot) - part + PARTS - 1) / PARTS;
            SlabMixed.clear(part, moments);
            for (int round = 0; round < rounds; round++) {
                int atom = part + round * PARTS;
                double height = fraction(2, atom, sites, anchors, frame, grid, control, slot, stride);
                SlabMixed.count(part, ownCharge(atom, sites, tags, grid, stride, features), height, moments);
            }
        }
    }

    static void joinMoments(double[] moments, int blocks) {
        for (@Parallel int thread = 0; thread < blocks * BLOCK; thread++) {
            moments[2 * PARTS + thread] = SlabMixed.total(thread & 1, (thread >> 1) * TEAM, TEAM, moments);
        }
    }

    static void correctAtoms(
            @Fixed int[] sites,
            int[] anchors,
            float[] forces,
            double[] frame,
            int[] grid,
            double[] constants,
            double[] moments,
            IntArray control,
            int[] seat,
            int stride,
            int column,
            int features,
            int blocks) {
        int slot = Orders.slot(seat);
        for (@Parallel int atom = 0; atom < blocks * BLOCK; atom++) {
            if (atom < Orders.forced(control, slot)) {
                SlabMixed.correct(
                        atom,
                        WavesMixed.charge(atom, sites, grid),
                        fraction(2, atom, sites, anchors, frame, grid, control, slot, stride),
                        SlabMixed.total(0, PARTS, TEAM, moments),
                        SlabMixed.total(1, PARTS, TEAM, moments),
                        forces,
                        frame,
                        constants,
                        stride,
                        column,
                        features);
            }
        }
    }
}
