package org.whirlmd.script;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.whirlmd.model.Bounds;
import org.whirlmd.model.Region;
import org.whirlmd.model.Rotation;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/**
 * {@code region}. The keyword that sets the unit of length comes last, and any length may be a variable, so shapes are
 * read as functions of that unit.
 */
final class RegionCommand {
    /** A length along one axis, given the unit. */
    private interface Length extends ToDoubleFunction<Vec3> {}

    private final ScriptState state;
    private final Arguments arguments;
    private final List<String> partNames = new ArrayList<>();
    private List<Region> parts = List.of();
    private boolean changes;
    private boolean moves;
    private Supplier<Vec3> shift = () -> Vec3.ZERO;
    private Function<Vec3, Rotation> rotation = _ -> Rotation.NONE;

    private RegionCommand(ScriptState state, Arguments arguments) {
        this.state = state;
        this.arguments = arguments;
    }

    static void register(Commands commands) {
        commands.add("region", (state, arguments) -> new RegionCommand(state, arguments).execute())
                .styles(
                        1,
                        "block",
                        "prism",
                        "sphere",
                        "ellipsoid",
                        "cylinder",
                        "cone",
                        "plane",
                        "union",
                        "intersect",
                        "delete")
                .keywords("`side units move rotate`; lengths may be `INF`, `EDGE` or variables");
    }

    private void execute() {
        String id = arguments.word("ID");
        if (arguments.take("delete")) {
            RegionNames.of(state).delete(id);
            return;
        }
        String style = arguments.choice(
                "style", "block", "prism", "sphere", "ellipsoid", "cylinder", "cone", "plane", "union", "intersect");
        Function<Vec3, Region> shape = shape(style);
        Vec3 unit = state.lattice.spacing();
        boolean outside = false;
        while (arguments.hasNext()) {
            switch (arguments.choice("keyword", "units", "side", "move", "rotate")) {
                case "units" -> unit = state.lengthUnits(arguments);
                case "side" -> outside = arguments.choice("side", "in", "out").equals("out");
                case "move" -> readShift();
                default -> readRotation();
            }
        }
        define(id, shape, unit, outside);
    }

    private void define(String id, Function<Vec3, Region> shape, Vec3 unit, boolean outside) {
        RegionNames.of(state).define(id, partNames, current -> {
            parts = current;
            Region region = placed(shape, unit);
            return outside ? new Region.Outside(region) : region;
        });
    }

    private Region placed(Function<Vec3, Region> shape, Vec3 unit) {
        if (moves && !parts.isEmpty()) {
            throw new WhirlException("A union or intersection cannot move or rotate, though its parts can");
        }
        if (moves) {
            return new Region.Changing(() -> new Region.Moved(shape.apply(unit), rotation.apply(unit), shift.get()));
        }
        return changes ? new Region.Changing(() -> shape.apply(unit)) : shape.apply(unit);
    }

    private Function<Vec3, Region> shape(String style) {
        return switch (style) {
            case "block" -> block().andThen(Region.Block::new);
            case "prism" -> {
                Function<Vec3, Bounds> block = block();
                Function<Vec3, Vec3> tilt = vector(length(0, "tilts"), length(0, "tilts"), length(1, "tilts"));
                yield unit -> new Region.Prism(block.apply(unit), tilt.apply(unit));
            }
            case "sphere" -> {
                Function<Vec3, Vec3> center = vector("centre");
                Length radius = length(0, "radius");
                yield unit -> new Region.Sphere(center.apply(unit), radius.applyAsDouble(unit));
            }
            case "ellipsoid" -> {
                Function<Vec3, Vec3> center = vector("centre");
                Function<Vec3, Vec3> radii = vector("radii");
                yield unit -> new Region.Ellipsoid(center.apply(unit), radii.apply(unit));
            }
            case "plane" -> {
                Function<Vec3, Vec3> point = vector("point");
                Function<Vec3, Vec3> normal = vector("normal");
                yield unit -> new Region.HalfSpace(point.apply(unit), normal.apply(unit));
            }
            case "cylinder", "cone" -> round(style.equals("cone"));
            default -> combination(style.equals("intersect"));
        };
    }

    private Function<Vec3, Bounds> block() {
        Length[] limits = new Length[6];
        for (int face = 0; face < limits.length; face++) {
            limits[face] = limit(face / 2, face % 2 == 1);
        }
        Function<Vec3, Vec3> lo = vector(limits[0], limits[2], limits[4]);
        Function<Vec3, Vec3> hi = vector(limits[1], limits[3], limits[5]);
        return unit -> new Bounds(lo.apply(unit), hi.apply(unit));
    }

    private Function<Vec3, Region> round(boolean cone) {
        int axis = arguments.axis("axis");
        int firstAcross = axis == 0 ? 1 : 0;
        Function<Integer, Length> across = along -> along == axis ? _ -> 0 : length(along, "centre");
        Function<Vec3, Vec3> center = vector(across.apply(0), across.apply(1), across.apply(2));
        Length radius = length(firstAcross, "radius");
        Length hiRadius = cone ? length(firstAcross, "second radius") : radius;
        Length lo = limit(axis, false);
        Length hi = limit(axis, true);
        return unit -> cone
                ? new Region.Cone(
                        axis,
                        center.apply(unit),
                        radius.applyAsDouble(unit),
                        hiRadius.applyAsDouble(unit),
                        lo.applyAsDouble(unit),
                        hi.applyAsDouble(unit))
                : new Region.Cylinder(
                        axis,
                        center.apply(unit),
                        radius.applyAsDouble(unit),
                        lo.applyAsDouble(unit),
                        hi.applyAsDouble(unit));
    }

    private Function<Vec3, Region> combination(boolean needsAll) {
        for (int left = arguments.integer("number of regions", 2, Integer.MAX_VALUE); left > 0; left--) {
            partNames.add(arguments.word("region"));
        }
        return _ -> new Region.Combination(needsAll, parts);
    }

    private void readShift() {
        moves = true;
        Supplier<DoubleSupplier> component = () -> arguments.take("NULL") ? () -> 0 : number("displacement");
        DoubleSupplier x = component.get();
        DoubleSupplier y = component.get();
        DoubleSupplier z = component.get();
        shift = () -> new Vec3(x.getAsDouble(), y.getAsDouble(), z.getAsDouble());
    }

    private void readRotation() {
        moves = true;
        DoubleSupplier radians = number("angle");
        Vec3 origin = arguments.vector("point on the axis");
        Vec3 axis = arguments.vector("axis").unit("A rotation axis");
        rotation = unit -> new Rotation(origin.times(unit), axis, radians.getAsDouble());
    }

    /** A coordinate, or INF, or EDGE for the face of the box. */
    private Length limit(int axis, boolean upper) {
        boolean infinite = arguments.take("INF");
        if (infinite || arguments.take("EDGE")) {
            Bounds bounds =
                    infinite ? Bounds.EVERYWHERE : Bounds.of(state.system().box());
            return _ -> (upper ? bounds.hi() : bounds.lo()).get(axis);
        }
        return length(axis, "bounds");
    }

    private Function<Vec3, Vec3> vector(String what) {
        return vector(length(0, what), length(1, what), length(2, what));
    }

    private static Function<Vec3, Vec3> vector(Length x, Length y, Length z) {
        return unit -> new Vec3(x.applyAsDouble(unit), y.applyAsDouble(unit), z.applyAsDouble(unit));
    }

    private Length length(int axis, String what) {
        DoubleSupplier value = number(what);
        return unit -> value.getAsDouble() * unit.get(axis);
    }

    private DoubleSupplier number(String what) {
        if (!arguments.peek().startsWith("v_")) {
            double value = arguments.real(what);
            return () -> value;
        }
        changes = true;
        String word = arguments.word(what);
        return () -> state.variables.value(word);
    }
}
