package org.whirlmd.host;

import org.whirlmd.engine.Setup;
import org.whirlmd.force.Addend;
import org.whirlmd.force.FourSites;
import org.whirlmd.force.SpecialPairs;
import org.whirlmd.force.bonded.BondedMixed;
import org.whirlmd.force.bonded.BondedTerms;
import org.whirlmd.force.kspace.LongRange;

/** Finds the host's form of each kind of addend. */
final class HostAddendsMixed {
    private HostAddendsMixed() {}

    static HostAddend open(Addend addend, Setup setup, HostStateMixed state, Team team) {
        if (addend instanceof FourSites water) {
            return new HostFourSitesMixed(water, setup, state, team);
        }
        if (addend instanceof SpecialPairs pairs) {
            return new HostSpecialPairsMixed(pairs, state, team);
        }
        if (addend instanceof BondedTerms terms) {
            return BondedMixed.onlyStretches(terms.columns(setup.program().accounts()))
                    ? new HostBondsMixed(terms, setup, state, team)
                    : new HostBondedMixed(terms, setup, state, team);
        }
        if (addend instanceof LongRange sum) {
            return HostLongRangeMixed.open(sum, setup, state, team);
        }
        throw new IllegalArgumentException("The host cannot run " + addend.getClass());
    }
}
