package org.whirlmd.device;

import org.whirlmd.engine.Setup;
import org.whirlmd.force.Addend;
import org.whirlmd.force.kspace.LongRange;
import org.whirlmd.force.kspace.Splitting;
import org.whirlmd.force.kspace.WavesMixed;
import org.whirlmd.model.Contribution;
import org.whirlmd.neighbor.Fixed;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** What the long-range addends share on a device. */
abstract class DeviceLongRangeMixed implements DeviceAddend {
    final BuffersMixed buffers;
    final double[] constants = new double[Splitting.CONSTANTS];
    final int stride, column;

    DeviceLongRangeMixed(Shape shape, BuffersMixed buffers) {
        this.buffers = buffers;
        stride = shape.stride();
        column = shape.field().accounts().column(Contribution.KSPACE);
    }

    static DeviceAddend open(LongRangeShape addend, Shape shape, BuffersMixed buffers) {
        return switch (addend) {
            case LongRangeShape.Grid grid ->
                shape.brick().isEmpty()
                        ? new DeviceMeshMixed(grid, shape, buffers)
                        : new DeviceSharedMeshMixed(grid, shape, buffers);
            case LongRangeShape.Waves waves -> new DeviceEwaldMixed(waves, shape, buffers);
            case LongRangeShape.Slab _ -> new DeviceSlabMixed(shape, buffers);
        };
    }

    @Override
    public void load(Addend addend, Setup setup) {
        double[] values = ((LongRange) addend).splitting().constants();
        System.arraycopy(values, 0, constants, 0, values.length);
    }

    /** The coordinate along an edge of an atom's current site. */
    static double fraction(
            int axis,
            int atom,
            @Fixed int[] sites,
            int[] anchors,
            double[] frame,
            int[] grid,
            IntArray control,
            int slot,
            int stride) {
        return WavesMixed.fraction(
                axis, atom, sites, Orders.word(control, slot, Control.SITES), anchors, frame, grid, stride, 0);
    }

    /** In units of the largest; 0 for a ghost. */
    static float ownCharge(int atom, @Fixed int[] sites, int[] tags, int[] grid, int stride, int features) {
        return WavesMixed.charge(atom, sites, grid) * ExchangeTasksMixed.isOwned(atom, tags, stride, features);
    }
}
