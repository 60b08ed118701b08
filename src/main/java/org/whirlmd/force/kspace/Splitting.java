package org.whirlmd.force.kspace;

import org.whirlmd.model.Box;
import org.whirlmd.model.Vec3;

/**
 * What all long-range addends share. Their kernels work with charges in units of the largest and with wave vectors in
 * units of 2 alpha, so that single precision holds them in any system of units.
 *
 * @param strength 1 / (4 pi eps0) over the dielectric constant
 * @param slab the period along z, in heights of the box
 * @param unit the largest charge, or 1 if there is none
 * @param net the sum of the charges
 * @hidden
 */
public record Splitting(double alpha, double strength, double slab, double unit, double net) {
    // Offsets in the constants.
    /** Takes periods per length to a wave vector; one over the slab factor. */
    static final int WAVE = 0, SQUEEZE = 1;
    /** The volume times the energy of two unit charges per unit of {@link WavesMixed#green}. */
    static final int ENERGY = 2;
    /** The energy of a unit charge with its own screening cloud, and the sum of the charges. */
    static final int SELF = 3, NET = 4;
    /** The volume times the energy of a slab's unit dipole. */
    static final int DIPOLE = 5;

    public static final int CONSTANTS = 6;

    /** The numbers that kernels need. */
    public double[] constants() {
        double pair = strength * unit * unit;
        double[] constants = new double[CONSTANTS];
        constants[WAVE] = Math.PI / alpha;
        constants[SQUEEZE] = 1 / slab;
        constants[ENERGY] = pair * Math.PI / (alpha * alpha * slab);
        constants[SELF] = pair * alpha / Math.sqrt(Math.PI);
        constants[NET] = net / unit;
        constants[DIPOLE] = 2 * Math.PI * pair / slab;
        return constants;
    }

    /** The wave vector that has these numbers of periods along the edges of a box. */
    Vec3 wave(Box box, double a, double b, double c) {
        double x = 2 * Math.PI * a / box.length(0),
                y = (2 * Math.PI * b - box.tilt().x() * x) / box.length(1);
        double z = (2 * Math.PI * c - box.tilt().y() * x - box.tilt().z() * y) / (box.length(2) * slab);
        return new Vec3(x, y, z);
    }

    /** The most periods that waves up to a length of wave vector have. */
    Counts periodsWithin(Box box, double length) {
        return Counts.of(axis -> (int) Math.min(Counts.MOST, length * period(box, axis) / (2 * Math.PI)));
    }

    /** The length of an edge, with a slab's gap. */
    double period(Box box, int axis) {
        return box.edge(axis).norm() * (axis == 2 ? slab : 1);
    }
}
