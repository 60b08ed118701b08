package org.whirlmd;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Constraint;
import org.whirlmd.model.Group;
import org.whirlmd.model.WhirlException;

/** The conditions on the atoms that the engine relies on. */
final class RunChecks {
    private RunChecks() {}

    /** Programs may write to the atoms' arrays, and may take a group from another simulation. */
    static void requireSoundInput(AtomSystem system, List<Fix> fixes) {
        Atoms atoms = system.atoms();
        boolean charged = atoms.style().hasCharges();
        atoms.ranks().check(() -> {
            for (int atom = 0; atom < atoms.count(); atom++) {
                int type = atoms.types()[atom];
                if (type < 1 || type > system.types()) {
                    throw new WhirlException("Atom " + atoms.ids()[atom] + " has the type " + type
                            + ", but types go from 1 to " + system.types());
                }
                if (charged && !Double.isFinite(atoms.charges()[atom])) {
                    throw new WhirlException("Atom " + atoms.ids()[atom] + " has the charge " + atoms.charges()[atom]);
                }
            }
        });
        for (Fix fix : fixes) {
            if (!system.groups().contains(fix.group())) {
                throw new WhirlException(
                        "A fix acts on the group '" + fix.group().name() + "', which this system does not have");
            }
        }
    }

    /** Joins the bits of the integrated groups, which must not overlap. */
    static int movingGroups(AtomSystem system, List<Fix> fixes) {
        Atoms atoms = system.atoms();
        int moving = 0;
        fixes.stream()
                .filter(fix -> !fix.followsGroup())
                .forEach(fix -> system.requireStatic(fix.group(), "A fix that counts or remembers its atoms"));
        for (Group group : fixes.stream()
                .filter(fix -> fix.integrates() && !(fix instanceof Constraint))
                .map(Fix::group)
                .toList()) {
            if (moving != 0) {
                requireUnmoved(atoms, atoms.indices().filter(atom -> group.contains(atoms, atom)), moving, group);
            }
            moving |= group.bit();
        }
        int others = moving;
        for (Fix fix : fixes) {
            if (fix.integrates() && fix instanceof Constraint bodies) {
                // Bodies may leave some atoms of their group to other integrators.
                requireUnmoved(atoms, bodies.heldAtoms().stream(), others, fix.group());
                moving |= fix.group().bit();
            }
        }
        return moving;
    }

    private static void requireUnmoved(Atoms atoms, IntStream members, int movingGroups, Group group) {
        atoms.ranks()
                .check(() -> members.filter(atom -> (atoms.groups()[atom] & movingGroups) != 0)
                        .findFirst()
                        .ifPresent(atom -> {
                            throw new WhirlException("Atom " + atoms.ids()[atom] + " of group '" + group.name()
                                    + "' is moved by more than one integrator");
                        }));
    }

    /** Each constraint is solved alone, so no two may share an atom. */
    static void requireSeparateConstraints(AtomSystem system, List<Fix> fixes) {
        List<Constraint> constraints = fixes.stream()
                .filter(Constraint.class::isInstance)
                .map(Constraint.class::cast)
                .toList();
        BitSet held = new BitSet();
        for (int index = 0; index < constraints.size() && constraints.size() > 1; index++) {
            BitSet own = constraints.get(index).heldAtoms();
            Atoms atoms = system.atoms();
            atoms.ranks().check(() -> {
                if (own.intersects(held)) {
                    own.and(held);
                    throw new WhirlException("Atom " + atoms.ids()[own.nextSetBit(0)]
                            + " is held by more than one of the fixes shake, rattle and rigid");
                }
            });
            held.or(own);
        }
    }

    /** A 2-D run ignores z, which is right only if all atoms share one z and none moves along it. */
    static void confineToPlane(Atoms atoms, int movingGroups, List<Group> planar) {
        int planarGroups = planar.stream().mapToInt(Group::bit).reduce(0, (a, b) -> a | b);
        // The id and the z of each process's first atom.
        double[] firsts = atoms.ranks()
                .concatenate(atoms.count() == 0 ? new double[0] : new double[] {atoms.ids()[0], atoms.positions()[2]});
        atoms.ranks().check(() -> {
            for (int atom = 0; atom < atoms.count(); atom++) {
                int z = 3 * atom + 2;
                if (atoms.positions()[z] != firsts[1]) {
                    throw new WhirlException(
                            "In 2-D all atoms must have the same z, but atom %s is at %s and atom %s at %s"
                                    .formatted((int) firsts[0], firsts[1], atoms.ids()[atom], atoms.positions()[z]));
                }
                if ((atoms.groups()[atom] & planarGroups) != 0) {
                    atoms.velocities()[z] = 0;
                } else if (atoms.velocities()[z] != 0 && (atoms.groups()[atom] & movingGroups) != 0) {
                    throw new WhirlException("Atom " + atoms.ids()[atom]
                            + " has a z velocity in a 2-D simulation: set it to zero, or use fix enforce2d");
                }
            }
        });
    }
}
