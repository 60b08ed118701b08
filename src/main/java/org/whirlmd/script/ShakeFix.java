package org.whirlmd.script;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.analysis.Snapshot;
import org.whirlmd.analysis.TermShape;
import org.whirlmd.dynamics.constraint.Shake;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.io.Numbers;
import org.whirlmd.model.AtomIndex;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Excerpt;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Terms;
import org.whirlmd.model.TypeLabels;
import org.whirlmd.model.WhirlException;

/** {@code fix shake} and {@code fix rattle}. */
final class ShakeFix implements FixAction {
    private static final List<String> KEYWORDS = List.of("b", "a", "t", "m", "mol", "kbond");

    private final ScriptState state;
    private final AtomSystem system;
    private final Shake shake;
    private final int interval;

    private ShakeFix(Definition fix) {
        state = fix.state();
        system = state.system();
        if (!system.atoms().style().hasMolecules()) {
            throw new WhirlException("Fix " + fix.style() + " needs an atom style with bonds");
        }
        Arguments arguments = fix.arguments();
        shake = new Shake(system, fix.group(), state.simulation::equilibrium)
                .setRattles(fix.style().equals("rattle"))
                .setConvergence(arguments.real("tolerance"), arguments.integer("iterations", 1, Integer.MAX_VALUE));
        interval = arguments.integer("interval of statistics", 0, Integer.MAX_VALUE);
        do {
            read(arguments.choice("keyword", KEYWORDS.toArray(String[]::new)), arguments);
        } while (arguments.hasNext());
        Excerpt own = Excerpt.atHome(system, Excerpt.Retinue.SPECIAL);
        state.log.line("Fix %s holds %d bonds and %d angles"
                .formatted(
                        fix.style(),
                        system.ranks().sum(held(TermKind.BOND, own).length),
                        system.ranks().sum(held(TermKind.ANGLE, own).length)));
        system.constraints().add(shake);
    }

    static void register(Styles<FixAction> styles) {
        List.of("shake", "rattle").forEach(style -> styles.add(style, "`b a t m mol kbond`", ShakeFix::new));
    }

    @Override
    public Optional<Fix> dynamics() {
        return Optional.of(shake);
    }

    @Override
    public Quantity values() {
        return new FixOutput(shake::energy, null, true);
    }

    @Override
    public boolean modify(String keyword, Arguments arguments) {
        switch (keyword) {
            case "energy" -> shake.setCountsEnergy(arguments.flag("energy value"));
            case "virial" -> shake.setCountsVirial(arguments.flag("virial value"));
            default -> {
                return false;
            }
        }
        return true;
    }

    @Override
    public long nextStep(long from) {
        return interval == 0 ? Long.MAX_VALUE : Math.ceilDiv(from, interval) * interval;
    }

    @Override
    public boolean observesMinimization() {
        return true;
    }

    /** Logs the mean and the spread of the held lengths and angles of each type. */
    @Override
    public void observe(Snapshot now) {
        state.log.line("SHAKE stats (type/ave/delta/count) on step " + now.step());
        Excerpt own = Excerpt.atHome(system, Excerpt.Retinue.SPECIAL);
        Atoms atoms = own.system().atoms();
        AtomIndex index = new AtomIndex(atoms);
        Box box = now.box();
        for (TermKind kind : List.of(TermKind.BOND, TermKind.ANGLE)) {
            Terms terms = own.system().topology().of(kind);
            // For each type, the count and the sum; and the greatest size and the opposite of the least.
            double[] sums = new double[2 * terms.typeCount()], extremes = new double[sums.length];
            Arrays.fill(extremes, Double.NEGATIVE_INFINITY);
            for (int term : held(kind, own)) {
                int at = 2 * (terms.types()[term] - 1);
                double size = size(new TermShape(atoms, box, terms, index, term));
                sums[at]++;
                sums[at + 1] += size;
                extremes[at] = Math.max(extremes[at], size);
                extremes[at + 1] = Math.max(extremes[at + 1], -size);
            }
            system.ranks().sum(sums);
            system.ranks().fold(extremes, Ranks.Fold.MAX);
            IntStream.range(0, terms.typeCount())
                    .filter(type -> sums[2 * type] > 0)
                    .forEach(type -> state.log.line(String.format(
                            Locale.ROOT,
                            "%-6s %3d   %-9.6g %-11.6g %8d",
                            kind.title() + ":",
                            type + 1,
                            sums[2 * type + 1] / sums[2 * type],
                            extremes[2 * type] + extremes[2 * type + 1],
                            (long) sums[2 * type])));
        }
    }

    @Override
    public void remove() {
        system.constraints().remove(shake);
    }

    /** The held terms of an excerpt whose first atom it answers for, so that only one process counts each. */
    private int[] held(TermKind kind, Excerpt own) {
        int[] ids = own.system().topology().of(kind).atomIds();
        AtomIndex index = new AtomIndex(own.system().atoms());
        return system.ranks()
                .agree(() -> shake.constrained(kind, own.system()).stream()
                        .filter(term -> own.answersFor(index.ofBonded(ids[kind.atoms() * term])))
                        .toArray());
    }

    private void read(String keyword, Arguments arguments) {
        do {
            String word = arguments.word(keyword + " value");
            switch (keyword) {
                case "b" ->
                    shake.holdBonds(
                            type(word, system.topology().of(TermKind.BOND).labels()));
                case "a" ->
                    shake.holdAngles(
                            type(word, system.topology().of(TermKind.ANGLE).labels()));
                case "t" -> shake.holdBondsOfTypes(type(word, system.labels()));
                case "m" -> shake.holdBondsOfMass(Numbers.real(word));
                case "kbond" -> shake.setStiffness(Numbers.real(word));
                // Clusters are found anew for each run, so molecules that are added later need no template.
                default -> ScriptState.find(MoleculeCommand.templates(state), "molecule template", word);
            }
        } while (keyword.length() == 1 && arguments.hasNext() && !KEYWORDS.contains(arguments.peek()));
    }

    private static int type(String word, TypeLabels labels) {
        return labels.type(word).orElseGet(() -> labels.requireNumber(Numbers.integer(word)));
    }

    /** The length of a bond, or an angle in degrees. */
    private static double size(TermShape term) {
        return term.terms().kind() == TermKind.BOND ? term.size() : Math.toDegrees(term.size());
    }
}
