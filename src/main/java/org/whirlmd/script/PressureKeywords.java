package org.whirlmd.script;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.whirlmd.dynamics.BoxControl;
import org.whirlmd.dynamics.PressureTarget;
import org.whirlmd.dynamics.program.Triangle;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;
import org.whirlmd.model.Vec3;

/** The keywords with which barostats say what each component of the box aims for. */
final class PressureKeywords<T> {
    private final Definition fix;
    private final Box box;
    private final Supplier<T> reader;
    private final UnaryOperator<T> withoutShear;
    private final Map<Integer, T> targets = new HashMap<>();
    private final Set<Integer> scaledTilts;
    private String coupling = "none";
    private Vec3 fixedPoint;
    private Group dilated = Group.ALL;
    private boolean namesComponents;

    /**
     * Starts with no targets.
     *
     * @param reader reads one target
     * @param withoutShear turns the target of {@code tri} into that of its tilts
     */
    PressureKeywords(Definition fix, Supplier<T> reader, UnaryOperator<T> withoutShear) {
        this.fix = fix;
        this.reader = reader;
        this.withoutShear = withoutShear;
        box = fix.state().system().box();
        scaledTilts = new HashSet<>(BoxControl.tiltsOf(box));
        fixedPoint = BoxControl.middleOf(box);
    }

    /** Reads the values of a keyword. Returns false if it is none of these. {@code dilate} takes all or partial. */
    boolean read(String keyword) {
        Arguments arguments = fix.arguments();
        switch (keyword) {
            case "iso", "aniso", "tri" -> {
                T target = reader.get();
                coupling = keyword.equals("iso") ? "xyz" : "none";
                IntStream.range(0, keyword.equals("tri") ? 6 : 3)
                        .filter(component -> BoxControl.edgeOf(component) < box.dimension())
                        .forEach(component -> aim(component, component < 3 ? target : withoutShear.apply(target)));
            }
            case "x", "y", "z", "xy", "xz", "yz" -> {
                aim(Triangle.NAMES.indexOf(keyword), reader.get());
                namesComponents = true;
            }
            case "couple" -> coupling = arguments.choice("couple value", "none", "xyz", "xy", "yz", "xz");
            case "scalexy", "scalexz", "scaleyz" -> {
                Integer tilt = Triangle.NAMES.indexOf(keyword.substring("scale".length()));
                boolean _ = arguments.flag(keyword + " value") ? scaledTilts.add(tilt) : scaledTilts.remove(tilt);
            }
            case "fixedpoint" -> fixedPoint = arguments.vector("fixed point");
            case "dilate" ->
                dilated = arguments.choice("dilate value", "all", "partial").equals("all") ? Group.ALL : fix.group();
            default -> {
                return false;
            }
        }
        return true;
    }

    void setDilated(Group group) {
        dilated = group;
    }

    boolean hasTargets() {
        return !targets.isEmpty();
    }

    /** Whether a component got a target by its own name, so that the target need not be hydrostatic. */
    boolean namesComponents() {
        return namesComponents;
    }

    BoxControl<T> control() {
        Set<Integer> coupled = IntStream.range(0, coupling.equals("xyz") ? box.dimension() : 3)
                .filter(axis -> coupling.contains(Triangle.NAMES.get(axis)))
                .boxed()
                .collect(Collectors.toSet());
        BoxControl<T> control = new BoxControl<>(targets, coupled, scaledTilts, fixedPoint, dilated);
        control.check(box);
        return control;
    }

    /** For the barostats whose targets are a ramp and a damping time. */
    static PressureKeywords<PressureTarget> ramps(Definition fix) {
        Arguments arguments = fix.arguments();
        return new PressureKeywords<>(
                fix,
                () -> new PressureTarget(
                        arguments.real("first pressure"),
                        arguments.real("last pressure"),
                        arguments.real("pressure damping time")),
                target -> new PressureTarget(0, 0, target.damping()));
    }

    private void aim(int component, T target) {
        targets.put(component, target);
        scaledTilts.remove(component);
    }
}
