package org.whirlmd.script;

import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.whirlmd.analysis.Layout;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.analysis.Snapshot;
import org.whirlmd.dynamics.program.Fix;

/** The global values of a fix that keeps them itself: a scalar, a vector of fixed length, or both. */
record FixOutput(@Nullable DoubleSupplier scalar, @Nullable Supplier<double[]> vector, boolean extensive)
        implements Quantity {
    @Override
    public Layout layout() {
        Layout layout = scalar == null ? Layout.NONE : Layout.SCALAR;
        return vector == null ? layout : layout.withVector(vector.get().length);
    }

    @Override
    public double scalar(Snapshot now) {
        return scalar == null ? Quantity.super.scalar(now) : scalar.getAsDouble();
    }

    @Override
    public double[] vector(Snapshot now) {
        return vector == null ? Quantity.super.vector(now) : vector.get();
    }

    @Override
    public boolean isExtensive(int index) {
        return extensive;
    }

    /** The action of a fix that has these values, and no state or options. */
    FixAction of(Fix fix) {
        return new FixAction() {
            @Override
            public Optional<Fix> dynamics() {
                return Optional.of(fix);
            }

            @Override
            public Quantity values() {
                return FixOutput.this;
            }
        };
    }
}
