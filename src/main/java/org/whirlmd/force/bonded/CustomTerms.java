package org.whirlmd.force.bonded;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.whirlmd.force.Formula;
import org.whirlmd.model.Require;
import org.whirlmd.model.TermKind;

/**
 * Bonded terms with any smooth energy, given as a Java function. The force follows by automatic differentiation, and both
 * are tabulated, so they run on every back end. Each is right to 1e-9 of its size nearby or, if that is more, of its median
 * size; a function that is too rough for that is refused.
 *
 * {@snippet :
 * simulation.setBondedPotential(CustomTerms.bonds(0.5, 2).set(1, r -> r.subtract(1).pow(4).multiply(500)));
 * }
 */
public final class CustomTerms extends BondedPotential {
    private final double from, to;
    private final Map<Integer, Law> laws = new HashMap<>();

    private CustomTerms(TermKind kind, double from, double to) {
        super(kind, "custom");
        this.from = from;
        this.to = to;
    }

    /** Energies of the length. A bond that leaves this range stops the run. */
    public static CustomTerms bonds(double shortest, double longest) {
        Require.positive(longest - Require.notNegative(shortest, "The shortest length"), "The range of lengths");
        return new CustomTerms(TermKind.BOND, shortest, longest);
    }

    /** Energies of the angle, from 0 to pi. */
    public static CustomTerms angles() {
        return new CustomTerms(TermKind.ANGLE, 0, Math.PI);
    }

    /** Energies of the dihedral angle, from -pi to pi, which is 0 for cis. */
    public static CustomTerms dihedrals() {
        return new CustomTerms(TermKind.DIHEDRAL, -Math.PI, Math.PI);
    }

    /** The same for impropers. */
    public static CustomTerms impropers() {
        return new CustomTerms(TermKind.IMPROPER, -Math.PI, Math.PI);
    }

    public CustomTerms set(int type, Formula energy) {
        laws.put(noted(type), Law.tabulated(kind(), energy, from, to));
        return this;
    }

    @Override
    public Optional<Law> lawOf(int type) {
        return Optional.ofNullable(laws.get(type));
    }
}
