package org.whirlmd.analysis;

import org.whirlmd.model.AtomSystem;

/** The atom types from one to another, both included. */
public record TypeRange(int first, int last) {
    public static final TypeRange ALL = new TypeRange(1, AtomSystem.MAX_TYPES);

    public boolean contains(int type) {
        return type >= first && type <= last;
    }
}
