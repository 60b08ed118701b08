package org.whirlmd.force;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Deal;
import org.whirlmd.model.Shares;
import org.whirlmd.neighbor.Ties;

/**
 * The forces between charges, where some are on the M sites of water. For as long as it acts, the oxygens' sites are moved
 * to M, so the kernels for pairs and meshes serve as they are. Since M is a linear mix of positions, the virial at the
 * sites is that of the atoms too. An oxygen has its M site's share of energy and virial.
 *
 * @param pairs what acts between the listed pairs of sites; the job's lists must reach further by twice the sites' reach
 * @param addends what acts between the sites besides
 * @hidden
 */
public record FourSites(WaterSites sites, Interactions pairs, List<Addend> addends) implements Addend {
    /** The fault of a molecule that has come apart. */
    static final int TORN = 20;

    private static final double SECONDS_PER_ATOM = 3e-7;

    @Override
    public Set<Contribution> sources() {
        return Stream.concat(
                        Stream.of(Contribution.PAIR), addends.stream().flatMap(addend -> addend.sources().stream()))
                .collect(Collectors.toSet());
    }

    @Override
    public double hostSeconds() {
        return SECONDS_PER_ATOM * sites.partners().length / 2
                + addends.stream().mapToDouble(Addend::hostSeconds).sum();
    }

    @Override
    public void tell(int atoms, Ties ties) {
        for (int at = 0; at < 2 * atoms; at++) {
            if (sites.partners()[at] >= 0) {
                ties.joins(at / 2, sites.partners()[at]);
            }
        }
        addends.forEach(addend -> addend.tell(atoms, ties));
    }

    @Override
    public boolean mayFail() {
        return true;
    }

    @Override
    public Optional<String> fault(int code, int atom, Atoms atoms) {
        return code == TORN
                ? Optional.of("The hydrogens of the TIP4P oxygen " + atoms.ids()[atom]
                        + " are on average further from it than the rest length of their bonds allows")
                : addends.stream()
                        .flatMap(addend -> addend.fault(code, atom, atoms).stream())
                        .findFirst();
    }

    @Override
    public boolean booksTotals() {
        return addends.stream().anyMatch(Addend::booksTotals);
    }

    @Override
    public void apportion(Box box, Atoms atoms, Deal.Dealer dealer, Shares shares) {
        double[] own = Arrays.copyOf(atoms.positions(), 3 * atoms.count());
        System.arraycopy(sites.positions(box, atoms), 0, atoms.positions(), 0, own.length);
        try {
            addends.forEach(addend -> addend.apportion(box, atoms, dealer, shares));
        } finally {
            System.arraycopy(own, 0, atoms.positions(), 0, own.length);
        }
    }
}
