package org.whirlmd.script;

import java.util.Map;
import java.util.Optional;
import org.whirlmd.analysis.Layout;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.analysis.Snapshot;
import org.whirlmd.dynamics.program.Fix;

/**
 * What a fix does while it is in force. Every part is optional. Fixes take their turns in the order of the script, at
 * the start and end of each run and at the steps that they ask for.
 */
interface FixAction extends RunHook {
    /** The action of a fix that has no output, state or options. */
    static FixAction of(Fix fix) {
        return new FixAction() {
            @Override
            public Optional<Fix> dynamics() {
                return Optional.of(fix);
            }
        };
    }

    /** What {@code f_ID} refers to. */
    default Quantity values() {
        return () -> Layout.NONE;
    }

    /** Reads the value of a {@code fix_modify} keyword. Returns false if the style does not have that keyword. */
    default boolean modify(String keyword, Arguments arguments) {
        return false;
    }

    /** What it does to the atoms during steps. It is asked for as each run starts, and so sees {@code fix_modify}. */
    default Optional<Fix> dynamics() {
        return Optional.empty();
    }

    /** Whether it changes the box, so that the preset thermo styles show the volume. */
    default boolean changesBox() {
        return false;
    }

    /** The energy that it has handed to a reservoir so far: its part of the thermo keyword {@code ecouple}. */
    default double coupledEnergy(Snapshot now) {
        return 0;
    }

    /** The first step at or after the given one at which it wants to {@link #observe}. */
    default long nextStep(long from) {
        return Long.MAX_VALUE;
    }

    /** Whether it also {@link #observe observes} the iterations of a minimisation, as averages and prints do not. */
    default boolean observesMinimization() {
        return false;
    }

    /** Called before the output of that step. It must not change the simulation. */
    default void observe(Snapshot now) {}

    /** What it needs to go on from a restart file, as named lists of numbers. Their bits are stored unchanged. */
    default Map<String, double[]> save() {
        return Map.of();
    }

    /** Called right after its definition, with what a fix of the same ID and style has {@link #save saved}. */
    default void restore(Map<String, double[]> saved) {}

    /** Takes it out of the simulation, for {@code unfix} or a new fix with its ID. {@link #close} follows. */
    default void remove() {}

    /** Closes its files. At the end of a script and at {@code clear}, this is called without {@link #remove}. */
    default void close() {}
}
