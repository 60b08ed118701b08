package org.whirlmd.cli;

import org.whirlmd.model.Units;

/** How a report writes units. Reduced units have no names. */
record UnitNames(String length, String time, String energy, String temperature, String pressure) {
    static UnitNames of(Units units) {
        return switch (units) {
            case LJ -> new UnitNames("", "", "", "", "");
            case REAL -> new UnitNames("Å", "fs", "kcal/mol", "K", "atm");
            case METAL -> new UnitNames("Å", "ps", "eV", "K", "bar");
            case SI -> new UnitNames("m", "s", "J", "K", "Pa");
            case CGS -> new UnitNames("cm", "s", "erg", "K", "dyn/cm²");
            case ELECTRON -> new UnitNames("Bohr", "fs", "Hartree", "K", "Pa");
            case MICRO -> new UnitNames("µm", "µs", "pg µm²/µs²", "K", "pg/(µm µs²)");
            case NANO -> new UnitNames("nm", "ns", "ag nm²/ns²", "K", "ag/(nm ns²)");
        };
    }

    /** The unit of a thermo column with one of the usual titles, or else nothing. */
    String ofColumn(String title) {
        return switch (title) {
            case "Temp" -> temperature;
            case "Time" -> time;
            case "Press", "Pxx", "Pyy", "Pzz", "Pxy", "Pxz", "Pyz" -> pressure;
            case "Lx", "Ly", "Lz" -> length;
            case "PotEng", "KinEng", "TotEng", "Enthalpy", "Econserve", "Ecouple" -> energy;
            default -> title.matches("E_(pair|mol|vdwl|coul|long|bond|angle|dihed|impro|tail)") ? energy : "";
        };
    }

    String area() {
        return length.isEmpty() ? "" : length + "²";
    }

    static String label(String name, String unit) {
        return unit.isEmpty() ? name : name + " (" + unit + ")";
    }
}
