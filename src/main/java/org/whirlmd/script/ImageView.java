package org.whirlmd.script;

import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.whirlmd.io.Numbers;
import org.whirlmd.model.Box;
import org.whirlmd.model.Vec3;
import org.whirlmd.picture.View;

/** The keywords of {@code dump image} that place the viewer. Each number may be a variable. */
final class ImageView {
    private final ScriptState state;
    private final Box firstBox;
    private DoubleSupplier theta, phi, zoom = () -> 1;
    private Supplier<Vec3> up, center = () -> View.MIDDLE;
    private boolean followsBox;
    private boolean hasVariables;

    ImageView(ScriptState state) {
        this.state = state;
        firstBox = state.system().box();
        View.Angle usual = View.Angle.usual(firstBox.dimension());
        theta = usual::theta;
        phi = usual::phi;
        up = usual::up;
    }

    /** Reads the values of a keyword, if it is one of these. */
    boolean read(String keyword, Arguments arguments) {
        switch (keyword) {
            case "view" -> {
                theta = number(arguments, "theta");
                phi = number(arguments, "phi");
            }
            case "center" -> {
                followsBox = arguments.choice("center flag", "s", "d").equals("d");
                center = vector(arguments, "center");
            }
            case "up" -> up = vector(arguments, "up vector");
            case "zoom" -> zoom = number(arguments, "zoom");
            default -> {
                return false;
            }
        }
        return true;
    }

    /** Finds a bad value at the line that gives it. Variables may not be defined yet. */
    void check() {
        if (!hasVariables) {
            View _ = now();
        }
    }

    /** A view with no variable keeps the frame of the first box, unless told to follow, so that a box is seen to change. */
    View now() {
        return View.of(
                followsBox || hasVariables ? state.system().box() : firstBox,
                new View.Angle(theta.getAsDouble(), phi.getAsDouble(), up.get()),
                center.get(),
                zoom.getAsDouble());
    }

    private DoubleSupplier number(Arguments arguments, String what) {
        hasVariables |= arguments.peek().startsWith("v_");
        return numberOrVariable(state, arguments.word(what));
    }

    static DoubleSupplier numberOrVariable(ScriptState state, String word) {
        if (word.startsWith("v_")) {
            return () -> state.variables.value(word);
        }
        double value = Numbers.real(word);
        return () -> value;
    }

    private Supplier<Vec3> vector(Arguments arguments, String what) {
        DoubleSupplier x = number(arguments, what), y = number(arguments, what), z = number(arguments, what);
        return () -> new Vec3(x.getAsDouble(), y.getAsDouble(), z.getAsDouble());
    }
}
