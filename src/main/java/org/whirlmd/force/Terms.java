package org.whirlmd.force;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.Kinds;
import org.whirlmd.model.Require;
import org.whirlmd.model.Samples;
import org.whirlmd.neighbor.Frame;

/**
 * Any potential, as a sum of a curve for each pair of types, another times the atoms' charges, embedding terms and three-body terms.
 *
 * @hidden
 */
public final class Terms implements Interactions {
    /**
     * The energy F_i(sum over j of rho_ij(r)) of each atom.
     *
     * @param densities for each ordered pair of types, what the second adds to the density at the first
     * @param functions for each type, F; nothing for a type that has no such energy
     * @param topDensity beyond this, F continues as a straight line
     */
    record Embedding(List<Curve> densities, List<Optional<Samples>> functions, double topDensity) {}

    /**
     * A term in each atom's bonds and their angles.
     *
     * @param kernel its bit of {@link Kernels}
     * @param reaches for each ordered pair of types, the distance up to which the second counts for the first
     * @param elements the index of each type's element
     * @param parameters what the kernel reads, for one triplet of elements after another
     */
    record Triplets(
            int kernel, List<Double> reaches, List<Integer> elements, int elementCount, List<Double> parameters) {}

    private final int types;
    final List<Curve> pairs;
    /** The energies of unit charges, by pair of types; empty if charges play no part. */
    private final List<Curve> coulombs;

    final List<Embedding> embeddings;
    final List<Triplets> triplets;
    private final double cutoff;
    private final Map<Integer, double[]> tables = new HashMap<>();

    private Terms(
            int types, List<Curve> pairs, List<Curve> coulombs, List<Embedding> embeddings, List<Triplets> triplets) {
        this.types = types;
        this.pairs = pairs;
        this.coulombs = coulombs;
        this.embeddings = embeddings;
        this.triplets = triplets;
        Require.between(embeddings.size(), 0, Kernels.MOST_EMBEDDINGS, "The number of embedded-atom terms");
        cutoff = Math.max(bondReach(), curves().mapToDouble(Curve::cutoff).max().orElse(0));
    }

    /** Pair terms alone: a rule gives the curve of each of some pairs, the lower type first. */
    static Terms ofPairs(int types, TypePairs served, TypePairs.Rule<Curve> rule) {
        Map<List<Integer>, Curve> curves = new HashMap<>();
        List<Curve> pairs = TypePairs.list(
                types,
                (i, j) -> served.has(i, j)
                        ? curves.computeIfAbsent(TypePairs.key(i, j), key -> rule.of(key.getFirst(), key.getLast()))
                        : CurveSum.NONE);
        return new Terms(types, pairs, List.of(), List.of(), List.of());
    }

    static Terms none(int types) {
        return ofPairs(types, TypePairs.ALL, (_, _) -> CurveSum.NONE);
    }

    /** With the energy of two unit charges, for each pair of types. */
    Terms charged(List<Curve> curves) {
        return new Terms(types, pairs, curves, embeddings, triplets);
    }

    Terms with(Embedding term) {
        return new Terms(types, pairs, coulombs, joined(embeddings, List.of(term)), triplets);
    }

    Terms with(Triplets term) {
        return new Terms(types, pairs, coulombs, embeddings, joined(triplets, List.of(term)));
    }

    /** Before either is charged. */
    Terms plus(Terms other) {
        return new Terms(
                types,
                TypePairs.list(types, (i, j) -> curve(i, j).plus(other.curve(i, j))),
                coulombs,
                joined(embeddings, other.embeddings),
                joined(triplets, other.triplets));
    }

    @Override
    public int types() {
        return types;
    }

    @Override
    public double cutoff() {
        return cutoff;
    }

    /** The longest bond that a three-body term counts; 0 if there is none. */
    public double bondReach() {
        return triplets.stream().flatMap(term -> term.reaches().stream()).reduce(0.0, Math::max);
    }

    @Override
    public Curve curve(int typeI, int typeJ) {
        return pairs.get(TypePairs.index(typeI, typeJ, types));
    }

    @Override
    public Terms forKinds(Kinds kinds) {
        return new Terms(
                kinds.count(),
                TypePairs.byKinds(pairs, types, kinds, CurveSum.NONE),
                coulombs.isEmpty() ? coulombs : TypePairs.byKinds(coulombs, types, kinds, CurveSum.NONE),
                embeddings.stream()
                        .map(term -> new Embedding(
                                TypePairs.byKinds(term.densities(), types, kinds, CurveSum.NONE),
                                byKind(term.functions(), kinds),
                                term.topDensity()))
                        .toList(),
                triplets.stream()
                        .map(term -> new Triplets(
                                term.kernel(),
                                TypePairs.byKinds(term.reaches(), types, kinds, 0.0),
                                byKind(term.elements(), kinds),
                                term.elementCount(),
                                term.parameters()))
                        .toList());
    }

    @Override
    public int features() {
        boolean bonded = !triplets.isEmpty()
                && embeddings.isEmpty()
                && coulombs.isEmpty()
                && IntStream.range(0, pairs.size())
                        .allMatch(at -> pairs.get(at).cutoff() <= bondReach(at / types + 1, at % types + 1));
        return triplets.stream()
                .mapToInt(Triplets::kernel)
                .reduce(
                        Kernels.TABULATED
                                | (coulombs.isEmpty() ? 0 : Frame.CHARGED)
                                | (bonded ? Kernels.PAIRS_IN_BONDS : 0)
                                | (embeddings.size() << Kernels.EMBEDDING_SHIFT),
                        (a, b) -> a | b);
    }

    @Override
    public Optional<String> limit() {
        return pairs.stream().flatMap(curve -> curve.limit().stream()).findFirst();
    }

    /** A bond is listed at both its ends, so that each can fetch the other's force on it. */
    double bondReach(int typeI, int typeJ) {
        return triplets.stream()
                .mapToDouble(term -> Math.max(
                        term.reaches().get(TypePairs.index(typeI, typeJ, types)),
                        term.reaches().get(TypePairs.index(typeJ, typeI, types))))
                .max()
                .orElse(0);
    }

    /** The curves in the order of the table's directory. */
    Stream<Curve> curves() {
        return Stream.of(
                        pairs.stream(),
                        embeddings.stream().flatMap(term -> term.densities().stream()),
                        coulombs.stream())
                .flatMap(Function.identity());
    }

    @Override
    public int tableLength(int bits) {
        return table(bits).length;
    }

    /** What the kernels of 32 or 64 bits read. It is made once. */
    synchronized double[] table(int bits) {
        return tables.computeIfAbsent(bits, _ -> new TableWriter(new Accuracy(bits)).write(this));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Terms terms
                && pairs.equals(terms.pairs)
                && coulombs.equals(terms.coulombs)
                && embeddings.equals(terms.embeddings)
                && triplets.equals(terms.triplets);
    }

    @Override
    public int hashCode() {
        return Objects.hash(pairs, coulombs, embeddings, triplets);
    }

    private static <T> List<T> byKind(List<T> byType, Kinds kinds) {
        return IntStream.rangeClosed(1, kinds.count())
                .mapToObj(kind -> byType.get(kinds.type(kind) - 1))
                .toList();
    }

    private static <T> List<T> joined(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
