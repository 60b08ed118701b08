package org.whirlmd.force;

import java.util.List;
import java.util.stream.IntStream;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Kinds;
import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;

/** A set of unordered pairs of atom types, counted from 1. */
@FunctionalInterface
interface TypePairs {
    TypePairs ALL = (_, _) -> true;

    /** Gives something for an ordered pair of types. */
    interface Rule<T> {
        T of(int typeI, int typeJ);
    }

    boolean has(int typeI, int typeJ);

    /** Whether a type is in any pair. */
    default boolean involves(int type, int types) {
        return IntStream.rangeClosed(1, types).anyMatch(other -> has(type, other));
    }

    /** Whether it holds every pair of this many types. */
    default boolean hasAll(int types) {
        return !list(types, this::has).contains(false);
    }

    /** Lists a value for every ordered pair, that of (i, j) at {@link #index}. */
    static <T> List<T> list(int types, Rule<T> rule) {
        return IntStream.range(0, types * types)
                .mapToObj(at -> rule.of(at / types + 1, at % types + 1))
                .toList();
    }

    /** Such a list by kinds, with {@code none} for the pairs that are excluded. */
    static <T> List<T> byKinds(List<T> byTypes, int types, Kinds kinds, T none) {
        return list(
                kinds.count(),
                (i, j) -> kinds.excludes(i, j) ? none : byTypes.get(index(kinds.type(i), kinds.type(j), types)));
    }

    static int index(int typeI, int typeJ, int types) {
        return (typeI - 1) * types + typeJ - 1;
    }

    /** The key of an unordered pair in maps; sorted, the lower type comes first. */
    static List<Integer> key(int typeI, int typeJ) {
        Require.between(Math.min(typeI, typeJ), 1, AtomSystem.MAX_TYPES, "An atom type");
        Require.between(Math.max(typeI, typeJ), 1, AtomSystem.MAX_TYPES, "An atom type");
        return List.of(Math.min(typeI, typeJ), Math.max(typeI, typeJ));
    }

    static WhirlException notSet(int typeI, int typeJ) {
        return new WhirlException("The pair coefficients of atom types " + Math.min(typeI, typeJ) + " "
                + Math.max(typeI, typeJ) + " are not set");
    }
}
