package org.whirlmd.force.kspace;

/** The planes across z of a mesh onto which one process spreads its charges, and from which it gathers forces. */
public interface SheetsMixed {
    /** Whether charge may have been spread onto a plane that has yet to be summed. */
    boolean touches(int z);

    /** Writes what has been spread onto one plane, from an index on. */
    void sum(int z, float[] mesh, int at);

    /**
     * Takes some planes of the fields.
     *
     * @param planes where each plane of the first field begins; negative for one that no atom here touches
     * @param second how much later that of the second field does; likewise the third
     */
    void take(float[] meshes, int[] planes, int second, int third);
}
