package org.whirlmd.force;

import java.util.List;
import java.util.stream.IntStream;
import org.whirlmd.model.WhirlException;

/** Says which of a potential's elements each atom type is. */
final class ElementMap {
    /** The name for a type that another potential of a hybrid serves. */
    static final String NONE = "NULL";

    private final List<String> names;
    private final List<String> known;

    /** @param names an element or {@link #NONE} for each type, type 1 first */
    ElementMap(List<String> names, List<String> known) {
        for (String name : names) {
            if (!name.equals(NONE) && !known.contains(name)) {
                throw new WhirlException(
                        "The potential has no element '" + name + "'; it has: " + String.join(", ", known));
            }
        }
        this.names = List.copyOf(names);
        this.known = known;
    }

    boolean has(int type) {
        return type >= 1 && type <= names.size() && !names.get(type - 1).equals(NONE);
    }

    /** The place of a type's element among the potential's. */
    int index(int type) {
        if (!has(type)) {
            throw TypePairs.notSet(type, type);
        }
        return known.indexOf(names.get(type - 1));
    }

    int highestType() {
        return IntStream.rangeClosed(1, names.size()).filter(this::has).max().orElse(0);
    }
}
