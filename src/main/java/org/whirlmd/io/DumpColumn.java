package org.whirlmd.io;

import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/**
 * One per-atom quantity of a dump.
 *
 * @param values given the system at one step, maps an atom's index to its value
 */
public record DumpColumn(String name, Kind kind, Function<AtomSystem, IntToDoubleFunction> values) {
    private static final Pattern COMPONENT = Pattern.compile("([vfi]?)([xyz])(s?u?)");

    /** How a value is written. */
    public enum Kind {
        INTEGER,
        REAL,
        /** An atom type, written as its element's name. */
        ELEMENT
    }

    /** The column id, type, element or mass, or a component such as x, xs, xu, xsu, ix, vx or fx. */
    public static DumpColumn named(String name) {
        return switch (name) {
            case "id" ->
                new DumpColumn(
                        name, Kind.INTEGER, system -> component(system.atoms().ids(), 1, 0));
            case "type", "element" ->
                new DumpColumn(
                        name,
                        name.equals("type") ? Kind.INTEGER : Kind.ELEMENT,
                        system -> component(system.atoms().types(), 1, 0));
            case "mass" ->
                new DumpColumn(
                        name,
                        Kind.REAL,
                        system -> atom -> system.mass(system.atoms().types()[atom]));
            default -> vectorComponent(name);
        };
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
