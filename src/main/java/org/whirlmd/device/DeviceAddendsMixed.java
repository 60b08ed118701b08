package org.whirlmd.device;

/** Finds a device's form of each kind of addend. */
final class DeviceAddendsMixed {
    private DeviceAddendsMixed() {}

    static DeviceAddend open(AddendShape addend, Shape shape, BuffersMixed buffers) {
        if (addend instanceof FourSitesShape water) {
            return new DeviceFourSitesMixed(water, shape, buffers);
        }
        if (addend instanceof SpecialShape special) {
            return new DeviceSpecialPairsMixed(special, shape, buffers);
        }
        if (addend instanceof BondedShape bonded) {
            return new DeviceBondedMixed(bonded, shape, buffers);
        }
        if (addend instanceof LongRangeShape sum) {
            return DeviceLongRangeMixed.open(sum, shape, buffers);
        }
        throw new IllegalArgumentException("A device cannot run " + addend.getClass());
    }
}
