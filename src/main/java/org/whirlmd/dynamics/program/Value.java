package org.whirlmd.dynamics.program;

import java.util.function.DoubleSupplier;
import java.util.function.LongToDoubleFunction;
import org.whirlmd.model.Require;

/** A parameter of a fix that may change during a run. */
@FunctionalInterface
public interface Value {
    /** The value at the step that the code is in. */
    Scalar at(Code code);

    static Value of(double constant) {
        Require.finite(constant, "A parameter of a fix");
        return _ -> Scalar.of(constant);
    }

    /** Changes linearly from the first to the last step of each run. */
    static Value ramp(double first, double last) {
        Require.finite(last - first, "The range of a ramp");
        return code -> code.progress().times(last - first).plus(first);
    }

    /** Any function of the step number. It is called ahead of time, so atoms stay on the device. */
    static Value ofStep(LongToDoubleFunction function) {
        return code -> code.lookUp(function);
    }

    /**
     * A value that depends on the state of the simulation. The run pauses for it at every step, and its report names it.
     * It sees the atoms after their drift; or, if it steers the drift, before.
     */
    static Value live(String name, DoubleSupplier supplier) {
        return code -> code.ask(name, supplier);
    }
}
