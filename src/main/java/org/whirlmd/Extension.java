package org.whirlmd;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.force.bonded.ParametricPotential;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Group;

/**
 * Styles that another jar adds to scripts and restart files. Name the class in {@code META-INF/services/org.whirlmd.Extension}, and
 * put the jar on the class path. Its styles then run on every back end. A name that Whirl or another extension has already is an error.
 */
public interface Extension {
    /** A {@code fix} or {@code compute} command, read up to its style. Words that are not taken are an error. */
    interface Request {
        AtomSystem system();

        Group group();

        boolean hasNext();

        /** Takes the next word. Here and below, {@code what} names it in messages. */
        String word(String what);

        /** Takes the next word if it is this one. */
        boolean take(String keyword);

        /** Takes a number. */
        double number(String what);

        /** Takes a number, or the {@code v_name} of an equal-style variable, which may change during a run. */
        Value value(String what);
    }

    /** Pair styles by name. A subclass of {@link org.whirlmd.force.AnalyticPotential} must report that name as its style. */
    default Map<String, PairStyles.Style> pairStyles() {
        return Map.of();
    }

    /** Makers of bond, angle, dihedral and improper styles, which name themselves. */
    default List<Supplier<ParametricPotential>> bondedStyles() {
        return List.of();
    }

    /** Fix styles by name. Scripts can read the energy and the total forces of an {@link org.whirlmd.dynamics.ExternalForce}. */
    default Map<String, Function<Request, Fix>> fixes() {
        return Map.of();
    }

    /** Compute styles by name. */
    default Map<String, Function<Request, Quantity>> computes() {
        return Map.of();
    }
}
