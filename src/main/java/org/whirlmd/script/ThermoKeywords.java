package org.whirlmd.script;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.whirlmd.analysis.Pressure;
import org.whirlmd.analysis.Snapshot;
import org.whirlmd.analysis.Temperature;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** The quantities that {@code thermo_style custom} and formulas know by name. */
final class ThermoKeywords {
    private static final List<String> PRESSURE_TENSOR = List.of("pxx", "pyy", "pzz", "pxy", "pxz", "pyz");

    /** One quantity with its heading. */
    record Column(String title, boolean integer, ToDoubleFunction<ScriptState> value) {}

    private ThermoKeywords() {}

    /** A keyword, or a reference to a compute, fix or variable. */
    static Column column(ScriptState owner, String word) {
        if (!References.isReference(word)) {
            return column(word);
        }
        References.Scalar scalar = References.scalar(owner, word);
        return real(word, state -> scalar.value().get() / (scalar.isExtensive().get() ? norm(state) : 1));
    }

    static Column column(String keyword) {
        String capitalized =
                keyword.isEmpty() ? "" : keyword.substring(0, 1).toUpperCase(Locale.ROOT) + keyword.substring(1);
        return switch (keyword) {
            case "step" -> integer(capitalized, state -> (double) step(state));
            case "elapsed" -> integer(capitalized, state -> (double) (step(state) - state.run().firstStep));
            case "elaplong" -> integer(capitalized, state -> (double) (step(state) - state.run().startStep));
            case "atoms" -> integer(capitalized, state -> state.system().atomCount());
            case "bonds" -> terms(capitalized, TermKind.BOND);
            case "angles" -> terms(capitalized, TermKind.ANGLE);
            // There is one partition, and lists are rebuilt before a build could be dangerous.
            case "part", "ndanger" -> integer(capitalized, state -> 0);
            case "dihedrals" -> terms("Diheds", TermKind.DIHEDRAL);
            case "impropers" -> terms("Impros", TermKind.IMPROPER);
            case "dt" -> real(capitalized, state -> state.simulation.timestep());
            case "time" -> real(capitalized, state -> state.simulation.time());
            case "cpu" -> real("CPU", state -> state.run().seconds(step(state)));
            case "spcpu" -> real("S/CPU", state -> state.run().stepsPerSecond(step(state)));
            case "tpcpu" ->
                real("T/CPU", state -> state.run().stepsPerSecond(step(state)) * state.simulation.timestep());
            case "cpuuse" ->
                real(
                        "%CPU",
                        state -> state.part(ProcessorUse.class, _ -> new ProcessorUse())
                                .percent(state.run(), step(state)));
            case "timeremain" -> real("TimeoutLeft", state -> Timeout.of(state).secondsLeft());
            case "nbuild" -> integer(capitalized, state -> (double) state.simulation.rebuilds());
            case "cpuremain" -> real("CPULeft", state -> state.run().secondsLeft(step(state)));

            case "temp" -> real(capitalized, state -> now(state).scalar(temperature(state)));
            case "press" -> real(capitalized, state -> now(state).scalar(pressure(state)));
            case "pxx", "pyy", "pzz", "pxy", "pxz", "pyz" ->
                real(capitalized, state -> now(state).vector(pressure(state))[PRESSURE_TENSOR.indexOf(keyword)]);

            case "pe" -> extensive("PotEng", ThermoKeywords::potentialEnergy);
            case "ke" -> extensive("KinEng", ThermoKeywords::kineticEnergy);
            case "etotal" -> extensive("TotEng", ThermoKeywords::totalEnergy);
            case "ecouple" -> extensive(capitalized, ThermoKeywords::coupledEnergy);
            case "econserve" -> extensive(capitalized, state -> totalEnergy(state) + coupledEnergy(state));
            case "enthalpy" -> extensive(capitalized, ThermoKeywords::enthalpy);
            case "evdwl" ->
                extensive(
                        "E_vdwl",
                        state -> now(state).thermo().energyOf(Set.of(Contribution.PAIR)) - coulombEnergy(state));
            case "epair" -> energy("E_pair", Contribution.PAIR, Contribution.KSPACE);
            case "elong" -> energy("E_long", Contribution.KSPACE);
            case "ebond" -> energy("E_bond", Contribution.BOND);
            case "eangle" -> energy("E_angle", Contribution.ANGLE);
            case "edihed" -> energy("E_dihed", Contribution.DIHEDRAL);
            case "eimp" -> energy("E_impro", Contribution.IMPROPER);
            case "emol" ->
                energy("E_mol", Contribution.BOND, Contribution.ANGLE, Contribution.DIHEDRAL, Contribution.IMPROPER);
            case "etail" -> extensive("E_tail", state -> now(state).thermo().tailEnergy());
            case "ecoul" -> extensive("E_coul", ThermoKeywords::coulombEnergy);

            case "fmax" ->
                real(
                        capitalized,
                        state -> state.system()
                                .ranks()
                                .max(forces(state).map(Math::abs).max().orElse(0)));
            case "fnorm" ->
                real(
                        capitalized,
                        state -> Math.sqrt(state.system()
                                .ranks()
                                .sum(forces(state).map(force -> force * force).sum())));
            case "density" -> real(capitalized, state -> state.system().density());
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

    private static Column extensive(String title, ToDoubleFunction<ScriptState> value) {
        return real(title, state -> value.applyAsDouble(state) / norm(state));
    }

    private static Column energy(String title, Contribution... sources) {
        return extensive(title, state -> now(state).thermo().energyOf(Set.of(sources)));
    }

    private static int norm(ScriptState state) {
        return ThermoOutput.of(state).table.isPerAtom()
                ? Math.max(1, state.system().atomCount())
                : 1;
    }

    private static Snapshot now(ScriptState state) {
        return Analysis.of(state).now();
    }

    private static Temperature temperature(ScriptState state) {
        return Analysis.of(state).temperature(ThermoOutput.of(state).table.temperature);
    }

    private static Pressure pressure(ScriptState state) {
        return Analysis.of(state).pressure(ThermoOutput.of(state).table.pressure);
    }

    private static double potentialEnergy(ScriptState state) {
        return References.source(state, "c_" + Analysis.THERMO_PE).scalar();
    }

    private static double coulombEnergy(ScriptState state) {
        return now(state).thermo().tally().coulombEnergy();
    }

    private static double kineticEnergy(ScriptState state) {
        return temperature(state).kineticEnergy(now(state));
    }

    private static double totalEnergy(ScriptState state) {
        return potentialEnergy(state) + kineticEnergy(state);
    }

    private static double coupledEnergy(ScriptState state) {
        return state.fixes.values().stream()
                .mapToDouble(fix -> fix.action().coupledEnergy(now(state)))
                .sum();
    }

    private static double enthalpy(ScriptState state) {
        Snapshot now = now(state);
        return totalEnergy(state)
                + now.scalar(pressure(state)) * now.box().volume() / now.units().pressure();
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

    private static Column terms(String title, TermKind kind) {
        return integer(
                title,
                state -> state.system()
                        .ranks()
                        .sum(state.system().topology().of(kind).count()));
    }
}
