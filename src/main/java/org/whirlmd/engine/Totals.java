package org.whirlmd.engine;

import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import org.whirlmd.dynamics.program.Program;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Tally;
import org.whirlmd.model.Tensor;
import org.whirlmd.neighbor.Accounts;
import org.whirlmd.neighbor.Columns;

/**
 * Sums over all atoms at one step.
 *
 * @param tally without tail corrections
 * @param kinetic the sum over atoms of mass times velocity times velocity, not converted to energy units
 */
public record Totals(Tally tally, Tensor kinetic) {
    static Totals of(Program program) {
        double[] frame = program.frame;
        Accounts accounts = program.accounts();
        int columns = program.totals + 6 - Columns.ENERGY;
        Map<Contribution, Double> energies = new EnumMap<>(Contribution.class);
        Map<Contribution, Tensor> virials = new EnumMap<>(Contribution.class);
        for (Contribution source : accounts.sources()) {
            energies.put(source, frame[columns + accounts.column(source)]);
            virials.put(source, Tensor.at(frame, columns + accounts.column(source) + 1));
        }
        double coulomb = accounts.charged() ? frame[columns + Columns.COULOMB] : 0;
        energies.merge(Contribution.PAIR, coulomb, Double::sum);
        energies.merge(Contribution.FIX, frame[program.added], Double::sum);
        virials.merge(Contribution.FIX, Tensor.at(frame, program.added + 1), Tensor::plus);
        return new Totals(new Tally(energies, virials, coulomb), Tensor.at(frame, program.totals));
    }

    public double pairEnergy() {
        return tally.energyOf(Set.of(Contribution.PAIR));
    }

    /** From all sources. */
    public Tensor virial() {
        return tally.virialOf(Contribution.all());
    }

    boolean isFinite() {
        return Double.isFinite(tally.energyOf(Contribution.all()) + virial().trace() + kinetic.trace());
    }
}
