package org.whirlmd.force.bonded;

import java.util.List;
import java.util.Optional;
import org.whirlmd.model.Require;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Terms;
import org.whirlmd.model.WhirlException;

/** The energy of all bonds, or of all angles, dihedrals or impropers: a {@link Law} for each of their types. */
public abstract class BondedPotential {
    private final TermKind kind;
    private final String style;
    private int highestType;

    protected BondedPotential(TermKind kind, String style) {
        this.kind = kind;
        this.style = style;
    }

    public final TermKind kind() {
        return kind;
    }

    /** Its name in scripts. */
    public final String style() {
        return style;
    }

    /** The words that follow that name. */
    public List<String> arguments() {
        return List.of();
    }

    /** The law of a type, counted from 1, if it has been set. */
    public abstract Optional<Law> lawOf(int type);

    public final Law requireLaw(int type) {
        return lawOf(type)
                .orElseThrow(() ->
                        new WhirlException("The coefficients of %s type %s are not set".formatted(kind.noun(), type)));
    }

    /** The rest length of a type of bond, or in radians the rest angle of a type of angle. */
    public final double equilibrium(int type) {
        return requireLaw(type).equilibrium();
    }

    /** Checks and notes that a type is being given coefficients, and returns it. */
    protected final int noted(int type) {
        highestType = Math.max(highestType, Require.between(type, 1, Terms.MAX_TYPES, "The " + kind.noun() + " type"));
        return type;
    }

    /** Refuses coefficients for a type beyond so many. */
    void requireTypes(int types) {
        if (highestType > types) {
            throw new WhirlException("The %s has coefficients for type %s, but the system has only %s %s types"
                    .formatted(this, highestType, types, kind.noun()));
        }
    }

    /** Such as "bond style fene", for messages. */
    @Override
    public final String toString() {
        return kind.noun() + " style " + style;
    }
}
