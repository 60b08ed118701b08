package org.whirlmd.differential;

import org.whirlmd.model.Units;

/** The size, energy and mass of an atom in a system of units. They turn the rules' reduced numbers into a script's. */
record Scale(Units units, double length, double energy, double mass, int dimension) {
    static Scale of(Units units, int dimension) {
        return switch (units) {
            case LJ -> new Scale(units, 1, 1, 1, dimension);
            case REAL -> new Scale(units, 3, 0.5, 16, dimension);
            case METAL -> new Scale(units, 2.4, 0.1, 50, dimension);
            case SI -> new Scale(units, 3.4e-10, 1.65e-21, 6.6e-26, dimension);
            case CGS -> new Scale(units, 3.4e-8, 1.65e-14, 6.6e-23, dimension);
            case ELECTRON -> new Scale(units, 6.4, 3.8e-4, 40, dimension);
            case MICRO -> new Scale(units, 1, 4e-6, 0.5, dimension);
            case NANO -> new Scale(units, 0.34, 1.65, 6.6e-5, dimension);
        };
    }

    /** The size of a unit such as {@code energy*length^6} or {@code /time}. */
    double sizeOf(String unit) {
        double size = 1;
        for (String factor : unit.split("(?=[*/])", -1)) {
            String[] nameAndPower = (factor.replaceAll("[*/]", "") + "^1").split("\\^", -1);
            int power = Integer.parseInt(nameAndPower[1]);
            size *= Math.pow(base(nameAndPower[0]), factor.startsWith("/") ? -power : power);
        }
        return size;
    }

    private double base(String name) {
        return switch (name) {
            case "", "one", "count" -> 1;
            case "length" -> length;
            case "energy" -> energy;
            case "mass" -> mass;
            case "time" -> length * Math.sqrt(mass * units.kineticEnergy() / energy);
            case "speed" -> sizeOf("length/time");
            case "force" -> energy / length;
            case "temp" -> energy / units.boltzmann();
            case "virial" -> energy * units.pressure();
            case "press" -> sizeOf("virial/length^" + dimension);
            case "density" -> sizeOf("mass/length^" + dimension) * units.density();
            case "charge" -> Math.sqrt(energy * length / units.coulomb());
            case "field" -> sizeOf("force/charge") / units.fieldForce();
            default -> throw new IllegalArgumentException("There is no unit " + name);
        };
    }
}
