package org.whirlmd.model;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The pairs of atoms that do not interact, by their types, groups or molecules. */
public final class Exclusions {
    private record GroupPair(int first, int second) {}

    /** The pairs of a group's atoms that are within one molecule, or else those that are not. */
    public record ByMolecule(Group group, boolean within) {}

    private final List<ByMolecule> byMolecule = new ArrayList<>();
    private final BitSet typePairs = new BitSet();
    private final List<GroupPair> groupPairs = new ArrayList<>();

    Exclusions() {}

    public void excludeTypes(int first, int second) {
        Require.between(Math.min(first, second), 1, AtomSystem.MAX_TYPES, "An atom type");
        Require.between(Math.max(first, second), 1, AtomSystem.MAX_TYPES, "An atom type");
        typePairs.set(key(first, second));
    }

    /** Excludes every pair with one atom in each group. The two may be the same. */
    public void excludeGroups(Group first, Group second) {
        groupPairs.add(new GroupPair(first.bit(), second.bit()));
        groupPairs.add(new GroupPair(second.bit(), first.bit()));
    }

    public void excludeMolecules(Group group, boolean within) {
        byMolecule.add(new ByMolecule(group, within));
    }

    public List<ByMolecule> byMolecule() {
        return List.copyOf(byMolecule);
    }

    public boolean hasMolecules() {
        return !byMolecule.isEmpty();
    }

    /** Whether any exclusion names a group. */
    public boolean uses(Group group) {
        return (groupBits() & group.bit()) != 0
                || byMolecule.stream().anyMatch(rule -> rule.group().equals(group));
    }

    /** Whether types or groups alone exclude any pairs. */
    public boolean hasKinds() {
        return !typePairs.isEmpty() || !groupPairs.isEmpty();
    }

    public void clear() {
        byMolecule.clear();
        typePairs.clear();
        groupPairs.clear();
    }

    public boolean isEmpty() {
        return !hasKinds() && !hasMolecules();
    }

    /** The bits of the groups that exclude each other. */
    public int groupBits() {
        return groupPairs.stream().mapToInt(GroupPair::first).reduce(0, (a, b) -> a | b);
    }

    /** For the atoms with two indices. */
    public boolean excludes(Atoms atoms, int i, int j) {
        for (int index = 0; index < byMolecule.size(); index++) {
            ByMolecule rule = byMolecule.get(index);
            if ((atoms.groups()[i] & atoms.groups()[j] & rule.group().bit()) != 0
                    && (atoms.molecules()[i] == atoms.molecules()[j]) == rule.within()) {
                return true;
            }
        }
        return excludes(atoms.types()[i], atoms.groups()[i], atoms.types()[j], atoms.groups()[j]);
    }

    /** For two atoms with these types and group bits. */
    public boolean excludes(int typeI, int groupsI, int typeJ, int groupsJ) {
        for (int index = 0; index < groupPairs.size(); index++) {
            GroupPair pair = groupPairs.get(index);
            if ((groupsI & pair.first()) != 0 && (groupsJ & pair.second()) != 0) {
                return true;
            }
        }
        return typePairs.get(key(typeI, typeJ));
    }

    private static int key(int first, int second) {
        int larger = Math.max(first, second);
        return larger * (larger - 1) / 2 + Math.min(first, second);
    }
}
