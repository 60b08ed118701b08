package org.whirlmd.script;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.whirlmd.analysis.Layout;
import org.whirlmd.analysis.Snapshot;
import org.whirlmd.dynamics.BoxControl;
import org.whirlmd.dynamics.Chain;
import org.whirlmd.dynamics.NoseHoover;
import org.whirlmd.dynamics.Piston;
import org.whirlmd.dynamics.PressureTarget;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.model.Box;
import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;

/** {@code fix nvt}, {@code nvt/sllod}, {@code npt} and {@code nph}. */
final class NoseHooverFix extends ThermostatAction {
    private static final String THERMOSTAT = "temp tchain tloop";
    private static final String BAROSTAT =
            "iso aniso tri x y z xy xz yz couple pchain ploop mtk nreset ptemp dilate scalexy scalexz scaleyz flip fixedpoint";

    private final NoseHoover integrator;
    private final Optional<Piston> piston;
    private final Definition fix;

    private NoseHooverFix(Definition fix, NoseHoover integrator, Optional<Piston> piston, FixGauges gauges) {
        super(integrator, gauges);
        this.integrator = integrator;
        this.piston = piston;
        this.fix = fix;
    }

    private static boolean isSllod(Definition fix) {
        return fix.style().equals("nvt/sllod");
    }

    static void register(Styles<FixAction> styles) {
        styles.add("nvt", "`" + THERMOSTAT + " drag`", fix -> new Request(fix).make(true, false));
        styles.add(
                "nvt/sllod", "`temp tchain drag`, `tloop 1`, `psllod no`", fix -> new Request(fix).make(true, false));
        styles.add("npt", "`" + THERMOSTAT + " drag " + BAROSTAT + "`", fix -> new Request(fix).make(true, true));
        styles.add("nph", "`drag " + BAROSTAT + "`", fix -> new Request(fix).make(false, true));
    }

    @Override
    public Optional<Fix> dynamics() {
        piston.ifPresent(own -> own.setBarometer(gauges.barometer()));
        if (isSllod(fix)) {
            integrator.setShear(DeformFix.current(fix.state())
                    .orElseThrow(() -> new WhirlException("Fix nvt/sllod needs a fix deform")));
            if (gauges.thermometer().streaming().isEmpty()) {
                throw new WhirlException(
                        "Fix nvt/sllod needs a temperature that leaves out the flow, such as temp/deform");
            }
        }
        return super.dynamics();
    }

    @Override
    public boolean changesBox() {
        return piston.isPresent();
    }

    @Override
    public Layout layout() {
        return Layout.SCALAR.withVector(integrator.variables().length);
    }

    @Override
    public double[] vector(Snapshot now) {
        return integrator.variables();
    }

    private static final class Request {
        private final Definition fix;
        private final PressureKeywords<PressureTarget> pressure;
        private final Map<String, Integer> counts = new HashMap<>();
        private @Nullable Value temperature;
        private double damping;
        private double drag;
        private OptionalDouble pistonTemperature = OptionalDouble.empty();
        private boolean corrects = true;
        private boolean flips = true;

        Request(Definition fix) {
            this.fix = fix;
            counts.put("tchain", isSllod(fix) ? 1 : 3);
            pressure = PressureKeywords.ramps(fix);
            Arguments arguments = fix.arguments();
            while (arguments.hasNext()) {
                String keyword = arguments.word("keyword");
                switch (keyword) {
                    case "temp" -> {
                        temperature = Value.ramp(
                                Require.positive(arguments.real("first temperature"), "The first temperature"),
                                Require.positive(arguments.real("last temperature"), "The last temperature"));
                        damping = arguments.real("damping time");
                    }
                    case "tchain", "tloop", "ploop" ->
                        counts.put(keyword, arguments.integer(keyword + " value", 1, Integer.MAX_VALUE));
                    case "pchain", "nreset" ->
                        counts.put(keyword, arguments.integer(keyword + " value", 0, Integer.MAX_VALUE));
                    case "drag" -> drag = arguments.real("drag");
                    case "ptemp" -> pistonTemperature = OptionalDouble.of(arguments.real("ptemp value"));
                    case "mtk" -> corrects = arguments.flag("mtk value");
                    case "flip" -> flips = arguments.flag("flip value");
                    case "dilate" ->
                        pressure.setDilated(
                                fix.state().system().requireStatic(fix.state().group(arguments), "A barostat"));
                    default -> {
                        if (keyword.equals("psllod") && isSllod(fix)) {
                            arguments.choice("psllod value", "no");
                        } else if (!pressure.read(keyword)) {
                            throw arguments.unknown(keyword);
                        }
                    }
                }
            }
        }

        FixAction make(boolean thermostat, boolean barostat) {
            if (thermostat != (temperature != null)) {
                throw new WhirlException(
                        "Fix " + fix.style() + (thermostat ? " needs" : " does not take") + " the keyword temp");
            }
            if (barostat != pressure.hasTargets()) {
                throw new WhirlException(
                        "Fix " + fix.style() + (barostat ? " needs" : " does not take") + " a target pressure");
            }
            Optional<Piston> piston = barostat ? Optional.of(piston()) : Optional.empty();
            NoseHoover integrator;
            if (temperature == null) {
                integrator = NoseHoover.nph(fix.group(), piston.orElseThrow());
            } else {
                integrator = barostat
                        ? NoseHoover.npt(fix.group(), temperature, damping, piston.orElseThrow())
                        : NoseHoover.nvt(fix.group(), temperature, damping);
                integrator.setChain(chain("tchain", "tloop"));
            }
            if (isSllod(fix) && counts.getOrDefault("tloop", 1) > 1) {
                throw new WhirlException("Fix nvt/sllod needs tloop 1");
            }
            return new NoseHooverFix(
                    fix,
                    integrator.setDrag(drag),
                    piston,
                    barostat
                            ? FixGauges.pressure(fix)
                            : isSllod(fix) ? FixGauges.flowingTemperature(fix) : FixGauges.temperature(fix));
        }

        private Piston piston() {
            BoxControl<PressureTarget> control = pressure.control();
            Box box = fix.state().system().box();
            Piston piston = new Piston(control, box.dimension())
                    .setChain(chain("pchain", "ploop"))
                    .setDeviatoric(pressure.namesComponents())
                    .setCorrects(corrects)
                    .setFlips(flips && (control.tilts() || box.tilt().norm() > 0))
                    .setResetInterval(counts.getOrDefault("nreset", 0));
            pistonTemperature.ifPresent(piston::setTemperature);
            return piston;
        }

        private Chain chain(String length, String loops) {
            return new Chain(counts.getOrDefault(length, 3), counts.getOrDefault(loops, 1));
        }
    }
}
