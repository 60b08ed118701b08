package org.whirlmd.script;

import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.whirlmd.model.Bounds;
import org.whirlmd.model.Region;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** {@code region}. The keyword that sets the unit of length comes last, so shapes are first read as functions of it. */
final class RegionCommand {
    private final ScriptState state;
    private final Arguments arguments;

    private RegionCommand(ScriptState state, Arguments arguments) {
        this.state = state;
        this.arguments = arguments;
    }

    static void register(Commands commands) {
        commands.add("region", (state, arguments) -> new RegionCommand(state, arguments).execute());
    }

    private void execute() {
        String id = arguments.word("ID");
        if (arguments.take("delete")) {
            ScriptState.find(state.regions, "region", id);
            state.regions.remove(id);
            return;
        }
        Function<Vec3, Region> shape = switch (arguments.choice("style", "block", "prism", "sphere", "cylinder")) {
            case "block" -> block().andThen(Region.Block::new);
            case "prism" -> prism();
            case "sphere" -> sphere();
            default -> cylinder();
        };
        Vec3 unit = state.lattice.spacing();
        boolean outside = false;
        while (arguments.hasNext()) {
            if (arguments.choice("keyword", "units", "side").equals("units")) {
                unit = state.lengthUnits(arguments);
            } else {
                outside = arguments.choice("side", "in", "out").equals("out");
            }
        }
        Region region = shape.apply(unit);
        if (state.regions.putIfAbsent(id, outside ? new Region.Outside(region) : region) != null) {
            throw new WhirlException("The region '" + id + "' exists already");
        }
    }

    private Function<Vec3, Bounds> block() {
        var xlo = limit(0, false);
        var xhi = limit(0, true);
        var ylo = limit(1, false);
        var yhi = limit(1, true);
        var zlo = limit(2, false);
        var zhi = limit(2, true);
        return unit -> new Bounds(
                new Vec3(xlo.applyAsDouble(unit), ylo.applyAsDouble(unit), zlo.applyAsDouble(unit)),
                new Vec3(xhi.applyAsDouble(unit), yhi.applyAsDouble(unit), zhi.applyAsDouble(unit)));
    }

    private Function<Vec3, Region> prism() {
        Function<Vec3, Bounds> block = block();
        Vec3 tilt = arguments.vector("tilt factors");
        return unit -> new Region.Prism(block.apply(unit), tilt.times(new Vec3(unit.x(), unit.x(), unit.y())));
    }

    private Function<Vec3, Region> sphere() {
        Vec3 center = arguments.vector("centre");
        double radius = arguments.real("radius");
        return unit -> new Region.Sphere(center.times(unit), radius * unit.x());
    }

    private Function<Vec3, Region> cylinder() {
        int axis = arguments.axis("axis");
        int firstAcross = axis == 0 ? 1 : 0;
        Vec3 center =
                Vec3.ZERO.with(firstAcross, arguments.real("centre")).with(axis == 2 ? 1 : 2, arguments.real("centre"));
        double radius = arguments.real("radius");
        var lo = limit(axis, false);
        var hi = limit(axis, true);
        return unit -> new Region.Cylinder(
                axis,
                center.times(unit),
                radius * unit.get(firstAcross),
                lo.applyAsDouble(unit),
                hi.applyAsDouble(unit));
    }

    /** A coordinate, or INF, or EDGE for the face of the box. */
    private ToDoubleFunction<Vec3> limit(int axis, boolean upper) {
        boolean infinite = arguments.take("INF");
        if (infinite || arguments.take("EDGE")) {
            Bounds bounds =
                    infinite ? Bounds.EVERYWHERE : Bounds.of(state.system().box());
            return unit -> (upper ? bounds.hi() : bounds.lo()).get(axis);
        }
        double value = arguments.real("bounds");
        return unit -> value * unit.get(axis);
    }
}
