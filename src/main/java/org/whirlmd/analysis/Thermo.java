package org.whirlmd.analysis;

import java.util.Set;
import org.whirlmd.model.Box;
import org.whirlmd.model.Tensor;
import org.whirlmd.model.Units;

/**
 * The thermodynamic state at one step, in the system's units. Energies are totals, not per atom.
 *
 * @param pairEnergy without the tail correction
 * @param virial the sum over pairs of separation times force, with the tail correction
 * @param kinetic the sum over atoms of mass times velocity times velocity, not converted to energy units
 * @param fixEnergy what fixes add to the potential energy
 * @param fixVirial what fixes add to the virial
 */
public record Thermo(
        Units units,
        Box box,
        int atoms,
        double pairEnergy,
        Tensor virial,
        Tensor kinetic,
        double tailEnergy,
        double fixEnergy,
        Tensor fixVirial) {

    public double temperature() {
        return units.temperature(kinetic.trace(), atoms, box.dimension());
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
        return (sources.contains(Contribution.PAIR) ? pairEnergy + tailEnergy : 0)
                + (sources.contains(Contribution.FIX) ? fixEnergy : 0);
    }

    /** The virial from these sources. */
    public Tensor virialOf(Set<Contribution> sources) {
        return (sources.contains(Contribution.PAIR) ? virial : Tensor.ZERO)
                .plus(sources.contains(Contribution.FIX) ? fixVirial : Tensor.ZERO);
    }

    public double totalEnergy() {
        return potentialEnergy() + kineticEnergy();
    }

    /** E + P V. */
    public double enthalpy() {
        return totalEnergy() + pressure() * box.volume() / units.pressure();
    }

    /** (2 K + the virial's trace) / (dimension V). */
    public double pressure() {
        return (2 * kineticEnergy() + virial.trace() + fixVirial.trace())
                / (box.dimension() * box.volume())
                * units.pressure();
    }

    public Tensor pressureTensor() {
        return kinetic.times(units.kineticEnergy()).plus(virial).plus(fixVirial).times(units.pressure() / box.volume());
    }
}
