package org.whirlmd.io;

import java.util.List;
import org.whirlmd.model.AtomStyle;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** The sections of a restart file that have a row for each atom. */
final class AtomSections {
    private static final String STYLE = "atoms/style";

    private AtomSections() {}

    /** 0 for any other section. */
    static int rowBytes(String name) {
        return switch (name) {
            case "atoms/id", "atoms/type", "atoms/groups", "atoms/molecule" -> Integer.BYTES;
            case "atoms/image" -> 3 * Integer.BYTES;
            case "atoms/charge" -> Double.BYTES;
            case "atoms/position", "atoms/velocity" -> 3 * Double.BYTES;
            default -> 0;
        };
    }

    static void put(Sections sections, Atoms atoms) {
        int count = atoms.count();
        sections.putShare("atoms/id", atoms.ids(), count);
        sections.putShare("atoms/type", atoms.types(), count);
        sections.putShare("atoms/groups", atoms.groups(), count);
        sections.putShare("atoms/image", atoms.images(), 3 * count);
        sections.putShare("atoms/position", atoms.positions(), 3 * count);
        sections.putShare("atoms/velocity", atoms.velocities(), 3 * count);
        if (atoms.style() != AtomStyle.ATOMIC) {
            sections.putWords(STYLE, List.of(atoms.style().spelling()));
        }
        if (atoms.style().hasCharges()) {
            sections.putShare("atoms/charge", atoms.charges(), count);
        }
        if (atoms.style().hasMolecules()) {
            sections.putShare("atoms/molecule", atoms.molecules(), count);
        }
    }

    static Atoms read(Sections sections) {
        long total = sections.countInts("atoms/id");
        int[] ids = sections.ints("atoms/id");
        Atoms atoms = new Atoms(
                sections.has(STYLE) ? sections.choice(STYLE, AtomStyle.values()) : AtomStyle.ATOMIC, sections.ranks);
        sections.requireBytes("atoms/position", rowBytes("atoms/position") * total);
        sections.ranks.check(() -> atoms.extend(ids.length));
        atoms.recount();
        System.arraycopy(ids, 0, atoms.ids(), 0, ids.length);
        sections.read("atoms/type", atoms.types(), total);
        sections.read("atoms/groups", atoms.groups(), total);
        sections.read("atoms/image", atoms.images(), 3 * total);
        sections.read("atoms/position", atoms.positions(), 3 * total);
        sections.read("atoms/velocity", atoms.velocities(), 3 * total);
        if (atoms.style().hasCharges()) {
            sections.read("atoms/charge", atoms.charges(), total);
        }
        if (atoms.style().hasMolecules()) {
            sections.read("atoms/molecule", atoms.molecules(), total);
        }
        return atoms;
    }

    /** Refuses values that Whirl never writes. The checksums were right, so another program has. */
    static void check(AtomSystem system) {
        Atoms atoms = system.atoms();
        Box box = system.box();
        int named = system.groups().stream().mapToInt(Group::bit).sum();
        system.ranks().check(() -> {
            for (int atom = 0; atom < atoms.count(); atom++) {
                int id = Require.between(atoms.ids()[atom], 1, Integer.MAX_VALUE, "An atom id");
                system.requireType(atoms.types()[atom]);
                Require.position(Vec3.at(atoms.positions(), atom), atoms.firstPlace() + atom, box);
                if (!Vec3.at(atoms.velocities(), atom).isFinite()) {
                    throw new WhirlException("The velocity of atom " + id + " is not finite");
                }
                if (!Group.ALL.contains(atoms, atom) || (atoms.groups()[atom] & ~named) != 0) {
                    throw new WhirlException("Atom " + id + " is not in the group 'all', or is in one with no name");
                }
                if (atoms.style().hasCharges()) {
                    Require.finite(atoms.charges()[atom], "A charge");
                }
                if (atoms.style().hasMolecules()) {
                    Require.between(atoms.molecules()[atom], 0, Integer.MAX_VALUE, "A molecule id");
                }
            }
        });
    }
}
