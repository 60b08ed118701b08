package org.whirlmd.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The embedded-atom functions of n elements, as a DYNAMO setfl file holds them.
 *
 * @param topDensity beyond this, embedding energies continue as straight lines
 * @param embeddings for each element, the energy F of an atom by the density around it
 * @param densities at source * n + host, what an atom of one element adds to the density at one of another, by distance
 * @param pairs at i * n + j, the pair energy times the distance, by distance
 */
public record EamTables(
        List<String> elements,
        List<Double> masses,
        double cutoff,
        double topDensity,
        List<Samples> embeddings,
        List<Samples> densities,
        List<Samples> pairs) {
    /** A Hartree times a Bohr radius in eV Angstrom, with the digits that funcfl files assume. */
    private static final double HARTREE_BOHR = 27.2 * 0.529;

    /** Brings single elements, named by their index, to the coarsest of their grids, and mixes them. */
    public static EamTables of(List<EamElement> singles) {
        double densityStep = most(singles, single -> single.embedding().step());
        double topDensity = most(singles, single -> single.embedding().end());
        double step = most(singles, single -> single.density().step());
        int densities = (int) Math.round(topDensity / densityStep);
        int distances =
                (int) Math.round(most(singles, single -> single.density().end()) / step);
        List<Samples> embeddings = new ArrayList<>(), sources = new ArrayList<>(), pairs = new ArrayList<>();
        int count = singles.size();
        for (int i = 0; i < count; i++) {
            EamElement first = singles.get(i);
            embeddings.add(Samples.of(first.embedding()::interpolate, densityStep, densities));
            sources.addAll(Collections.nCopies(count, Samples.of(first.density()::interpolate, step, distances)));
            for (int j = 0; j < count; j++) {
                Samples own = first.charge(), other = singles.get(j).charge();
                pairs.add(
                        j < i
                                ? pairs.get(j * count + i)
                                : Samples.of(
                                        r -> HARTREE_BOHR * own.interpolate(r) * other.interpolate(r),
                                        step,
                                        distances));
            }
        }
        return new EamTables(
                IntStream.range(0, count).mapToObj(Integer::toString).toList(),
                singles.stream().map(EamElement::mass).toList(),
                most(singles, EamElement::cutoff),
                topDensity,
                embeddings,
                sources,
                pairs);
    }

    private static double most(List<EamElement> singles, ToDoubleFunction<EamElement> property) {
        return singles.stream().mapToDouble(property).max().orElseThrow();
    }
}
