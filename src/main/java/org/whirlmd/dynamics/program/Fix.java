package org.whirlmd.dynamics.program;

import java.util.BitSet;
import java.util.Map;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Group;
import org.whirlmd.model.TermKind;

/**
 * Something that acts on the atoms during each step, such as an integrator, a thermostat or a wall. Fixes act in the
 * order in which they were added.
 */
public interface Fix {
    /** The atoms that it acts on. */
    Group group();

    /** Whether it moves its atoms. No atom may have two such fixes. */
    default boolean integrates() {
        return false;
    }

    /** Whether its {@link Moment#FORCED} actions also take part in a minimisation, which ignores all other fixes. */
    default boolean minimizes() {
        return false;
    }

    /** Whether its group may be dynamic: it neither counts the members ahead nor remembers anything about them. */
    default boolean followsGroup() {
        return false;
    }

    /** The indices of the bonded terms of a kind that it holds rigid, and that so exert no force. */
    default BitSet constrained(TermKind kind, AtomSystem system) {
        return new BitSet();
    }

    /** The live arrays in which it keeps what outlasts a run, such as a thermostat's chain, by name. The pair of names {@code ids} and {@code values} is reserved for per-atom values. */
    default Map<String, double[]> state() {
        return Map.of();
    }

    /** Goes on from an earlier {@link #state}. Arrays of another length, such as those of a longer chain, start afresh. */
    default void resume(Map<String, double[]> saved) {
        state().forEach((name, values) -> {
            double[] stored = saved.get(name);
            if (stored != null && stored.length == values.length) {
                System.arraycopy(stored, 0, values, 0, values.length);
            }
        });
    }

    /** Says what it does in a step. This is called as each run starts, and not during the steps. */
    void plan(Plan plan);
}
