package org.whirlmd.model;

/**
 * A named set of atoms, made by {@link AtomSystem#defineGroup}.
 *
 * @param bit the bit of {@link Atoms#groups()} that its members have
 */
public record Group(String name, int bit) {
    public static final Group ALL = new Group("all", Atoms.ALL);

    public boolean contains(Atoms atoms, int atom) {
        return (atoms.groups()[atom] & bit) != 0;
    }
}
