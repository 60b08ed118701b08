package org.whirlmd.script;

import org.whirlmd.dynamics.BerendsenThermostat;
import org.whirlmd.dynamics.Langevin;
import org.whirlmd.dynamics.StochasticRescaling;
import org.whirlmd.dynamics.Thermostat;
import org.whirlmd.dynamics.ThresholdRescaling;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.model.Require;

/** The thermostats that do not integrate: {@code langevin}, {@code temp/berendsen}, {@code temp/rescale} and {@code temp/csvr}. */
final class ThermostatFixes {
    private ThermostatFixes() {}

    static void register(Styles<FixAction> styles) {
        styles.add("langevin", "`scale tally zero`, `angmom no`, `omega no`", ThermostatFixes::langevin);
        styles.add(
                "temp/berendsen",
                "",
                fix -> rescaling(
                        fix,
                        new BerendsenThermostat(
                                fix.group(), target(fix), fix.arguments().real("damping time"))));
        styles.add(
                "temp/csvr",
                "",
                fix -> rescaling(
                        fix,
                        new StochasticRescaling(
                                fix.group(),
                                target(fix),
                                fix.arguments().real("damping time"),
                                fix.arguments().seed())));
        styles.add("temp/rescale", "", fix -> {
            Arguments arguments = fix.arguments();
            long interval = arguments.integer("interval");
            return rescaling(
                    fix,
                    new ThresholdRescaling(
                            fix.group(), target(fix), interval, arguments.real("window"), arguments.real("fraction")));
        });
    }

    private static FixAction rescaling(Definition fix, Thermostat thermostat) {
        fix.arguments().end();
        return new ThermostatAction(thermostat, FixGauges.temperature(fix));
    }

    private static FixAction langevin(Definition fix) {
        Arguments arguments = fix.arguments();
        Langevin langevin = new Langevin(fix.group(), target(fix), arguments.real("damping time"), arguments.seed());
        while (arguments.hasNext()) {
            String keyword = arguments.word("keyword");
            switch (keyword) {
                case "scale" ->
                    langevin.setScale(
                            arguments.type("atom type", fix.state().system().types()), arguments.real("scale"));
                case "tally" -> langevin.setTallies(arguments.flag("tally value"));
                case "zero" -> langevin.setCancelsNoise(arguments.flag("zero value"));
                case "angmom", "omega" -> arguments.choice(keyword + " value", "no");
                default -> throw arguments.unknown(keyword);
            }
        }
        return new ThermostatAction(langevin, FixGauges.none(fix));
    }

    /** A ramp; or a variable, and a number that is not used. */
    private static Value target(Definition fix) {
        Arguments arguments = fix.arguments();
        if (arguments.peek().startsWith("v_")) {
            Value variable = FixValues.read(fix.state(), arguments, "temperature");
            double _ = arguments.real("last temperature");
            return variable;
        }
        return Value.ramp(
                Require.notNegative(arguments.real("first temperature"), "The first temperature"),
                Require.notNegative(arguments.real("last temperature"), "The last temperature"));
    }
}
