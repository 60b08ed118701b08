package org.whirlmd.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.whirlmd.model.AtomIndex;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Excerpt;
import org.whirlmd.model.Group;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Terms;

/** Values for each bonded term of a kind whose atoms are all in a group, in the order of the system's terms. Each process has the rows of its own. */
public record TermValues(Group group, TermKind kind, List<ToDoubleFunction<TermShape>> columns) implements Quantity {
    @Override
    public Layout layout() {
        return Layout.NONE.withTermValues(columns.size());
    }

    @Override
    public double[][] perTerm(Snapshot now) {
        Terms terms = now.system().topology().of(kind);
        Excerpt named = Excerpt.ofIds(
                now.system(), Arrays.copyOf(terms.atomIds(), kind.atoms() * terms.count()), Excerpt.Retinue.NONE);
        return named.ranks()
                .agree(() -> rows(named.system().atoms(), named.system().box(), terms));
    }

    private double[][] rows(Atoms atoms, Box box, Terms terms) {
        AtomIndex index = new AtomIndex(atoms);
        IntFunction<TermShape> shapes = term -> new TermShape(atoms, box, terms, index, term);
        int[] chosen = IntStream.range(0, terms.count())
                .parallel()
                .filter(term -> shapes.apply(term).isIn(group))
                .toArray();
        return columns.stream()
                .map(column -> Arrays.stream(chosen)
                        .parallel()
                        .mapToDouble(term -> column.applyAsDouble(shapes.apply(term)))
                        .toArray())
                .toArray(double[][]::new);
    }
}
