package org.whirlmd.model;

import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The bonds, angles, dihedrals and impropers of a system, and how its bonds weaken pair forces. */
public final class Topology {
    private final AtomStyle style;
    private final Map<TermKind, Terms> byKind = new EnumMap<>(TermKind.class);
    private Terms removedBonds = new Terms(TermKind.BOND, 1);
    private SpecialBonds specialBonds = SpecialBonds.DEFAULT;

    /** With no terms, and no types for them. */
    public Topology(AtomStyle style) {
        this.style = style;
        for (TermKind kind : TermKind.values()) {
            byKind.put(kind, new Terms(kind, 0));
        }
    }

    /** Gives a kind that has no types yet this many. */
    public Terms define(TermKind kind, int types) {
        style.requireTypes(kind, types);
        if (of(kind).typeCount() > 0) {
            throw new WhirlException("The number of " + kind.noun() + " types is set already");
        }
        byKind.put(kind, new Terms(kind, types));
        return of(kind);
    }

    public Terms of(TermKind kind) {
        return Objects.requireNonNull(byKind.get(kind));
    }

    /** Every kind, in the order of {@link TermKind}. */
    public List<Terms> all() {
        return List.copyOf(byKind.values());
    }

    public SpecialBonds specialBonds() {
        return specialBonds;
    }

    public void setSpecialBonds(SpecialBonds value) {
        specialBonds = value;
    }

    /** Removes terms. As in LAMMPS, removed bonds go on weakening pair forces, until they are {@link #forgetRemovedBonds forgotten}. */
    public void remove(TermKind kind, BitSet doomed) {
        if (kind == TermKind.BOND) {
            doomed.stream().forEach(term -> removedBonds.add(1, of(kind).atomsOf(term)));
        }
        of(kind).remove(doomed);
    }

    public void forgetRemovedBonds() {
        removedBonds = new Terms(TermKind.BOND, 1);
    }

    /** The bonds that decide which pairs are special. */
    Terms specialLinks() {
        if (removedBonds.count() == 0) {
            return of(TermKind.BOND);
        }
        Terms both = new Terms(TermKind.BOND, of(TermKind.BOND).typeCount());
        Stream.of(of(TermKind.BOND), removedBonds).forEach(bonds -> both.append(bonds, bonds.count(), 0));
        return both;
    }

    /**
     * Whether this process has any term, or a removed bond that still counts.
     *
     * @hidden
     */
    public boolean holdsTerms() {
        return !lists().isEmpty();
    }

    /** The same types, coefficients and special bonds. */
    Topology withoutTerms() {
        Topology copy = new Topology(style);
        byKind.forEach((kind, terms) -> copy.byKind.put(kind, terms.withoutTerms()));
        copy.specialBonds = specialBonds;
        return copy;
    }

    /**
     * This process's even share of terms that every process has all of.
     *
     * @hidden
     */
    public Topology sharedAmong(Ranks ranks) {
        for (Terms terms : everyList()) {
            BitSet others = new BitSet();
            others.set(0, terms.count());
            others.clear((int) ranks.evenStart(terms.count(), ranks.rank()), (int)
                    ranks.evenStart(terms.count(), ranks.rank() + 1));
            terms.remove(others);
        }
        return this;
    }

    /** Every list that names atoms by id. */
    List<Terms> everyList() {
        return Stream.concat(byKind.values().stream(), Stream.of(removedBonds)).toList();
    }

    /** Those that are not empty. */
    List<Terms> lists() {
        return everyList().stream().filter(terms -> terms.count() > 0).toList();
    }

    /** The ids that this process's terms name, with repeats. */
    int[] namedIds() {
        return lists().stream()
                .flatMapToInt(terms -> Arrays.stream(terms.namedIds()))
                .toArray();
    }

    /**
     * Removes the terms of atoms that are gone. All processes call it at once.
     *
     * @param mayCut whether a term may also have atoms that are left
     * @return how many of the removed terms did
     */
    public int dropLost(Atoms left, boolean mayCut) {
        Ranks ranks = left.ranks();
        if (!ranks.any(holdsTerms())) {
            return 0;
        }
        IntPredicate gone = absentFrom(left);
        int cut = 0;
        for (Terms terms : everyList()) {
            if (!mayCut && !terms.equals(removedBonds)) {
                ranks.check(() -> terms.requireUncut(gone));
            }
            cut += terms.removeAtoms(gone);
        }
        return ranks.sum(cut);
    }

    private IntPredicate absentFrom(Atoms atoms) {
        if (atoms.ranks().isAlone()) {
            AtomIndex index = new AtomIndex(atoms);
            return id -> index.of(id) < 0;
        }
        int[] ids = namedIds(), places = new Directory(atoms).placesOf(ids);
        int[] absent = IntStream.range(0, ids.length)
                .filter(at -> places[at] < 0)
                .map(at -> ids[at])
                .sorted()
                .toArray();
        return id -> Arrays.binarySearch(absent, id) >= 0;
    }

    /**
     * How many terms of each kind this process has.
     *
     * @hidden
     */
    public int[] counts() {
        return byKind.values().stream().mapToInt(Terms::count).toArray();
    }

    /**
     * Like {@link Atoms#dealFrom}, given the {@link #counts} before terms were added.
     *
     * @hidden
     */
    public void dealFrom(Ranks ranks, int[] firsts) {
        List<Terms> lists = all();
        IntStream.range(0, firsts.length).forEach(kind -> lists.get(kind).dealFrom(ranks, firsts[kind]));
    }

    /** Takes over the labels, coefficients and terms of a topology with the same types, and raises its atom ids. */
    public void addAll(Topology other, int idOffset) {
        for (Terms added : other.all()) {
            Terms own = of(added.kind());
            own.labels().setAll(added.labels());
            added.coefficients().forEach((type, words) -> own.setCoefficients(added.style(), type, words));
            own.append(added, added.count(), idOffset);
        }
    }
}
