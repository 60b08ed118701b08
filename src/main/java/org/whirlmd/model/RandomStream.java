package org.whirlmd.model;

/** A seeded stream of random numbers. */
public abstract class RandomStream {
    private double spareGaussian = Double.NaN;

    RandomStream() {}

    /** A number between 0 and 1. */
    public abstract double uniform();

    /** A standard normal deviate, by the polar method. */
    public final double gaussian() {
        if (!Double.isNaN(spareGaussian)) {
            double spare = spareGaussian;
            dropSpareGaussian();
            return spare;
        }
        while (true) {
            double u = 2 * uniform() - 1;
            double v = 2 * uniform() - 1;
            double radiusSquared = u * u + v * v;
            if (radiusSquared < 1 && radiusSquared > 0) {
                double factor = Math.sqrt(-2 * Math.log(radiusSquared) / radiusSquared);
                spareGaussian = u * factor;
                return v * factor;
            }
        }
    }

    final void dropSpareGaussian() {
        spareGaussian = Double.NaN;
    }
}
