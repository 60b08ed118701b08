package org.whirlmd.io;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Orientation;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/**
 * One per-atom quantity of a dump.
 *
 * @param values given the system at one step, maps an atom's index to its value; several threads use that map
 */
public record DumpColumn(String name, Kind kind, Function<AtomSystem, IntToDoubleFunction> values) {
    private static final Pattern COMPONENT = Pattern.compile("([vfi]?)([xyz])(s?u?)");

    /** How a value is written. */
    public enum Kind {
        INTEGER,
        REAL,
        /** An atom type, written as its element's name. */
        ELEMENT,
        /** An atom type, written as its label. */
        LABEL
    }

    /** The column id, type, typelabel, element, mass, q, mol, proc or procp1, or a component such as x, xs, xu, xsu, ix, vx or fx. */
    public static DumpColumn named(String name) {
        Function<AtomSystem, IntToDoubleFunction> types =
                system -> component(system.atoms().types(), 1, 0);
        return switch (name) {
            case "id" ->
                new DumpColumn(
                        name, Kind.INTEGER, system -> component(system.atoms().ids(), 1, 0));
            case "type" -> new DumpColumn(name, Kind.INTEGER, types);
            case "typelabel" -> new DumpColumn(name, Kind.LABEL, types);
            case "element" -> new DumpColumn(name, Kind.ELEMENT, types);
            case "mol" ->
                new DumpColumn(
                        name, Kind.INTEGER, system -> component(system.atoms().molecules(), 1, 0));
            case "q" ->
                new DumpColumn(name, Kind.REAL, system -> {
                    double[] charges = system.atoms().charges();
                    return atom -> charges[atom];
                });
            case "proc" -> new DumpColumn(name, Kind.INTEGER, _ -> _ -> 0);
            case "procp1" -> new DumpColumn(name, Kind.INTEGER, _ -> _ -> 1);
            case "mass" -> new DumpColumn(name, Kind.REAL, DumpColumn::masses);
            default -> vectorComponent(name);
        };
    }

    /** The columns with these blank-separated names. */
    public static List<DumpColumn> list(String names) {
        return Stream.of(names.split(" ", -1)).map(DumpColumn::named).toList();
    }

    /** This column with its vector, if it has one, turned into the system's {@link Orientation}. */
    DumpColumn inGivenFrame() {
        if (!name.matches("[vf][xyz]|[xyz]u?")) {
            return this;
        }
        boolean isPoint = name.matches("[xyz]u?");
        int axis = name.charAt(isPoint ? 0 : 1) - 'x';
        return new DumpColumn(name, kind, system -> {
            Orientation orientation = system.requireOrientation();
            Box box = system.box();
            List<IntToDoubleFunction> parts = Stream.of("x", "y", "z")
                    .map(letter ->
                            named(name.replaceFirst("[xyz]", letter)).values().apply(system))
                    .toList();
            return atom -> {
                Vec3 own = new Vec3(
                        parts.get(0).applyAsDouble(atom),
                        parts.get(1).applyAsDouble(atom),
                        parts.get(2).applyAsDouble(atom));
                return (isPoint ? orientation.fromBox(own, box) : orientation.fromBox(own)).get(axis);
            };
        });
    }

    private static IntToDoubleFunction masses(AtomSystem system) {
        int[] types = system.atoms().types();
        return atom -> system.mass(types[atom]);
    }

    private static DumpColumn vectorComponent(String name) {
        Matcher parts = COMPONENT.matcher(name);
        if (!parts.matches() || !(parts.group(1).isEmpty() || parts.group(3).isEmpty())) {
            throw new WhirlException("Unknown or unsupported dump attribute '" + name + "'");
        }
        int axis = parts.group(2).charAt(0) - 'x';
        String form = parts.group(1) + parts.group(3);
        return new DumpColumn(name, form.equals("i") ? Kind.INTEGER : Kind.REAL, system -> {
            Atoms atoms = system.atoms();
            Box box = system.box();
            IntToDoubleFunction scaled =
                    atom -> box.fractions(Vec3.at(atoms.positions(), atom)).get(axis);
            return switch (form) {
                case "i" -> component(atoms.images(), 3, axis);
                case "v" -> atom -> atoms.velocities()[3 * atom + axis];
                case "f" -> atom -> atoms.forces()[3 * atom + axis];
                case "s" -> scaled;
                case "u" -> atom -> atoms.unwrapped(atom, box).get(axis);
                case "su" -> atom -> scaled.applyAsDouble(atom) + atoms.images()[3 * atom + axis];
                default -> atom -> atoms.positions()[3 * atom + axis];
            };
        });
    }

    private static IntToDoubleFunction component(int[] values, int stride, int offset) {
        return atom -> values[stride * atom + offset];
    }
}
