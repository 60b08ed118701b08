package org.whirlmd.script;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.whirlmd.analysis.Thermo;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** The quantities that {@code thermo_style custom} and formulas know by name. */
final class ThermoKeywords {
    /** One quantity with its heading. */
    record Column(String title, boolean integer, ToDoubleFunction<ScriptState> value) {}

    private ThermoKeywords() {}

    static Column column(String keyword) {
        if (keyword.startsWith("v_")) {
            return real(keyword, state -> state.variables.value(keyword));
        }
        String capitalized =
                keyword.isEmpty() ? "" : keyword.substring(0, 1).toUpperCase(Locale.ROOT) + keyword.substring(1);
        return switch (keyword) {
            case "step" -> integer(capitalized, state -> (double) step(state));
            case "elapsed", "elaplong" -> integer(capitalized, state -> (double) (step(state) - state.run().firstStep));
            case "atoms" -> integer(capitalized, state -> state.system().atomCount());
            case "bonds", "angles" -> integer(capitalized, state -> 0);
            case "dihedrals" -> integer("Diheds", state -> 0);
            case "impropers" -> integer("Impros", state -> 0);
            case "dt" -> real(capitalized, state -> state.simulation.timestep());
            case "time" -> real(capitalized, state -> state.simulation.time());
            case "cpu" -> real("CPU", state -> state.run().seconds(step(state)));
            case "spcpu" -> real("S/CPU", state -> state.run().stepsPerSecond(step(state)));
            case "tpcpu" ->
                real("T/CPU", state -> state.run().stepsPerSecond(step(state)) * state.simulation.timestep());
            case "cpuremain" -> real("CPULeft", state -> state.run().secondsLeft(step(state)));

            case "temp" -> intensive(capitalized, Thermo::temperature);
            case "press" -> intensive(capitalized, Thermo::pressure);
            case "pxx" ->
                intensive(capitalized, thermo -> thermo.pressureTensor().xx());
            case "pyy" ->
                intensive(capitalized, thermo -> thermo.pressureTensor().yy());
            case "pzz" ->
                intensive(capitalized, thermo -> thermo.pressureTensor().zz());
            case "pxy" ->
                intensive(capitalized, thermo -> thermo.pressureTensor().xy());
            case "pxz" ->
                intensive(capitalized, thermo -> thermo.pressureTensor().xz());
            case "pyz" ->
                intensive(capitalized, thermo -> thermo.pressureTensor().yz());

            case "pe" -> extensive("PotEng", Thermo::potentialEnergy);
            case "ke" -> extensive("KinEng", Thermo::kineticEnergy);
            case "etotal" -> extensive("TotEng", Thermo::totalEnergy);
            case "econserve" -> extensive(capitalized, Thermo::totalEnergy);
            case "enthalpy" -> extensive(capitalized, Thermo::enthalpy);
            case "evdwl", "epair" -> extensive("E_" + keyword.substring(1), Thermo::potentialEnergy);
            case "etail" -> extensive("E_tail", Thermo::tailEnergy);
            // No supported style has charges, bonds or a heat bath.
            case "ecoul", "elong", "emol", "ebond", "eangle", "edihed" -> real("E_" + keyword.substring(1), state -> 0);
            case "eimp" -> real("E_impro", state -> 0);
            case "ecouple" -> real(capitalized, state -> 0);

            case "fmax" ->
                real(capitalized, state -> forces(state).map(Math::abs).max().orElse(0));
            case "fnorm" ->
                real(
                        capitalized,
                        state -> Math.sqrt(
                                forces(state).map(force -> force * force).sum()));
            case "density" ->
                real(
                        capitalized,
                        state -> state.system().totalMass()
                                * state.simulation.units().density()
                                / state.system().box().volume());
            case "xlat", "ylat", "zlat" ->
                real(capitalized, state -> state.lattice.spacing().get(keyword.charAt(0) - 'x'));
            default -> boxColumn(keyword, capitalized);
        };
    }

    private static Column boxColumn(String keyword, String capitalized) {
        return switch (keyword) {
            case "vol" -> ofBox("Volume", Box::volume);
            case "lx", "ly", "lz" -> ofBox(capitalized, box -> box.length(keyword.charAt(1) - 'x'));
            case "xlo", "ylo", "zlo" -> ofBox(capitalized, box -> box.lo().get(keyword.charAt(0) - 'x'));
            case "xhi", "yhi", "zhi" -> ofBox(capitalized, box -> box.hi().get(keyword.charAt(0) - 'x'));
            case "xy", "xz", "yz" ->
                ofBox(
                        capitalized,
                        box -> box.tilt().get(List.of("xy", "xz", "yz").indexOf(keyword)));
            case "avecx", "avecy", "avecz", "bvecx", "bvecy", "bvecz", "cvecx", "cvecy", "cvecz" ->
                ofBox(capitalized, box -> box.edge(keyword.charAt(0) - 'a').get(keyword.charAt(4) - 'x'));
            case "cella", "cellb", "cellc" ->
                ofBox(capitalized, box -> box.edge(keyword.charAt(4) - 'a').norm());
            case "cellalpha" -> ofBox("CellAlpha", box -> degrees(box.edge(1), box.edge(2)));
            case "cellbeta" -> ofBox("CellBeta", box -> degrees(box.edge(0), box.edge(2)));
            case "cellgamma" -> ofBox("CellGamma", box -> degrees(box.edge(0), box.edge(1)));
            default -> throw new WhirlException("Unknown or unsupported thermo keyword '" + keyword + "'");
        };
    }

    private static Column integer(String title, ToDoubleFunction<ScriptState> value) {
        return new Column(title, true, value);
    }

    private static Column real(String title, ToDoubleFunction<ScriptState> value) {
        return new Column(title, false, value);
    }

    private static Column intensive(String title, ToDoubleFunction<Thermo> value) {
        return real(title, state -> value.applyAsDouble(state.simulation.thermo()));
    }

    private static Column extensive(String title, ToDoubleFunction<Thermo> value) {
        return real(title, state -> {
            Thermo thermo = state.simulation.thermo();
            return value.applyAsDouble(thermo) / (state.thermo.isPerAtom() ? Math.max(1, thermo.atoms()) : 1);
        });
    }

    private static Column ofBox(String title, ToDoubleFunction<Box> value) {
        return real(title, state -> value.applyAsDouble(state.system().box()));
    }

    private static long step(ScriptState state) {
        return state.simulation.step();
    }

    private static DoubleStream forces(ScriptState state) {
        Atoms atoms = state.system().atoms();
        return Arrays.stream(atoms.forces(), 0, 3 * atoms.count());
    }

    private static double degrees(Vec3 first, Vec3 second) {
        return Math.toDegrees(Math.acos(first.dot(second) / (first.norm() * second.norm())));
    }
}
