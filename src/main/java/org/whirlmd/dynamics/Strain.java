package org.whirlmd.dynamics;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.whirlmd.dynamics.program.Cell;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Triangle;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.dynamics.program.Vector;

/**
 * The target of a {@link Piston} during one run, in energy per volume. Beyond its hydrostatic part p it acts on the strain
 * from a reference box h0, through S = V0 inv(h0) (target - p) inv(h0)' (Parrinello and Rahman, J. Appl. Phys. 52, 7182,
 * 1981).
 */
final class Strain {
    private static final int[] ROW = {0, 1, 2, 0, 0, 1}, COLUMN = {0, 1, 2, 1, 2, 2};

    private final BoxControl<PressureTarget> control;
    private final Plan plan;
    private final long resetInterval;
    private final List<Cell> reference;
    private final List<Cell> shown;
    private final boolean acts;

    Strain(Piston piston, Plan plan, List<Cell> reference) {
        this.plan = plan;
        this.reference = reference.subList(0, 7);
        control = piston.control;
        resetInterval = piston.resetInterval;
        shown = plan.keep(piston.stress);
        acts = piston.deviatoric;
    }

    void start(Code code) {
        reset(
                code,
                reference
                        .get(6)
                        .choose(
                                Scalar.of(
                                        acts
                                                        && resetInterval > 0
                                                        && (plan.firstStep() - plan.rampStart()) % resetInterval == 0
                                                ? 1
                                                : 0),
                                Scalar.ONE));
    }

    Scalar hydrostatic(Code code) {
        List<PressureTarget> lengths = control.targets().entrySet().stream()
                .filter(entry -> entry.getKey() < 3)
                .map(Map.Entry::getValue)
                .toList();
        return Value.ramp(
                        lengths.stream()
                                        .mapToDouble(PressureTarget::first)
                                        .average()
                                        .orElse(0)
                                / plan.units().pressure(),
                        lengths.stream()
                                        .mapToDouble(PressureTarget::last)
                                        .average()
                                        .orElse(0)
                                / plan.units().pressure())
                .at(code);
    }

    /** h S h'. As a step departs, this first resets the reference if that is due. */
    Triangle force(Code code, boolean departing) {
        if (!acts) {
            return Triangle.ZERO;
        }
        if (departing && resetInterval > 0) {
            Scalar steps = code.step().minus((double) plan.rampStart());
            Scalar resets = steps.plus(0.5).over((double) resetInterval).floor();
            reset(code, steps.minus(resets.times((double) resetInterval)).below(Scalar.of(0.5)));
        }
        return sandwich(code.edges().times(inverse()), code).times(reference.get(6));
    }

    void report(Code code) {
        if (acts) {
            code.set(shown, sandwich(inverse(), code).times(reference.get(6)).components());
        }
    }

    private void reset(Code code, Scalar due) {
        List<Scalar> current = Stream.concat(code.edges().inverse().components().stream(), Stream.of(code.volume()))
                .toList();
        code.set(
                reference,
                IntStream.range(0, 7)
                        .mapToObj(index -> due.choose(current.get(index), reference.get(index)))
                        .toList());
    }

    private Triangle inverse() {
        return Triangle.of(index -> index < 3 || plan.box().triclinic() ? reference.get(index) : Scalar.ZERO);
    }

    /** map (target - p) map'. */
    private Triangle sandwich(Triangle map, Code code) {
        Triangle rest = Triangle.of(
                        index -> Optional.ofNullable(control.targets().get(index))
                                .map(target -> target.at(code))
                                .orElse(Scalar.ZERO)
                                .over(plan.units().pressure()))
                .minus(Triangle.IDENTITY.times(hydrostatic(code)));
        List<Vector> rows = List.of(
                new Vector(map.xx(), map.xy(), map.xz()),
                new Vector(Scalar.ZERO, map.yy(), map.yz()),
                new Vector(Scalar.ZERO, Scalar.ZERO, map.zz()));
        List<Vector> mapped = rows.stream()
                .map(row -> new Vector(
                        new Vector(rest.xx(), rest.xy(), rest.xz()).dot(row),
                        new Vector(rest.xy(), rest.yy(), rest.yz()).dot(row),
                        new Vector(rest.xz(), rest.yz(), rest.zz()).dot(row)))
                .toList();
        return Triangle.of(index -> rows.get(ROW[index]).dot(mapped.get(COLUMN[index])));
    }
}
