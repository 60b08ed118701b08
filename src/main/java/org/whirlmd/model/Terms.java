package org.whirlmd.model;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The bonded terms of one kind, with their types. Terms name their atoms by id. The accessors return the live arrays,
 * which may be longer than {@link #count()} needs and are replaced when terms are added.
 */
public final class Terms {
    public static final int MAX_TYPES = 1 << 16;

    private final TermKind kind;
    private final int typeCount;
    private final TypeLabels labels;
    private final SortedMap<Integer, List<String>> coefficients = new TreeMap<>();
    private final BitSet switchedOff = new BitSet();
    private String style = "";
    private List<String> potential = List.of();
    private int count;
    private int[] types = {};
    private int[] atomIds = {};

    public Terms(TermKind kind, int typeCount) {
        this.kind = kind;
        this.typeCount = Require.between(typeCount, 0, MAX_TYPES, "The number of " + kind.noun() + " types");
        labels = new TypeLabels(typeCount, kind.title());
    }

    /** The same types and coefficients. */
    Terms withoutTerms() {
        Terms copy = new Terms(kind, typeCount);
        copy.labels.setAll(labels);
        copy.coefficients.putAll(coefficients);
        copy.style = style;
        copy.potential = potential;
        return copy;
    }

    public TermKind kind() {
        return kind;
    }

    public int typeCount() {
        return typeCount;
    }

    public TypeLabels labels() {
        return labels;
    }

    public int count() {
        return count;
    }

    /** One for each term, counted from 1. */
    public int[] types() {
        return types;
    }

    /** {@link TermKind#atoms()} ids for one term after another. */
    public int[] atomIds() {
        return atomIds;
    }

    /** The terms that exert no force. A bond among them still weakens pair forces. */
    public BitSet switchedOff() {
        return switchedOff;
    }

    /** The style that the coefficients are for, or an empty string if their file did not say. */
    public String style() {
        return style;
    }

    /** By type, the words that follow the type in a data file. */
    public Map<Integer, List<String>> coefficients() {
        return Collections.unmodifiableMap(coefficients);
    }

    public void setCoefficients(String forStyle, int type, List<String> words) {
        if (!forStyle.isEmpty()) {
            if (!style.isEmpty() && !style.equals(forStyle)) {
                throw new WhirlException("The %s coefficients are for style %s, but earlier ones are for style %s"
                        .formatted(kind.noun(), forStyle, style));
            }
            style = forStyle;
        }
        coefficients.put(labels.requireNumber(type), List.copyOf(words));
    }

    public void clearCoefficients() {
        coefficients.clear();
        style = "";
    }

    /** For a restart file, the style that was in use and its arguments; empty if there was none. */
    public List<String> potential() {
        return potential;
    }

    public void setPotential(List<String> words) {
        potential = List.copyOf(words);
    }

    /** Appends this many terms, whose types and atoms must then be filled in. Returns the index of the first. */
    public int extend(long added) {
        int total = Require.between(count + added, count, limit(), "The number of " + kind.noun() + "s in memory");
        if (total > types.length) {
            int capacity = Math.clamp(count + count / 2L, total, limit());
            types = Arrays.copyOf(types, capacity);
            atomIds = Arrays.copyOf(atomIds, capacity * kind.atoms());
        }
        int first = count;
        count = total;
        return first;
    }

    /** The most that one process can hold. */
    int limit() {
        return (int) Math.min(
                (Integer.MAX_VALUE - 8) / kind.atoms(),
                Runtime.getRuntime().maxMemory() / (Integer.BYTES * (kind.atoms() + 1L)));
    }

    /** Appends one term. */
    public void add(int type, int... ids) {
        Require.between(ids.length, kind.atoms(), kind.atoms(), "The number of atoms in a term");
        labels.requireNumber(type);
        int term = extend(1);
        types[term] = type;
        System.arraycopy(ids, 0, atomIds, term * ids.length, ids.length);
    }

    /** Appends copies of the first terms of a list, which may be this one, with raised atom ids. */
    void append(Terms source, int length, int idOffset) {
        int first = extend(length);
        int width = kind.atoms();
        System.arraycopy(source.types, 0, types, first, length);
        source.switchedOff.get(0, length).stream().forEach(term -> switchedOff.set(first + term));
        for (int slot = 0; slot < length * width; slot++) {
            atomIds[first * width + slot] = source.atomIds[slot] + idOffset;
        }
    }

    /** The part of {@link #atomIds()} that is in use. */
    int[] namedIds() {
        return Arrays.copyOf(atomIds, count * kind.atoms());
    }

    /** The ids of one term's atoms. */
    public int[] atomsOf(int term) {
        return Arrays.copyOfRange(atomIds, term * kind.atoms(), (term + 1) * kind.atoms());
    }

    /** Such as "angle of atoms 3, 1, 2", for messages. */
    public String describe(int term) {
        return kind.noun() + " of atoms " + Arrays.toString(atomsOf(term)).replaceAll("[\\[\\]]", "");
    }

    /** Like {@link #atomIds()}, with the atoms' indices. They must all exist. */
    public int[] origins(AtomIndex index) {
        int[] origins = Order.indices(count * kind.atoms())
                .map(slot -> index.of(atomIds[slot]))
                .toArray();
        for (int slot = 0; slot < origins.length; slot++) {
            if (origins[slot] < 0) {
                throw new WhirlException("The %s names atom %s, which does not exist"
                        .formatted(describe(slot / kind.atoms()), atomIds[slot]));
            }
        }
        return origins;
    }

    void requireUncut(IntPredicate gone) {
        for (int term = 0; term < count; term++) {
            int[] lost = Arrays.stream(atomsOf(term)).filter(gone).toArray();
            if (lost.length % kind.atoms() != 0) {
                throw new WhirlException(
                        "The %s has lost atom %s, which left the box; 'thermo_modify lost/bond ignore' would drop it"
                                .formatted(describe(term), lost[0]));
            }
        }
    }

    /** A collective. */
    void rearrange(Mover order) {
        int[] off = order.move(
                IntStream.range(0, count)
                        .map(term -> switchedOff.get(term) ? 1 : 0)
                        .toArray(),
                1);
        types = order.move(types, 1);
        atomIds = order.move(atomIds, kind.atoms());
        count = types.length;
        switchedOff.clear();
        IntStream.range(0, count).filter(term -> off[term] != 0).forEach(switchedOff::set);
    }

    /**
     * Like {@link Atoms#dealFrom}.
     *
     * @hidden
     */
    public void dealFrom(Ranks ranks, int first) {
        int[] places = Rearrangement.afterAdding(ranks, first, count);
        if (places != null) {
            rearrange(new Rearrangement(ranks, places));
        }
    }

    void renumber(IntUnaryOperator newId) {
        Order.indices(count * kind.atoms()).forEach(slot -> atomIds[slot] = newId.applyAsInt(atomIds[slot]));
    }

    /** Removes the terms with an atom whose id passes the test. Returns how many of them also had other atoms. */
    int removeAtoms(IntPredicate gone) {
        int width = kind.atoms();
        BitSet doomed = new BitSet();
        int cut = 0;
        for (int term = 0; term < count; term++) {
            int missing = 0;
            for (int slot = term * width; slot < (term + 1) * width; slot++) {
                missing += gone.test(atomIds[slot]) ? 1 : 0;
            }
            doomed.set(term, missing > 0);
            cut += missing % width == 0 ? 0 : 1;
        }
        remove(doomed);
        return cut;
    }

    void remove(BitSet doomed) {
        int width = kind.atoms();
        int kept = 0;
        for (int term = doomed.nextClearBit(0); term < count; term = doomed.nextClearBit(term + 1)) {
            types[kept] = types[term];
            switchedOff.set(kept, switchedOff.get(term));
            System.arraycopy(atomIds, term * width, atomIds, kept++ * width, width);
        }
        switchedOff.clear(kept, count);
        count = kept;
    }
}
