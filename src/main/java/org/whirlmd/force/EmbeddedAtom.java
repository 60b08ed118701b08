package org.whirlmd.force;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.EamElement;
import org.whirlmd.model.EamTables;
import org.whirlmd.model.Require;
import org.whirlmd.model.Samples;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/**
 * The embedded-atom method (Daw and Baskes, Phys. Rev. B 29, 6443, 1984), {@code eam}, {@code eam/alloy} and
 * {@code eam/fs} in scripts: E_i = F_i(sum_j rho_ji(r_ij)) + 1/2 sum_j phi_ij(r_ij). The functions come from
 * {@code EamFile}, or from any {@link Samples}.
 */
public final class EmbeddedAtom extends PairPotential {
    /** DYNAMO's interpolant of samples, optionally divided by the distance. Past their end, value and slope stay. */
    private record Radial(Cubics cubics, double step, double cutoff, boolean overDistance) implements Curve {
        @Override
        public Point inside(double distance) {
            if (overDistance && distance < step) {
                // Divided term by term, since the quotient rule would cancel most digits.
                double[] c = cubics.coefficients(0);
                double t = distance / step;
                return new Point(
                        c[0] / distance + (c[1] + t * (c[2] + t * c[3])) / step,
                        -c[0] / distance / distance + (c[2] + 2 * t * c[3]) / (step * step));
            }
            Point point = cubics.at(Math.min(distance, cubics.end()));
            double quotient = point.value() / distance;
            return overDistance ? new Point(quotient, (point.slope() - quotient) / distance) : point;
        }

        @Override
        public DoubleStream joints() {
            return Arrays.stream(cubics.knots());
        }

        @Override
        public Optional<Mesh> mesh() {
            return Optional.of(new Mesh(false, 0, step));
        }
    }

    private final String style;
    private final Map<Integer, EamElement> singles = new TreeMap<>();
    private final Map<Samples, Cubics> interpolants = new HashMap<>();
    private @Nullable EamTables tables;
    private ElementMap elements = new ElementMap(List.of(), List.of());

    private EmbeddedAtom(String style) {
        this.style = style;
    }

    /** {@code eam}: each type is given an element of its own. */
    public static EmbeddedAtom ofElements() {
        return new EmbeddedAtom("eam");
    }

    /** {@code eam/alloy}: all types are given one set of tables. */
    public static EmbeddedAtom alloy() {
        return new EmbeddedAtom("eam/alloy");
    }

    /** {@code eam/fs}: an alloy whose densities depend on both elements. */
    public static EmbeddedAtom finnisSinclair() {
        return new EmbeddedAtom("eam/fs");
    }

    @Override
    public String style() {
        return style;
    }

    /** Gives one type an element, which is mixed with those of the others. */
    public EmbeddedAtom set(int type, EamElement element) {
        singles.put(Require.between(type, 1, AtomSystem.MAX_TYPES, "An atom type"), element);
        List<EamElement> different = singles.values().stream().distinct().toList();
        List<String> names = IntStream.rangeClosed(1, Collections.max(singles.keySet()))
                .mapToObj(each -> singles.containsKey(each)
                        ? Integer.toString(different.indexOf(singles.get(each)))
                        : ElementMap.NONE)
                .toList();
        return adopt(EamTables.of(different), names);
    }

    /** Replaces all functions, and names each type's element, type 1 first; {@code NULL} leaves a type out. */
    public EmbeddedAtom set(EamTables alloy, String... elementOfType) {
        adopt(alloy, List.of(elementOfType));
        singles.clear();
        return this;
    }

    /** The mass that the tables give a type. */
    public double mass(int type) {
        int element = elements.index(type);
        return Objects.requireNonNull(tables).masses().get(element);
    }

    @Override
    public boolean isSet(int typeI, int typeJ) {
        return elements.has(typeI) && elements.has(typeJ) && (singles.isEmpty() || typeI == typeJ);
    }

    @Override
    public boolean isManyBody() {
        return true;
    }

    @Override
    public void inherit(PairPotential earlier) {
        super.inherit(earlier);
        if (earlier instanceof EmbeddedAtom same) {
            singles.putAll(same.singles);
            tables = same.tables;
            elements = same.elements;
        }
    }

    @Override
    Terms terms(int types, Units units, TypePairs served) {
        EamTables all = Optional.ofNullable(tables)
                .orElseThrow(() -> new WhirlException("The pair coefficients of " + style + " are not set"));
        int count = all.elements().size();
        List<Curve> densities = TypePairs.list(
                types,
                (host, source) -> served.has(host, source)
                        ? curve(
                                all.densities().get(elements.index(source) * count + elements.index(host)),
                                all.cutoff(),
                                false)
                        : CurveSum.NONE);
        List<Optional<Samples>> functions = IntStream.rangeClosed(1, types)
                .mapToObj(type -> served.involves(type, types)
                        ? Optional.of(all.embeddings().get(elements.index(type)))
                        : Optional.<Samples>empty())
                .toList();
        return Terms.ofPairs(
                        types,
                        served,
                        (i, j) -> curve(
                                all.pairs().get(elements.index(i) * count + elements.index(j)), all.cutoff(), true))
                .with(new Terms.Embedding(densities, functions, all.topDensity()));
    }

    private EmbeddedAtom adopt(EamTables alloy, List<String> names) {
        elements = new ElementMap(names, alloy.elements());
        tables = alloy;
        interpolants.clear();
        return this;
    }

    private Curve curve(Samples samples, double cutoff, boolean overDistance) {
        return new Radial(
                interpolants.computeIfAbsent(samples, Cubics::differenced), samples.step(), cutoff, overDistance);
    }

    @Override
    int highestType() {
        return elements.highestType();
    }
}
