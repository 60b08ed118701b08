package org.whirlmd.script;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import org.whirlmd.dynamics.Course;
import org.whirlmd.dynamics.Deform;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.dynamics.program.Triangle;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** {@code fix deform}. */
final class DeformFix implements FixAction {
    private static final String STYLES = "final delta scale vel erate trate volume wiggle variable";

    private final Deform deform;

    private DeformFix(Definition fix) {
        Arguments arguments = fix.arguments();
        long interval = arguments.integer("interval");
        Map<Integer, DoubleFunction<Course>> requests = new HashMap<>();
        Vec3 unit = fix.state().lattice.spacing();
        Deform.Remap remap = Deform.Remap.POSITIONS;
        boolean flips = true;
        while (arguments.hasNext()) {
            String keyword = arguments.word("keyword");
            switch (keyword) {
                case "x", "y", "z", "xy", "xz", "yz" ->
                    requests.put(Triangle.NAMES.indexOf(keyword), course(fix, keyword.length() == 2));
                case "remap" ->
                    remap = switch (arguments.choice("remap value", "x", "v", "none")) {
                        case "x" -> Deform.Remap.POSITIONS;
                        case "v" -> Deform.Remap.VELOCITIES;
                        default -> Deform.Remap.NONE;
                    };
                case "flip" -> flips = arguments.flag("flip value");
                case "units" -> unit = fix.state().lengthUnits(arguments);
                default -> throw arguments.unknown(keyword);
            }
        }
        Map<Integer, Course> courses = new HashMap<>();
        for (Map.Entry<Integer, DoubleFunction<Course>> request : requests.entrySet()) {
            int along = Triangle.NAMES.get(request.getKey()).charAt(0) - 'x';
            courses.put(request.getKey(), request.getValue().apply(unit.get(along)));
        }
        deform = new Deform(fix.group(), fix.state().system().box(), courses, interval)
                .setRemap(remap)
                .setFlips(flips);
    }

    static void register(Styles<FixAction> styles) {
        styles.add("deform", "`x y z xy xz yz` with `" + STYLES + "`; `remap flip units`", DeformFix::new);
    }

    /** That of the only such fix, if there is one. */
    static Optional<Deform> current(ScriptState state) {
        List<Deform> all = state.fixes.values().stream()
                .flatMap(fix -> fix.action() instanceof DeformFix own ? Stream.of(own.deform) : Stream.empty())
                .toList();
        if (all.size() > 1) {
            throw new WhirlException("The flow of a deforming box needs all its changes in one fix deform");
        }
        return all.stream().findAny();
    }

    /** The unit of length may still follow, so this returns a function of that. */
    private static DoubleFunction<Course> course(Definition fix, boolean tilt) {
        Arguments arguments = fix.arguments();
        String style = arguments.choice("deformation", STYLES.split(" ", -1));
        return switch (style) {
            case "final", "delta" -> {
                double lo = tilt ? 0 : arguments.real("lower face"), hi = arguments.real(tilt ? "tilt" : "upper face");
                yield unit -> style.equals("final")
                        ? new Course.Final(lo * unit, hi * unit)
                        : new Course.Delta(lo * unit, hi * unit);
            }
            case "vel" -> {
                double speed = arguments.real("speed");
                yield unit -> new Course.Speed(speed * unit);
            }
            case "wiggle" -> {
                double amplitude = arguments.real("amplitude"), period = arguments.real("period");
                yield unit -> new Course.Wiggle(amplitude * unit, period);
            }
            case "scale" -> unitless(new Course.Scale(arguments.real("factor")));
            case "erate" -> unitless(new Course.EngineeringRate(arguments.real("strain rate")));
            case "trate" -> unitless(new Course.TrueRate(arguments.real("strain rate")));
            case "volume" -> unitless(new Course.Volume());
            default ->
                unitless(new Course.Given(
                        FixValues.read(fix.state(), arguments, "change"),
                        FixValues.read(fix.state(), arguments, "rate")));
        };
    }

    private static DoubleFunction<Course> unitless(Course course) {
        return _ -> course;
    }

    @Override
    public Optional<Fix> dynamics() {
        return Optional.of(deform);
    }

    @Override
    public boolean changesBox() {
        return true;
    }

    @Override
    public Map<String, double[]> save() {
        return deform.state();
    }

    @Override
    public void restore(Map<String, double[]> saved) {
        deform.resume(saved);
    }
}
