package org.whirlmd.force;

import static org.whirlmd.model.SpecialBonds.SHELLS;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Excerpt;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.SpecialNeighbors;
import org.whirlmd.neighbor.Omissions;

/** Goes through a system's atoms, and finds the pairs that lists must leave out and what remains of them. */
final class SpecialCensus {
    /** What becomes of a pair, if that is not a directory entry. */
    private static final int UNKNOWN = 0, LISTED = -1, SILENT = -2;

    /** Twice an atom's energy with itself, since it is booked half of each pair. */
    private record SelfEnergy(double twice, double cutoff) implements Curve {
        @Override
        public Point inside(double distance) {
            return new Point(twice, 0);
        }
    }

    private final PairBinding pairs;
    private final Excerpt excerpt;
    private final AtomSystem system;
    private final Atoms atoms;
    private final double proton2;
    /** By the number of bonds, where 0 is an atom with itself, and then by pair of types. */
    private final int[][] fates = new int[SHELLS + 1][];

    private final Map<List<Curve>, Integer> directory = new LinkedHashMap<>();
    private final Omissions omissions;
    private int[] links;
    private double[] products = {};
    private int entries, parts;

    /** A collective, since the fields of all processes must have the same parts. */
    SpecialCensus(PairBinding pairs, Excerpt excerpt) {
        this.pairs = pairs;
        this.excerpt = excerpt;
        system = excerpt.system();
        Ranks ranks = excerpt.ranks();
        atoms = system.atoms();
        proton2 = system.units().elementaryCharge() * system.units().elementaryCharge();
        boolean any = ranks.any(system.topology().holdsTerms())
                || system.exclusions().hasMolecules()
                || IntStream.rangeClosed(1, system.types()).anyMatch(type -> pairs.selfEnergy(type) != 0);
        links = new int[any ? atoms.count() + 1 : 0];
        Omissions own = any ? ranks.agree(this::survey) : Omissions.NONE;
        omissions = ranks.any(own.omitsAny()) ? own : Omissions.NONE;
        parts = Arrays.stream(ranks.concatenate(new int[] {parts})).reduce(0, (a, b) -> a | b);
    }

    Omissions omissions() {
        return omissions;
    }

    /**
     * The addend, unless nothing remains.
     *
     * @param earlier that of the last run, whose tables serve again if the curves are the same
     */
    Optional<SpecialPairs> remainder(Optional<SpecialPairs> earlier) {
        if (parts == 0) {
            return Optional.empty();
        }
        List<Curve> curves = directory.keySet().stream().flatMap(List::stream).toList();
        return Optional.of(new SpecialPairs(
                Arrays.copyOf(links, atoms.count() + 1 + 2 * entries),
                Arrays.copyOf(products, entries),
                parts | (pairs.hasSites() ? SpecialPairs.ON_SITES : 0),
                earlier.map(SpecialPairs::curves)
                        .filter(table -> table.curves.equals(curves))
                        .orElseGet(() -> new CurveTable(curves))));
    }

    private Omissions survey() {
        Arrays.setAll(fates, _ -> new int[system.types() * system.types()]);
        SpecialNeighbors special = SpecialNeighbors.weighted(atoms, system.topology());
        ExcludedMolecules molecules = new ExcludedMolecules(atoms, system.exclusions());
        Omissions.Builder omitted = new Omissions.Builder(atoms);
        int[] ids = {};
        for (int atom = 0; atom < atoms.count(); atom++) {
            links[atom + 1] = entries;
            if (!excerpt.isCore(atom)) {
                continue;
            }
            int room = special.end(atom, SHELLS) - special.start(atom, 1), count = 0;
            ids = ids.length < room ? new int[2 * room] : ids;
            link(atom, atom, fate(0, atom, atom));
            for (int bonds = 1; bonds <= SHELLS; bonds++) {
                for (int at = special.start(atom, bonds); at < special.end(atom, bonds); at++) {
                    int other = special.neighbor(at), fate = fate(bonds, atom, other);
                    if (fate != LISTED) {
                        ids[count++] = atoms.ids()[other];
                        link(
                                atom,
                                other,
                                fate == SILENT || system.exclusions().excludes(atoms, atom, other) ? SILENT : fate);
                    }
                }
            }
            Arrays.sort(ids, 0, count);
            for (int at = 0; at < count; at++) {
                omitted.omit(atom, ids[at], ids[at], false);
            }
            molecules.omit(atom, omitted);
            links[atom + 1] = entries;
        }
        return omitted.buildTable();
    }

    private void link(int atom, int other, int fate) {
        if (fate == SILENT) {
            return;
        }
        if (entries == products.length) {
            products = Arrays.copyOf(products, Math.addExact(entries, Math.max(entries, atoms.count())));
            links = Arrays.copyOf(links, Math.toIntExact(atoms.count() + 1 + 2L * products.length));
        }
        links[atoms.count() + 1 + 2 * entries] = other;
        links[atoms.count() + 2 + 2 * entries] = fate;
        products[entries++] = atoms.style().hasCharges() ? atoms.charges()[atom] * atoms.charges()[other] / proton2 : 0;
    }

    private int fate(int bonds, int atom, int other) {
        int typeI = atoms.types()[atom],
                typeJ = atoms.types()[other],
                at = TypePairs.index(typeI, typeJ, system.types());
        if (fates[bonds][at] == UNKNOWN) {
            fates[bonds][at] = bonds == 0 ? ofSelf(typeI) : ofPair(bonds, typeI, typeJ);
        }
        return fates[bonds][at];
    }

    private int ofSelf(int type) {
        double energy = pairs.selfEnergy(type);
        return energy == 0 ? SILENT : enter(CurveSum.NONE, new SelfEnergy(2 * energy, pairs.cutoff()), 0);
    }

    private int ofPair(int bonds, int typeI, int typeJ) {
        return pairs.weakens(bonds, typeI, typeJ)
                ? enter(pairs.vanDerWaals(bonds, typeI, typeJ), pairs.coulomb(bonds, typeI, typeJ), SpecialPairs.FORCES)
                : LISTED;
    }

    private int enter(Curve vanDerWaals, Curve coulomb, int forces) {
        int found = (vanDerWaals.cutoff() > 0 ? SpecialPairs.VAN_DER_WAALS : 0)
                | (coulomb.cutoff() > 0 ? SpecialPairs.COULOMB : 0);
        if (found == 0) {
            return SILENT;
        }
        parts |= found | forces;
        return directory.computeIfAbsent(
                List.of(vanDerWaals, coulomb.times(proton2)),
                _ -> TableLayout.DIRECTORY + 2 * TableLayout.PER_CURVE * directory.size());
    }
}
