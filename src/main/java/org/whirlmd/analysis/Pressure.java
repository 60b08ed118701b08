package org.whirlmd.analysis;

import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Tensor;
import org.whirlmd.model.WhirlException;

/**
 * The pressure of the whole system, P = (f k T + trace W) / (d V) for virial W and dimension d. The vector is the
 * tensor (sum(m v v) + W) / V, as xx, yy, zz, xy, xz, yz. Both are in pressure units.
 */
public final class Pressure implements Quantity {
    private final Set<Contribution> sources;
    private @Nullable Supplier<Temperature> temperature;

    /** The temperature gives the kinetic part, and may be null if that is not among the sources. */
    public Pressure(@Nullable Supplier<Temperature> temperature, Set<Contribution> sources) {
        if (temperature == null && sources.contains(Contribution.KINETIC)) {
            throw new WhirlException(
                    "The kinetic part of a pressure needs a temperature: name one, or leave that part out");
        }
        this.temperature = temperature;
        this.sources = Set.copyOf(sources);
    }

    public void setTemperature(Supplier<Temperature> value) {
        temperature = value;
    }

    @Override
    public Layout layout() {
        return Layout.SCALAR.withVector(6);
    }

    @Override
    public double scalar(Snapshot now) {
        double motion = motion().map(source -> 2 * source.kineticEnergy(now)).orElse(0.0);
        return (motion + inPlane(now.thermo().virialOf(sources), now).trace())
                / now.system().dimension()
                * perVolume(now);
    }

    @Override
    public double[] vector(Snapshot now) {
        Tensor motion = motion().map(source -> Tensor.at(now.vector(source), 0)).orElse(Tensor.ZERO);
        return Sums.components(
                inPlane(motion.plus(now.thermo().virialOf(sources)), now).times(perVolume(now)));
    }

    public boolean includes(Contribution source) {
        return sources.contains(source);
    }

    /** The temperature that gives the kinetic part, if that is included. */
    public Optional<Temperature> motion() {
        return Optional.ofNullable(temperature)
                .filter(_ -> sources.contains(Contribution.KINETIC))
                .map(Supplier::get);
    }

    private static Tensor inPlane(Tensor tensor, Snapshot now) {
        return now.system().dimension() == 3 ? tensor : new Tensor(tensor.xx(), tensor.yy(), 0, tensor.xy(), 0, 0);
    }

    private static double perVolume(Snapshot now) {
        return now.units().pressure() / now.box().volume();
    }
}
