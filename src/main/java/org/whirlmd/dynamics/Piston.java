package org.whirlmd.dynamics;

import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.whirlmd.model.Box;
import org.whirlmd.model.Require;
import org.whirlmd.model.Tensor;
import org.whirlmd.model.Vec3;

/**
 * The barostat of a {@link NoseHoover} integrator, in the form of Shinoda, Shiga and Mikami (Phys. Rev. B 69, 134103,
 * 2004). Each component of the box h that has a target gets a strain rate w with the mass W = (N + 1) k T Pdamp^2:
 *
 * <pre>
 * dh/dt = w h          W dw/dt = V (P - p) - h S h' + 2K / (n N)
 * </pre>
 *
 * Here p is the mean target of the n lengths, S the rest of the target, referred to a reference box, and the last term
 * is that of Martyna, Tobias and Klein (J. Chem. Phys. 101, 4177, 1994). A chain of its own keeps the rates at the
 * temperature T. A piston keeps its state from run to run, and serves one integrator.
 */
public final class Piston {
    /** The places in {@link #scales}. */
    static final int HEAT = 0, FIRST_HEAT = 1, PRESSURE = 2, VOLUME = 3;

    final BoxControl<PressureTarget> control;
    final boolean isotropic;
    final double[] strains = new double[6];
    final double[] rates = new double[6];
    /** The inverse of the reference box, its volume, and the temperature that stands in for a thermostat's. */
    final double[] reference = new double[8];
    /** k T now and as the run started, p, and V. */
    final double[] scales = new double[4];
    /** S, in energy units. */
    final double[] stress = new double[6];
    /** The edges of the box at the last output. */
    final double[] edges = new double[6];

    Chain chain = new Chain(3, 1);
    Barometer barometer = Barometer.TOTAL;
    boolean deviatoric = true;
    boolean corrects = true;
    boolean flips = true;
    long resetInterval;
    OptionalDouble temperature = OptionalDouble.empty();
    int atoms;

    /** For a box of this dimension. */
    public Piston(BoxControl<PressureTarget> control, int dimension) {
        this.control = control;
        isotropic = !control.tilts() && control.coupled().size() == dimension;
    }

    /**
     * Scales a box as a whole, about its centre; {@code iso} in scripts.
     *
     * @param pressure in pressure units
     * @param damping roughly the time in which the pressure relaxes; 1000 time steps suit most models
     */
    public static Piston isotropic(Box box, double pressure, double damping) {
        return new Piston(BoxControl.isotropic(box, new PressureTarget(pressure, pressure, damping)), box.dimension());
    }

    /**
     * Whether S acts, as it does by default. If not, the lengths all aim for p and the tilts for zero, and the reference
     * is never reset.
     */
    public Piston setDeviatoric(boolean value) {
        deviatoric = value;
        return this;
    }

    /** Replaces the chain, which has three links by default. */
    public Piston setChain(Chain value) {
        chain = value;
        return this;
    }

    public Piston setBarometer(Barometer value) {
        barometer = value;
        return this;
    }

    /** Whether the terms of Martyna, Tobias and Klein are included, as they are by default. */
    public Piston setCorrects(boolean value) {
        corrects = value;
        return this;
    }

    /** Whether a tilt beyond 0.6 of its edge flips the box, as it does by default. */
    public Piston setFlips(boolean value) {
        flips = value;
        return this;
    }

    /** Makes the current box the reference every so many steps. With 0, the default, the first box remains it. */
    public Piston setResetInterval(long steps) {
        resetInterval = Require.between(steps, 0, Integer.MAX_VALUE, "The interval between resets");
        return this;
    }

    /** The T of the masses if there is no thermostat. By default it is the temperature as the first run starts. */
    public Piston setTemperature(double value) {
        temperature = OptionalDouble.of(Require.positive(value, "The temperature of a barostat"));
        return this;
    }

    /** W / k T. */
    double inertia(int component) {
        double damping =
                Objects.requireNonNull(control.targets().get(component)).damping();
        return (atoms + 1.0) * damping * damping;
    }

    double shortestDamping() {
        return control.targets().values().stream()
                .mapToDouble(PressureTarget::damping)
                .min()
                .orElseThrow();
    }

    /** The degrees of freedom that the chain keeps at its temperature. */
    int freedom() {
        return isotropic ? 1 : control.targets().size();
    }

    Map<String, double[]> state() {
        return Map.of(
                "strains", strains,
                "strain rates", rates,
                "reference", reference,
                "barostat chain positions", chain.positions,
                "barostat chain velocities", chain.velocities);
    }

    /** The strains, their rates, and the positions and velocities of the chain. */
    DoubleStream variables() {
        return Stream.of(shown(strains), shown(rates), chain.positions, chain.velocities)
                .flatMapToDouble(Arrays::stream);
    }

    /** The work against p and the kinetic energy of each strain, the energies of the chain, and the work against S. */
    DoubleStream energies() {
        double[] work = new double[6], kinetic = new double[6];
        for (int component : control.targets().keySet()) {
            int place = isotropic ? 0 : component;
            work[place] += component < 3 ? scales[PRESSURE] * (scales[VOLUME] - reference[6]) / control.lengths() : 0;
            kinetic[place] += 0.5 * inertia(component) * scales[FIRST_HEAT] * rates[component] * rates[component];
        }
        double mass = scales[FIRST_HEAT] * Math.pow(shortestDamping(), 2);
        return Stream.of(
                        shown(work),
                        shown(kinetic),
                        chain.energies(scales[HEAT], freedom(), mass, mass),
                        deviatoric ? new double[] {strainEnergy()} : new double[0])
                .flatMapToDouble(Arrays::stream);
    }

    /** Half the trace of S h h'. */
    private double strainEnergy() {
        double[] square = new double[6];
        Tensor.addOuter(square, new Vec3(edges[0], 0, 0), 1);
        Tensor.addOuter(square, new Vec3(edges[3], edges[1], 0), 1);
        Tensor.addOuter(square, new Vec3(edges[4], edges[5], edges[2]), 1);
        return IntStream.range(0, 6)
                .mapToDouble(index -> (index < 3 ? 0.5 : 1) * stress[index] * square[index])
                .sum();
    }

    /** One component, three, or all six in the order xx, yy, zz, yz, xz, xy. */
    private double[] shown(double[] values) {
        return IntStream.range(0, isotropic ? 1 : control.tilts() ? 6 : 3)
                .mapToDouble(index -> values[index < 3 ? index : 8 - index])
                .toArray();
    }
}
