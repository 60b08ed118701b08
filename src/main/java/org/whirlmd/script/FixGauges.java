package org.whirlmd.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.whirlmd.analysis.Bias;
import org.whirlmd.analysis.Pressure;
import org.whirlmd.analysis.Temperature;
import org.whirlmd.dynamics.Barometer;
import org.whirlmd.dynamics.Thermometer;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Group;
import org.whirlmd.model.Region;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** The computes with which a fix measures: its own {@code ID_temp} and {@code ID_press}, or those of {@code fix_modify}. */
final class FixGauges {
    private final Definition fix;
    private final List<String> own = new ArrayList<>();
    private @Nullable String temperature;
    private @Nullable String pressure;

    private FixGauges(Definition fix) {
        this.fix = fix;
    }

    /** Makes no compute, but takes {@code fix_modify temp}. */
    static FixGauges none(Definition fix) {
        return new FixGauges(fix);
    }

    /** Makes a temperature of the fix's group. Like the next, it must come after all that can refuse the command. */
    static FixGauges temperature(Definition fix) {
        FixGauges gauges = new FixGauges(fix);
        gauges.addTemperature(fix.group());
        return gauges;
    }

    /** The same, less the flow of the deforming box. */
    static FixGauges flowingTemperature(Definition fix) {
        FixGauges gauges = new FixGauges(fix);
        gauges.temperature = gauges.add(
                "_temp",
                new Analysis.Compute(
                        "temp/deform", fix.group(), new Temperature(fix.group(), new FlowBias.Carried(fix.state()))));
        return gauges;
    }

    /** Makes a temperature and a pressure of all atoms. */
    static FixGauges pressure(Definition fix) {
        return pressure(fix, Contribution.all());
    }

    /** The same, for a pressure from these sources. */
    static FixGauges pressure(Definition fix, Set<Contribution> sources) {
        FixGauges gauges = new FixGauges(fix);
        String id = fix.id() + "_temp";
        gauges.pressure = gauges.add(
                "_press",
                new Analysis.Compute(
                        "pressure", Group.ALL, new Pressure(() -> fix.analysis().temperature(id), sources)));
        gauges.addTemperature(Group.ALL);
        return gauges;
    }

    /** Reads {@code temp} or {@code press} for {@code fix_modify}. A new temperature also goes to the current pressure. */
    boolean modify(String keyword, Arguments arguments) {
        Analysis analysis = fix.analysis();
        if (keyword.equals("press") && pressure != null) {
            String id = arguments.word("pressure compute");
            Pressure _ = analysis.pressure(id);
            pressure = id;
            return true;
        }
        if (!keyword.equals("temp")) {
            return false;
        }
        String id = arguments.word("temperature compute");
        Group measured = analysis.temperature(id).group(), expected = pressure == null ? fix.group() : Group.ALL;
        if (!measured.equals(expected)) {
            fix.state()
                    .log
                    .line("WARNING: The fix '" + fix.id() + "' measures the temperature of group '" + measured.name()
                            + "' instead of '" + expected.name() + "'");
        }
        temperature = id;
        if (pressure != null) {
            analysis.pressure(pressure).setTemperature(() -> analysis.temperature(id));
        }
        return true;
    }

    Thermometer thermometer() {
        return temperature == null
                ? Thermometer.of(fix.group())
                : describe(fix.analysis().temperature(temperature));
    }

    Barometer barometer() {
        Pressure compute = fix.analysis().pressure(Objects.requireNonNull(pressure));
        return new Barometer(
                compute.motion().map(this::describe),
                compute.includes(Contribution.PAIR),
                compute.includes(Contribution.FIX));
    }

    /** Removes the computes that it made. */
    void remove() {
        own.forEach(fix.analysis().computes::remove);
    }

    private void addTemperature(Group group) {
        temperature = add("_temp", new Analysis.Compute("temp", group, new Temperature(group, Bias.NONE)));
    }

    private String add(String suffix, Analysis.Compute compute) {
        try {
            fix.analysis().add(fix.id() + suffix, compute);
        } catch (WhirlException taken) {
            remove();
            throw taken;
        }
        own.add(fix.id() + suffix);
        return own.getLast();
    }

    private Thermometer describe(Temperature compute) {
        AtomSystem system = fix.state().system();
        Thermometer plain = Thermometer.of(system.requireStatic(compute.group(), "The temperature of a fix"))
                .removing(compute.removedFreedom(system.dimension()));
        // A region makes a thermometer count its atoms at each step.
        Thermometer counted = compute.recounts() ? plain.inside(Region.EVERYWHERE) : plain;
        return switch (compute.bias()) {
            case Bias.Components(boolean x, boolean y, boolean z) ->
                counted.along(new Vec3(x ? 1 : 0, y ? 1 : 0, z ? 1 : 0));
            case Bias.Drift() -> counted.withoutDrift();
            case Bias.Outside(Supplier<Region> region) -> plain.inside(region.get());
            case FlowBias flow -> counted.relativeTo(flow);
            default -> counted;
        };
    }
}
