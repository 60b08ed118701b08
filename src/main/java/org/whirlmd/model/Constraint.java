package org.whirlmd.model;

import java.util.BitSet;

/** Something that holds distances between a system's atoms, and so takes degrees of freedom from their temperature. */
public interface Constraint {
    /** How many degrees of freedom it takes from the atoms of a group. */
    int removedFreedom(Group group);

    /** The indices of the atoms that it holds. */
    BitSet heldAtoms();
}
