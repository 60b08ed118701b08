package org.whirlmd.model;

/**
 * A system of units. Each lists those of length, time, mass, energy, temperature, pressure, charge and density; a force is an
 * energy per length. The constants have the digits that LAMMPS uses, so that results can be compared exactly.
 */
public enum Units {
    /** Reduced units: mass, sigma, epsilon and Boltzmann's constant are 1. */
    LJ(1, 1, 1, 1, 1, Double.NaN, 0.005, 0.3),
    /** Angstrom, fs, g/mol, kcal/mol, K, atm, elementary charges, g/cm^3. */
    REAL(
            0.0019872067,
            48.88821291 * 48.88821291,
            1 / 48.88821291 / 48.88821291,
            68568.415,
            1 / 0.602214129,
            1e-6,
            1,
            2),
    /** Angstrom, ps, g/mol, eV, K, bar, elementary charges, g/cm^3. */
    METAL(8.617343e-5, 1.0364269e-4, 1 / 1.0364269e-4, 1.6021765e6, 1 / 0.602214129, 1e-3, 0.001, 2),
    /** m, s, kg, J, K, Pa, C, kg/m^3. */
    SI(1.3806504e-23, 1, 1, 1, 1, 1e9, 1e-8, 0.001),
    /** cm, s, g, erg, K, dyn/cm^2, statC, g/cm^3. */
    CGS(1.3806504e-16, 1, 1, 1, 1, 1e9, 1e-8, 0.1),
    /** Bohr, fs, amu, Hartree, K, Pa, elementary charges. Velocities are in Bohr per atomic time unit. */
    ELECTRON(3.16681534e-6, 1.06657236, 0.937582899, 2.94210108e13, 1, 1e-6, 0.001, 2),
    /** Micrometre, microsecond, picogram, K, picocoulomb; energy, pressure and density follow from those. */
    MICRO(1.3806504e-8, 1, 1, 1, 1, 1e3, 2, 0.1),
    /** nm, ns, attogram, K, elementary charges; energy, pressure and density follow from those. */
    NANO(0.013806504, 1, 1, 1, 1, 1, 0.00045, 0.1);

    private final double boltzmann;
    private final double kineticEnergy;
    private final double acceleration;
    private final double pressure;
    private final double density;
    private final double nanoseconds;
    private final double defaultTimestep;
    private final double defaultSkin;

    Units(
            double boltzmann,
            double kineticEnergy,
            double acceleration,
            double pressure,
            double density,
            double nanoseconds,
            double defaultTimestep,
            double defaultSkin) {
        this.boltzmann = boltzmann;
        this.kineticEnergy = kineticEnergy;
        this.acceleration = acceleration;
        this.pressure = pressure;
        this.density = density;
        this.nanoseconds = nanoseconds;
        this.defaultTimestep = defaultTimestep;
        this.defaultSkin = defaultSkin;
    }

    /** Boltzmann's constant, in energy per temperature. */
    public double boltzmann() {
        return boltzmann;
    }

    /** Converts mass times velocity squared to energy. */
    public double kineticEnergy() {
        return kineticEnergy;
    }

    /** Converts force over mass to velocity over time. */
    public double acceleration() {
        return acceleration;
    }

    /** Converts energy over volume to pressure. */
    public double pressure() {
        return pressure;
    }

    /** Converts mass over volume to density. */
    public double density() {
        return density;
    }

    /** The unit of time in nanoseconds; NaN in reduced units, which have no scale. */
    public double nanoseconds() {
        return nanoseconds;
    }

    /** 1 / (4 pi eps0), in energy times length per charge squared. */
    public double coulomb() {
        return switch (this) {
            case LJ, CGS, ELECTRON -> 1;
            case REAL -> 332.06371;
            case METAL -> 14.399645;
            case SI -> 8.9876e9;
            case MICRO -> 8.987556e6;
            case NANO -> 230.7078669;
        };
    }

    /** Converts charge times electric field to force. The field is in volts per length, but V/cm in electron units. */
    public double fieldForce() {
        return switch (this) {
            case REAL -> 23.060549;
            case ELECTRON -> 1.94469051e-10;
            default -> 1;
        };
    }

    /** The charge of a proton. */
    public double elementaryCharge() {
        return switch (this) {
            case SI -> 1.6021765e-19;
            case CGS -> 4.8032044e-10;
            case MICRO -> 1.6021765e-7;
            default -> 1;
        };
    }

    /** One Angstrom; 1 in reduced units. */
    public double angstrom() {
        return switch (this) {
            case LJ, REAL, METAL -> 1;
            case SI -> 1e-10;
            case CGS -> 1e-8;
            case ELECTRON -> 1.88972612;
            case MICRO -> 1e-4;
            case NANO -> 0.1;
        };
    }

    public double defaultTimestep() {
        return defaultTimestep;
    }

    public double defaultSkin() {
        return defaultSkin;
    }

    /** The temperature of atoms whose sum of m v^2 is given. A fixed centre of mass takes one atom's freedom, and constraints take {@code removed} degrees. */
    public double temperature(double massSpeedSquared, int atoms, int dimension, int removed) {
        double freedom = (double) dimension * (atoms - 1) - removed;
        return freedom > 0 ? massSpeedSquared * kineticEnergy / (freedom * boltzmann) : 0;
    }
}
