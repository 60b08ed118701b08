package org.whirlmd.analysis;

import java.util.Set;
import org.whirlmd.model.Box;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Tally;
import org.whirlmd.model.Tensor;
import org.whirlmd.model.Units;

/**
 * The thermodynamic state at one step, in the system's units. Energies are totals, not per atom.
 *
 * @param removedFreedom the degrees of freedom that constraints take
 * @param tally the potential energy and the virial; those of the pairs include the tail correction
 * @param kinetic the sum over atoms of mass times velocity times velocity, not converted to energy units
 */
public record Thermo(
        Units units, Box box, int atoms, int removedFreedom, Tally tally, Tensor kinetic, double tailEnergy) {
    /** Without the tail correction. */
    public double pairEnergy() {
        return energyOf(Set.of(Contribution.PAIR)) - tailEnergy;
    }

    /** From all sources. */
    public Tensor virial() {
        return virialOf(Contribution.all());
    }

    /** sum(m v^2) / (f k), where f leaves out the centre of mass and what constraints remove. */
    public double temperature() {
        return units.temperature(kinetic.trace(), atoms, box.dimension(), removedFreedom);
    }

    /** (degrees of freedom) k T / 2, which is the sum of m v^2 / 2 except for a lone atom, which has no freedom. */
    public double kineticEnergy() {
        return atoms > 1 ? 0.5 * units.kineticEnergy() * kinetic.trace() : 0;
    }

    /** With the tail correction and what fixes add. */
    public double potentialEnergy() {
        return energyOf(Contribution.all());
    }

    /** The potential energy from these sources. */
    public double energyOf(Set<Contribution> sources) {
        return tally.energyOf(sources);
    }

    /** The virial from these sources. */
    public Tensor virialOf(Set<Contribution> sources) {
        return tally.virialOf(sources);
    }

    /** Kinetic plus potential. */
    public double totalEnergy() {
        return potentialEnergy() + kineticEnergy();
    }

    /** E + P V. */
    public double enthalpy() {
        return totalEnergy() + pressure() * box.volume() / units.pressure();
    }

    /** (2 K + the virial's trace) / (dimension V). */
    public double pressure() {
        return (2 * kineticEnergy() + virial().trace()) / (box.dimension() * box.volume()) * units.pressure();
    }

    /** (sum(m v v) + the virial) / V, in pressure units. */
    public Tensor pressureTensor() {
        return kinetic.times(units.kineticEnergy()).plus(virial()).times(units.pressure() / box.volume());
    }
}
