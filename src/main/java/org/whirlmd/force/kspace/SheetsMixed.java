package org.whirlmd.force.kspace;

/** The part of a mesh onto which one process spreads its charges and from which it gathers forces, in planes across z. */
public interface SheetsMixed {
    /** It holds all that has been spread. Planes, and the points in them, count from its first. */
    Patch patch();

    /** Writes what has been spread onto one plane, from an index on. */
    void sum(int plane, float[] mesh, int at);

    /**
     * Takes the fields.
     *
     * @param planes where each plane of the first field begins
     * @param second how much later that of the second field does; likewise the third
     */
    void take(float[] meshes, int[] planes, int second, int third);
}
