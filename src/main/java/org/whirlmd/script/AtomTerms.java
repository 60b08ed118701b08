package org.whirlmd.script;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.whirlmd.io.DumpColumn;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Body;
import org.whirlmd.model.Group;
import org.whirlmd.model.Tensor;
import org.whirlmd.model.WhirlException;
import org.whirlmd.script.formula.Query;
import org.whirlmd.script.formula.Term;

/** The parts of formulas that look at atoms: attributes, masks, and the group and region functions. */
final class AtomTerms {
    private static final Set<String> ATTRIBUTES =
            Set.of("id", "type", "mass", "x", "y", "z", "vx", "vy", "vz", "fx", "fy", "fz", "q", "mol", "radius");

    private AtomTerms() {}

    static boolean isAttribute(String name) {
        return ATTRIBUTES.contains(name);
    }

    static Term attribute(AtomSystem system, String name) {
        Atoms atoms = system.atoms();
        int[] ids = atoms.ids(), types = atoms.types();
        return switch (name) {
            case "id" -> Term.of(atoms.count(), atom -> ids[atom]);
            case "type" -> Term.of(atoms.count(), atom -> types[atom]);
            case "mass" -> Term.of(atoms.count(), atom -> system.mass(types[atom]));
            case "q", "mol" ->
                Term.of(atoms.count(), DumpColumn.named(name).values().apply(system));
            case "x", "y", "z" -> component(atoms, atoms.positions(), name);
            case "vx", "vy", "vz" -> component(atoms, atoms.velocities(), name);
            case "fx", "fy", "fz" -> component(atoms, atoms.forces(), name);
            default -> throw new WhirlException("The atoms have no attribute '" + name + "'");
        };
    }

    private static Term component(Atoms atoms, double[] vectors, String name) {
        int axis = name.charAt(name.length() - 1) - 'x';
        return Term.of(atoms.count(), atom -> vectors[3 * atom + axis]);
    }

    /** {@code gmask}, {@code rmask} and {@code grmask}. */
    static Term mask(ScriptState state, Query query, List<String> words) {
        IntPredicate member = selection(
                state,
                query == Query.RMASK ? Group.ALL.name() : words.getFirst(),
                query == Query.GMASK ? List.of() : List.of(words.getLast()));
        return Term.of(state.system().atoms().count(), atom -> member.test(atom) ? 1 : 0);
    }

    private static IntPredicate selection(ScriptState state, String groupName, List<String> regions) {
        AtomSystem system = state.system();
        Atoms atoms = system.atoms();
        Group group = system.group(groupName);
        IntPredicate member = atom -> group.contains(atoms, atom);
        for (String region : regions) {
            member = member.and(system.within(ScriptState.find(state.regions, "region", region)));
        }
        return member;
    }

    /** A function such as {@code xcm(group,x)} or {@code xcm(group,x,region)}. */
    static double measure(ScriptState state, Query query, List<String> words) {
        AtomSystem system = state.system();
        if (query == Query.COUNT && words.equals(List.of(Group.ALL.name()))) {
            // This needs no copy of the atoms from a GPU.
            return system.atomCount();
        }
        List<String> regions = words.subList(query.fewestWords(), words.size());
        int[] members = system.select(selection(state, words.getFirst(), regions));
        Body body = new Body(system, members);
        Arguments arguments =
                new Arguments(query.spelling() + "()", words.subList(1, words.size()), state.atomLabels());
        return switch (query) {
            case COUNT -> body.count();
            case MASS -> body.mass();
            case KE -> body.kineticEnergy();
            case GYRATION -> body.gyrationRadius();
            case XCM -> body.center().get(arguments.axis("direction"));
            case VCM -> body.velocity().get(arguments.axis("direction"));
            case FCM -> body.force().get(arguments.axis("direction"));
            case ANGMOM -> body.angularMomentum().get(arguments.axis("direction"));
            case TORQUE -> body.torque().get(arguments.axis("direction"));
            case OMEGA -> body.spin().get(arguments.axis("direction"));
            case INERTIA -> component(body.inertia(), arguments);
            case BOUND -> {
                String side = arguments.choice("side", "xmin", "xmax", "ymin", "ymax", "zmin", "zmax");
                int axis = side.charAt(0) - 'x';
                yield side.endsWith("min") ? body.lowest(axis) : body.highest(axis);
            }
            case CHARGE -> {
                double[] charges = system.atoms().charges();
                yield system.ranks()
                        .sum(Arrays.stream(members)
                                .mapToDouble(atom -> charges[atom])
                                .sum());
            }
            default -> throw new IllegalArgumentException(query + " measures no group");
        };
    }

    private static double component(Tensor tensor, Arguments arguments) {
        return switch (arguments.choice("component", "xx", "yy", "zz", "xy", "xz", "yz")) {
            case "xx" -> tensor.xx();
            case "yy" -> tensor.yy();
            case "zz" -> tensor.zz();
            case "xy" -> tensor.xy();
            case "xz" -> tensor.xz();
            default -> tensor.yz();
        };
    }
}
