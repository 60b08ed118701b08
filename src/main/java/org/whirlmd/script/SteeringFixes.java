package org.whirlmd.script;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.whirlmd.dynamics.HeatExchange;
import org.whirlmd.dynamics.HeatSource;
import org.whirlmd.dynamics.LimitedVerlet;
import org.whirlmd.dynamics.MomentumExchange;
import org.whirlmd.dynamics.Recenter;
import org.whirlmd.dynamics.ZeroMomentum;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.io.Numbers;
import org.whirlmd.model.Group;
import org.whirlmd.model.Region;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** The fixes that correct positions or velocities directly. */
final class SteeringFixes {
    private SteeringFixes() {}

    static void register(Styles<FixAction> styles) {
        styles.add("nve/limit", "", fix -> {
            LimitedVerlet verlet =
                    new LimitedVerlet(fix.group(), fix.arguments().real("longest move"));
            return new FixOutput(verlet::limitedCount, null, true).of(verlet);
        });
        styles.add("momentum", "`linear angular rescale`", SteeringFixes::momentum);
        styles.add("recenter", "`shift units`; coordinates may be `NULL` or `INIT`", SteeringFixes::recenter);
        styles.add("thermal/conductivity", "`swap`", SteeringFixes::heatExchange);
        styles.add("viscosity", "`swap vtarget`", SteeringFixes::momentumExchange);
        styles.add("heat", "`region`", fix -> heatSource(fix, false));
        styles.add("ehex", "`region hex constrain com`", fix -> heatSource(fix, true));
    }

    private static FixAction momentum(Definition fix) {
        Arguments arguments = fix.arguments();
        int interval = arguments.integer("interval", 1, Integer.MAX_VALUE);
        Set<String> keywords = new HashSet<>();
        Set<Integer> axes = Set.of();
        while (arguments.hasNext()) {
            String keyword = arguments.choice("keyword", "linear", "angular", "rescale");
            keywords.add(keyword);
            if (keyword.equals("linear")) {
                axes = Stream.of(0, 1, 2)
                        .filter(_ -> arguments.integer("linear flag", 0, 1) == 1)
                        .collect(Collectors.toSet());
            }
        }
        if (!keywords.contains("linear") && !keywords.contains("angular")) {
            throw new WhirlException("The fix momentum needs the keyword linear or angular");
        }
        return FixAction.of(new ZeroMomentum(
                fix.group(), interval, axes, keywords.contains("angular"), keywords.contains("rescale")));
    }

    private static FixAction recenter(Definition fix) {
        Arguments arguments = fix.arguments();
        List<String> words =
                Stream.generate(() -> arguments.word("coordinate")).limit(3).toList();
        Group shifted = fix.group();
        String units = "lattice";
        while (arguments.hasNext()) {
            if (arguments.choice("keyword", "shift", "units").equals("shift")) {
                shifted = fix.state().group(arguments);
            } else {
                units = arguments.choice("units", "lattice", "box", "fraction");
            }
        }
        Vec3 spacing = fix.state().lattice.spacing();
        Recenter recenter = new Recenter(
                fix.group(),
                shifted,
                goal(words.get(0), units, spacing.x()),
                goal(words.get(1), units, spacing.y()),
                goal(words.get(2), units, spacing.z()));
        Supplier<double[]> shift =
                () -> IntStream.range(0, 3).mapToDouble(recenter.shift()::get).toArray();
        return new FixOutput(() -> recenter.shift().norm(), shift, true).of(recenter);
    }

    private static Recenter.Goal goal(String word, String units, double spacing) {
        return switch (word) {
            case "NULL" -> new Recenter.Goal.Free();
            case "INIT" -> new Recenter.Goal.Initial();
            default ->
                units.equals("fraction")
                        ? new Recenter.Goal.Across(Numbers.real(word))
                        : new Recenter.Goal.At(Numbers.real(word) * (units.equals("box") ? 1 : spacing));
        };
    }

    private static FixAction heatExchange(Definition fix) {
        Arguments arguments = fix.arguments();
        HeatExchange exchange = new HeatExchange(
                fix.group(),
                arguments.integer("interval", 1, Integer.MAX_VALUE),
                arguments.axis("axis"),
                arguments.integer("number of layers", 1, Integer.MAX_VALUE),
                arguments.take("swap") ? arguments.integer("number of swaps", 1, HeatExchange.MAX_SWAPS) : 1);
        return new FixOutput(exchange::transferredEnergy, null, false).of(exchange);
    }

    private static FixAction momentumExchange(Definition fix) {
        Arguments arguments = fix.arguments();
        int interval = arguments.integer("interval", 1, Integer.MAX_VALUE),
                direction = arguments.axis("direction"),
                axis = arguments.axis("axis");
        int layers = arguments.integer("number of layers", 1, Integer.MAX_VALUE), swaps = 1;
        double speed = Double.POSITIVE_INFINITY;
        while (arguments.hasNext()) {
            if (arguments.choice("keyword", "swap", "vtarget").equals("swap")) {
                swaps = arguments.integer("number of swaps", 1, MomentumExchange.MAX_SWAPS);
            } else {
                speed = arguments.take("INF") ? Double.POSITIVE_INFINITY : arguments.real("target speed");
            }
        }
        MomentumExchange exchange = new MomentumExchange(fix.group(), interval, direction, axis, layers, swaps, speed);
        return new FixOutput(exchange::transferredMomentum, null, false).of(exchange);
    }

    private static FixAction heatSource(Definition fix, boolean enhanced) {
        Arguments arguments = fix.arguments();
        int interval = arguments.integer("interval", 1, Integer.MAX_VALUE);
        Value power = FixValues.read(fix.state(), arguments, "heat flux");
        Region region = Region.EVERYWHERE;
        boolean corrects = enhanced, constrains = false, takesClusters = false;
        while (arguments.hasNext()) {
            if (enhanced && arguments.take("hex")) {
                corrects = false;
            } else if (enhanced && arguments.take("constrain")) {
                constrains = true;
            } else if (enhanced && arguments.take("com")) {
                takesClusters = true;
            } else {
                arguments.choice("keyword", "region");
                region = fix.state().region(arguments);
            }
        }
        HeatSource source = new HeatSource(fix.group(), region, interval, power)
                .setCorrects(corrects)
                .setConstrains(constrains)
                .setTakesClusters(takesClusters);
        return new FixOutput(source::factor, null, false).of(source);
    }
}
