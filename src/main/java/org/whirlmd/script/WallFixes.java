package org.whirlmd.script;

import static org.whirlmd.script.ForceAction.Output.ENERGY;
import static org.whirlmd.script.ForceAction.Output.FORCES;
import static org.whirlmd.script.ForceAction.Output.VIRIAL;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.whirlmd.dynamics.Indenter;
import org.whirlmd.dynamics.PartialVector;
import org.whirlmd.dynamics.ReflectingWalls;
import org.whirlmd.dynamics.Side;
import org.whirlmd.dynamics.WallLaw;
import org.whirlmd.dynamics.Walls;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** The {@code wall} fixes and {@code fix indent}. Lengths are read before the keyword that gives their unit. */
final class WallFixes {
    private static final String FACES = "`xlo xhi ylo yhi zlo zhi`, each at `EDGE`, a number or a variable; ";

    private final Definition fix;
    private final Arguments arguments;
    private final Map<Side, Value> positions = new LinkedHashMap<>();
    private Vec3 unit;

    private WallFixes(Definition fix) {
        this.fix = fix;
        arguments = fix.arguments();
        unit = fix.state().lattice.spacing();
    }

    static void register(Styles<FixAction> styles) {
        styles.add("wall/reflect", FACES + "`units`", fix -> new WallFixes(fix).mirrors());
        addLaw(styles, "lj93", next -> WallLaw.lj93(next.get(), next.get()));
        addLaw(styles, "lj126", next -> WallLaw.lj126(next.get(), next.get()));
        addLaw(styles, "lj1043", next -> WallLaw.lj1043(next.get(), next.get()));
        addLaw(
                styles,
                "harmonic",
                next -> WallLaw.harmonic(List.of(next.get(), next.get()).getFirst()));
        addLaw(styles, "morse", next -> WallLaw.morse(next.get(), next.get(), next.get()));
        styles.add("indent", "`sphere cylinder plane side units`", fix -> new WallFixes(fix).indenter());
    }

    /** The reader is given the law's coefficients one after another. */
    private static void addLaw(Styles<FixAction> styles, String name, Function<Supplier<Value>, WallLaw> reader) {
        styles.add("wall/" + name, FACES + "`units pbc`, `fld no`", fix -> new WallFixes(fix).walls(reader));
    }

    private FixAction mirrors() {
        while (arguments.hasNext()) {
            if (!takeUnits()) {
                readWall();
            }
        }
        requireWalls(false);
        return FixAction.of(new ReflectingWalls(fix.group(), positions));
    }

    private FixAction walls(Function<Supplier<Value>, WallLaw> reader) {
        List<Walls.Wall> walls = new ArrayList<>();
        boolean mayBePeriodic = false;
        while (arguments.hasNext()) {
            if (arguments.take("pbc")) {
                mayBePeriodic = arguments.flag("pbc value");
            } else if (arguments.take("fld")) {
                arguments.choice("fld value", "no");
            } else if (!takeUnits()) {
                Map.Entry<Side, Value> place = readWall();
                WallLaw law = reader.apply(() -> FixValues.read(fix.state(), arguments, "coefficient"));
                walls.add(new Walls.Wall(place.getKey(), place.getValue(), law, arguments.real("cutoff")));
            }
        }
        requireWalls(mayBePeriodic);
        return new ForceAction(new Walls(fix.group(), walls, mayBePeriodic), ENERGY, FORCES, VIRIAL);
    }

    /** EDGE is the face of the box as it is now. */
    private Map.Entry<Side, Value> readWall() {
        Side side = arguments.choice("face or keyword", Side.class);
        Value position;
        if (arguments.take("EDGE")) {
            position = Value.of(side.edge(fix.state().system().box()));
        } else {
            Value given = FixValues.read(fix.state(), arguments, "position");
            position = code -> given.at(code).times(unit.get(side.axis()));
        }
        if (positions.put(side, position) != null) {
            throw new WhirlException("The wall at " + side + " is given twice");
        }
        return Map.entry(side, position);
    }

    private void requireWalls(boolean mayBePeriodic) {
        if (positions.isEmpty()) {
            throw new WhirlException("The fix " + fix.style() + " needs at least one wall");
        }
        positions.keySet().forEach(side -> side.require(fix.state().system().box(), mayBePeriodic));
    }

    private FixAction indenter() {
        double stiffness = arguments.real("force constant");
        String form = arguments.choice("indenter", "sphere", "cylinder", "plane");
        int axis = form.equals("sphere") ? -1 : arguments.axis("axis");
        Function<Boolean, Indenter.Shape> shape;
        if (form.equals("plane")) {
            Value position = length(axis, "position");
            Side side = Side.of(axis, arguments.choice("side", "lo", "hi").equals("hi"));
            shape = _ -> Indenter.plane(side, position);
        } else {
            PartialVector center =
                    PartialVector.of(along -> along == axis ? Optional.empty() : Optional.of(length(along, "centre")));
            Value radius = length(0, "radius");
            shape = hollow -> Indenter.round(center, radius, hollow);
        }
        boolean inside = false;
        while (arguments.hasNext()) {
            if (!takeUnits()) {
                arguments.choice("keyword", "side", "units");
                inside = arguments.choice("side", "in", "out").equals("in");
            }
        }
        return new ForceAction(new Indenter(fix.group(), stiffness, shape.apply(inside)), ENERGY, FORCES);
    }

    /** For an indenter, a variable is always in box units. */
    private Value length(int axis, String what) {
        boolean scales = !arguments.peek().startsWith("v_");
        Value given = FixValues.read(fix.state(), arguments, what);
        return code -> given.at(code).times(scales ? unit.get(axis) : 1);
    }

    private boolean takeUnits() {
        boolean found = arguments.take("units");
        unit = found ? fix.state().lengthUnits(arguments) : unit;
        return found;
    }
}
