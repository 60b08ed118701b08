package org.whirlmd.model;

/** Makes new divided items out of old ones. From so many numbers for each old item, a collective gives as many for each new one. */
interface Mover {
    int[] move(int[] values, int width);

    double[] move(double[] values, int width);
}
