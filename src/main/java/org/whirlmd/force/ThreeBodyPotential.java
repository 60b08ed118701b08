package org.whirlmd.force;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.whirlmd.model.Require;
import org.whirlmd.model.TripletTable;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/**
 * A potential with parameters for each triplet of elements (i, j, k), where i is the central atom. The pair i j takes
 * its own from (i, j, j); should those of (j, i, i) differ, the pair energy is the mean of both.
 */
public abstract sealed class ThreeBodyPotential extends PairPotential permits StillingerWeber, Tersoff, Vashishta {
    private final int kernel;
    private final int entrySize;
    private ElementMap elements = new ElementMap(List.of(), List.of());
    private int count;
    /** For each triplet of the elements in use. */
    private List<List<Double>> entries = List.of();

    /** @param kernel its bit of {@link Kernels}; 0 for the pair part alone */
    ThreeBodyPotential(int kernel, int entrySize) {
        this.kernel = kernel;
        this.entrySize = entrySize;
    }

    abstract void check(List<Double> entry);

    /** The distance up to which k counts for i, in an entry's triplet. */
    abstract double reach(List<Double> entry);

    /** The pair part of an entry (i, j, j), times a weight. */
    abstract Curve pair(List<Double> entry, double weight, Units units);

    /** What the kernel reads of the entry (i, j, k), given also the entry (i, k, j). */
    abstract double[] parameters(List<Double> entry, List<Double> mirrored);

    /** Replaces all parameters, and names each type's element, type 1 first; {@code NULL} leaves a type out. */
    public final ThreeBodyPotential set(TripletTable table, String... elementOfType) {
        List<String> names = List.of(elementOfType);
        new ElementMap(names, table.elements());
        List<String> used = table.elements().stream().filter(names::contains).toList();
        int n = used.size();
        List<List<Double>> found = new ArrayList<>();
        for (int at = 0; at < n * n * n; at++) {
            String i = used.get(at / n / n), j = used.get(at / n % n), k = used.get(at % n);
            found.add(table.entry(i, j, k));
            table.sourceLines().about(List.of(i, j, k), () -> check(found.getLast(), String.join(" ", i, j, k)));
        }
        elements = new ElementMap(names, used);
        entries = found;
        count = n;
        return this;
    }

    private void check(List<Double> entry, String name) {
        try {
            Require.between(entry.size(), entrySize, entrySize, "The number of parameters");
            check(entry);
        } catch (WhirlException e) {
            throw new WhirlException("In the " + style() + " entry " + name + ": " + e.getMessage(), e);
        }
    }

    @Override
    public final boolean isSet(int typeI, int typeJ) {
        return elements.has(typeI) && elements.has(typeJ);
    }

    @Override
    public final boolean isManyBody() {
        return kernel != 0;
    }

    @Override
    public final void inherit(PairPotential earlier) {
        super.inherit(earlier);
        if (earlier instanceof ThreeBodyPotential same && same.style().equals(style())) {
            elements = same.elements;
            entries = same.entries;
            count = same.count;
        }
    }

    @Override
    final Terms terms(int types, Units units, TypePairs served) {
        Terms pairs = Terms.ofPairs(types, served, (typeI, typeJ) -> {
            int i = elements.index(typeI), j = elements.index(typeJ);
            Curve forward = pair(entry(i, j, j), 1, units);
            return forward.equals(pair(entry(j, i, i), 1, units))
                    ? forward
                    : pair(entry(i, j, j), 0.5, units).plus(pair(entry(j, i, i), 0.5, units));
        });
        if (kernel == 0) {
            return pairs;
        }
        List<Double> reaches =
                TypePairs.list(types, (i, k) -> served.has(i, k) ? reach(elements.index(i), elements.index(k)) : 0.0);
        List<Double> parameters = IntStream.range(0, entries.size())
                .mapToObj(at -> parameters(entries.get(at), entry(at / count / count, at % count, at / count % count)))
                .flatMapToDouble(Arrays::stream)
                .boxed()
                .toList();
        List<Integer> indices = IntStream.rangeClosed(1, types)
                .mapToObj(type -> elements.has(type) ? elements.index(type) : 0)
                .toList();
        return pairs.with(new Terms.Triplets(kernel, reaches, indices, count, parameters));
    }

    /** How far an atom of element k counts for one of element i. */
    double reach(int i, int k) {
        return IntStream.range(0, count)
                .mapToDouble(j -> reach(entry(i, j, k)))
                .max()
                .orElseThrow();
    }

    final List<Double> entry(int i, int j, int k) {
        return entries.get((i * count + j) * count + k);
    }

    @Override
    int highestType() {
        return elements.highestType();
    }
}
