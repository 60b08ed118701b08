package org.whirlmd.force.bonded;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.whirlmd.force.Addend;
import org.whirlmd.model.AtomIndex;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Excerpt;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.Require;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Terms;
import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.Accounts;
import org.whirlmd.neighbor.Ties;

/**
 * The bonds, angles, dihedrals and impropers that exert forces in one job, listed by atom.
 *
 * <p>The table begins with where each atom's record does, and where the last one ends. For each kind that has terms, a
 * record holds their count and then, for each, its code and the origins of its atoms; a bond leaves out the atom itself.
 * Counts and codes are stored as -1 - n, which tells them from origins.
 *
 * @hidden
 */
public final class BondedTerms implements Addend {
    /** The faults. In place of an atom they name the word of the table that holds the bond's partner. */
    static final int BROKEN = 1, OFF_TABLE = 2, TOO_LONG = 3, FAULT_BITS = 2;

    /** Records are padded to one width if that is at most this many words, or twice the mean. */
    private static final int NARROW = 16;

    /** Roughly what one host thread takes for a word of the table. */
    private static final double SECONDS_PER_WORD = 6e-9;

    /** In the order of their bytes among the columns. */
    private static final List<Contribution> SOURCES =
            List.of(Contribution.BOND, Contribution.ANGLE, Contribution.DIHEDRAL, Contribution.IMPROPER);

    /** The terms of one kind, with the code of each; 0 for one that exerts no force. */
    @SuppressWarnings("ArrayRecordComponent") // Never changed.
    private record Section(TermKind kind, int[] origins, int[] codes) {
        int words() {
            return kind == TermKind.BOND ? 2 : 1 + kind.atoms();
        }
    }

    private final List<TermKind> kinds;
    private final int atoms;
    private final int forms;
    private final double[] values;
    private final int[] table;
    private final int width;

    private BondedTerms(int atoms, List<Section> sections, BondedValues laws) {
        this.atoms = atoms;
        kinds = sections.stream().map(Section::kind).toList();
        forms = laws.forms();
        values = laws.finish();
        int[] next = lengths(atoms, sections);
        long words = Arrays.stream(next).asLongStream().sum();
        int longest = Arrays.stream(next).max().orElse(0);
        width = longest <= Math.max(NARROW, 2 * words / Math.max(1, atoms)) ? longest : 0;
        table = new int
                [Require.between(atoms + 1 + words, 0, Integer.MAX_VALUE / 4, "The size of the table of bonded terms")];
        table[0] = atoms + 1;
        for (int atom = 0; atom < atoms; atom++) {
            table[atom + 1] = table[atom] + next[atom];
            next[atom] = table[atom];
        }
        sections.forEach(section -> append(section, next));
    }

    /**
     * Nothing if no term exerts a force. A collective, since all processes must have the same kinds.
     *
     * @param constrained the indices of the terms of a kind that are held rigid
     * @param ends is asked for only if a law needs it
     */
    public static Optional<BondedTerms> bind(
            Excerpt excerpt,
            Map<TermKind, BondedPotential> potentials,
            Function<TermKind, BitSet> constrained,
            Supplier<EndPairs> ends) {
        AtomSystem system = excerpt.system();
        Ranks ranks = excerpt.ranks();
        potentials.forEach((kind, potential) ->
                potential.requireTypes(system.topology().of(kind).typeCount()));
        if (!ranks.any(system.topology().holdsTerms())) {
            return Optional.empty();
        }
        AtomIndex index = new AtomIndex(system.atoms());
        ranks.check(() -> index.repeatedId().ifPresent(id -> {
            throw new WhirlException("Several atoms have the id " + id + ", so bonded terms cannot tell them apart");
        }));
        BondedValues laws = new BondedValues();
        List<Section> sections = new ArrayList<>();
        for (Terms terms : system.topology().all()) {
            BondedPotential potential = potentials.get(terms.kind());
            boolean exist = ranks.any(terms.count() > 0);
            if (exist && potential == null && !terms.coefficients().isEmpty()) {
                throw new WhirlException(
                        "A file gave %1$s coefficients while there was no %1$s style: set that before the file is read"
                                .formatted(terms.kind().noun()));
            }
            if (exist && potential != null) {
                int[] origins = ranks.agree(() -> terms.origins(index));
                int[] codes = ranks.agree(
                        () -> codes(terms, origins, potential, constrained.apply(terms.kind()), laws, ends));
                if (ranks.any(Arrays.stream(codes).anyMatch(code -> code != 0))) {
                    sections.add(new Section(terms.kind(), origins, codes));
                }
            }
        }
        return sections.isEmpty() ? Optional.empty() : Optional.of(new BondedTerms(system.atomCount(), sections, laws));
    }

    public int[] table() {
        return table;
    }

    /** The words that each record is padded to, or 0. */
    public int width() {
        return width;
    }

    /** The values of the laws. */
    public double[] values() {
        return values;
    }

    /** The set of closed forms in use. */
    public int forms() {
        return forms;
    }

    /** The energy columns as {@link BondedMixed#force} takes them. */
    public int columns(Accounts accounts) {
        return kinds.stream()
                .mapToInt(kind -> accounts.column(sourceOf(kind)) << (Byte.SIZE * SOURCES.indexOf(sourceOf(kind))))
                .sum();
    }

    @Override
    public Set<Contribution> sources() {
        return kinds.stream().map(BondedTerms::sourceOf).collect(Collectors.toSet());
    }

    @Override
    public double hostSeconds() {
        return SECONDS_PER_WORD * (table.length - atoms);
    }

    @Override
    public void tell(int count, Ties ties) {
        for (int atom = 0; atom < count; atom++) {
            for (int at = table[atom]; at < table[atom + 1]; at++) {
                if (table[at] >= 0 && table[at] != atom) {
                    ties.reads(atom, table[at]);
                }
            }
        }
    }

    @Override
    public boolean mayFail() {
        return kinds.contains(TermKind.BOND);
    }

    @Override
    public Optional<String> fault(int code, int word, Atoms all) {
        if (code > TOO_LONG) {
            return Optional.empty();
        }
        // No record is empty, and a partner is never its first word.
        int own = all.ids()[-2 - Arrays.binarySearch(table, 0, atoms + 1, word)], other = all.ids()[table[word]];
        String bond = "bond between atoms " + Math.min(own, other) + " and " + Math.max(own, other);
        return Optional.of(
                switch (code) {
                    case BROKEN ->
                        "The FENE " + bond
                                + " has reached its limit R0; atoms may overlap, or the time step may be too long";
                    case OFF_TABLE -> "The " + bond + " has left the range of its table";
                    default -> "The " + bond + " spans half the box, so the image that it joins is ambiguous";
                });
    }

    private static Contribution sourceOf(TermKind kind) {
        return Contribution.valueOf(kind.name());
    }

    private static int[] codes(
            Terms terms,
            int[] origins,
            BondedPotential potential,
            BitSet constrained,
            BondedValues laws,
            Supplier<EndPairs> ends) {
        Law[] byType = new Law[terms.typeCount() + 1];
        int[] shared = new int[byType.length], codes = new int[terms.count()];
        EndPairs pairs = null;
        for (int term = 0, width = terms.kind().atoms(); term < codes.length; term++) {
            int type = terms.types()[term];
            Law law = byType[type] != null ? byType[type] : potential.requireLaw(type);
            byType[type] = law;
            if (law.form == Forms.NONE
                    || constrained.get(term)
                    || terms.switchedOff().get(term)) {
                continue;
            }
            if (law.endWeight > 0) {
                pairs = pairs == null ? ends.get() : pairs;
                codes[term] = laws.code(law, pairs.between(origins[width * term], origins[width * term + width - 1]));
            } else {
                shared[type] = shared[type] != 0 ? shared[type] : laws.code(law, null);
                codes[term] = shared[type];
            }
        }
        return codes;
    }

    private static int[] lengths(int atoms, List<Section> sections) {
        int[] lengths = new int[atoms];
        Arrays.fill(lengths, sections.size());
        for (Section section : sections) {
            for (int at = 0, width = section.kind.atoms(); at < section.origins.length; at++) {
                lengths[section.origins[at]] += section.codes[at / width] == 0 ? 0 : section.words();
            }
        }
        return lengths;
    }

    /** @param next where each atom's record goes on */
    private void append(Section section, int[] next) {
        int[] counts = next.clone(), origins = section.origins;
        for (int atom = 0; atom < atoms; atom++) {
            table[next[atom]++] = -1;
        }
        for (int at = 0, size = section.kind.atoms(); at < origins.length; at++) {
            int atom = origins[at], code = section.codes[at / size];
            if (code != 0) {
                table[counts[atom]]--;
                table[next[atom]] = -1 - code;
                System.arraycopy(
                        origins, size == 2 ? at ^ 1 : at - at % size, table, next[atom] + 1, section.words() - 1);
                next[atom] += section.words();
            }
        }
    }
}
