package org.whirlmd.dynamics;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Require;
import org.whirlmd.model.Vec3;

/** A vector whose components may change during a run, and may be left out, as by {@code NULL} in scripts. */
public record PartialVector(List<Optional<Value>> components) {
    public static final PartialVector NONE = of(_ -> Optional.empty());

    public PartialVector {
        components = List.copyOf(components);
        Require.between(components.size(), 3, 3, "The number of a vector's components");
    }

    /** The vector with the given component, or none, along each of the axes 0, 1 and 2. */
    public static PartialVector of(IntFunction<Optional<Value>> component) {
        return new PartialVector(IntStream.range(0, 3).mapToObj(component).toList());
    }

    public static PartialVector of(Vec3 constant) {
        return of(axis -> Optional.of(Value.of(constant.get(axis))));
    }

    public boolean has(int axis) {
        return components.get(axis).isPresent();
    }

    public PartialVector without(int dropped) {
        return of(axis -> axis == dropped ? Optional.empty() : components.get(axis));
    }

    /** Component by component. */
    public PartialVector times(Vec3 factors) {
        return of(axis ->
                components.get(axis).map(value -> code -> value.at(code).times(factors.get(axis))));
    }

    public PartialVector times(Value factor) {
        return of(axis ->
                components.get(axis).map(value -> code -> value.at(code).times(factor.at(code))));
    }

    /** Its value at the step that the code is in, with zero for what is left out. */
    public Vector at(Code code) {
        return Vector.of(
                axis -> components.get(axis).map(value -> value.at(code)).orElse(Scalar.ZERO));
    }

    /** The components of the first vector along the axes that this one has, and of the second along the others. */
    public Vector choose(Vector present, Vector absent) {
        return Vector.of(axis -> (has(axis) ? present : absent).get(axis));
    }
}
