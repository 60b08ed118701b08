package org.whirlmd.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.whirlmd.Simulation;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.analysis.TermShape;
import org.whirlmd.analysis.TermValues;
import org.whirlmd.force.bonded.Law;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.WhirlException;

/** The computes with a row for each bond, angle, dihedral or improper, which LAMMPS calls local. */
final class TermComputes {
    private static final String ATTRIBUTES = "batom1 batom2 btype aatom1 aatom2 aatom3 atype"
            + " datom1 datom2 datom3 datom4 dtype iatom1 iatom2 iatom3 iatom4 itype";
    private static final Map<TermKind, String> MEASURES = Map.of(
            TermKind.BOND, "dist dx dy dz engpot force fx fy fz",
            TermKind.ANGLE, "theta eng",
            TermKind.DIHEDRAL, "phi",
            TermKind.IMPROPER, "chi");

    private TermComputes() {}

    static void register(Styles<Quantity> styles) {
        styles.add("property/local", "`" + ATTRIBUTES + "`", TermComputes::attributes);
        for (TermKind kind : TermKind.values()) {
            String names = MEASURES.getOrDefault(kind, "");
            styles.add(
                    kind.noun() + "/local",
                    "`" + names + "`",
                    compute -> new TermValues(
                            compute.group(),
                            kind,
                            words(compute, names).stream()
                                    .map(name -> measure(name, compute.state().simulation))
                                    .toList()));
        }
    }

    private static Quantity attributes(Definition compute) {
        List<String> names = words(compute, ATTRIBUTES);
        char letter = names.getFirst().charAt(0);
        if (names.stream().anyMatch(name -> name.charAt(0) != letter)) {
            throw new WhirlException("The values of compute property/local must all be for one kind of term");
        }
        return new TermValues(
                compute.group(),
                Stream.of(TermKind.values())
                        .filter(kind -> kind.noun().charAt(0) == letter)
                        .findAny()
                        .orElseThrow(),
                names.stream().map(TermComputes::attribute).toList());
    }

    private static List<String> words(Definition compute, String allowed) {
        Inputs.requireAttribute(compute.state(), "mol");
        List<String> words = new ArrayList<>();
        do {
            words.add(compute.arguments().choice("value", allowed.split(" ", -1)));
        } while (compute.arguments().hasNext());
        return words;
    }

    private static ToDoubleFunction<TermShape> attribute(String name) {
        int place = name.charAt(name.length() - 1) - '1';
        return name.endsWith("type") ? TermShape::type : term -> term.id(place);
    }

    private static ToDoubleFunction<TermShape> measure(String name, Simulation simulation) {
        int axis = name.charAt(name.length() - 1) - 'x';
        return switch (name) {
            case "dist" -> TermShape::size;
            case "dx", "dy", "dz" -> term -> term.link(0).get(axis);
            case "engpot" -> ofLaw(simulation, (law, term) -> law.bondEnergy(term.size()));
            case "force" -> ofLaw(simulation, (law, term) -> law.bondForce(term.size()));
            case "fx", "fy", "fz" ->
                ofLaw(
                        simulation,
                        (law, term) -> law.bondForce(term.size()) * term.link(0).get(axis) / term.size());
            case "eng" ->
                ofLaw(
                        simulation,
                        (law, term) -> law.angleEnergy(
                                term.size(), term.link(0).plus(term.link(1)).norm()));
            case "chi" -> term -> Math.toDegrees(Math.abs(term.size()));
            default -> term -> Math.toDegrees(term.size());
        };
    }

    /** A term that is off, or whose kind has no style, has no energy or force. */
    private static ToDoubleFunction<TermShape> ofLaw(Simulation simulation, ToDoubleBiFunction<Law, TermShape> value) {
        return term -> simulation
                .bondedPotential(term.terms().kind())
                .filter(_ -> term.isOn())
                .map(potential -> value.applyAsDouble(potential.requireLaw(term.type()), term))
                .orElse(0.0);
    }
}
