package org.whirlmd.analysis;

/** The space between two concentric circles or spheres. */
final class Shell {
    private Shell() {}

    /** The area in 2-D, the volume in 3-D. */
    static double size(int dimension, double inner, double outer) {
        return dimension == 2
                ? Math.PI * (outer * outer - inner * inner)
                : 4 * Math.PI / 3 * (outer * outer * outer - inner * inner * inner);
    }
}
