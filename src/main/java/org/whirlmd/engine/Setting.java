package org.whirlmd.engine;

import org.whirlmd.model.WhirlException;

/** A system property that overrides a rule: {@code on}, {@code off} or {@code auto}. */
public final class Setting {
    private Setting() {}

    public static boolean isOn(String name, boolean byRule) {
        String choice = System.getProperty(name, "auto");
        return switch (choice) {
            case "auto" -> byRule;
            case "on" -> true;
            case "off" -> false;
            default -> throw new WhirlException(name + " must be auto, on or off, not '" + choice + "'");
        };
    }
}
