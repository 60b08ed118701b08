package org.whirlmd.dynamics.minimize;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.whirlmd.dynamics.program.Atom;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Routine;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;
import org.whirlmd.model.Tensor;

/** What is being minimised: measures its value and its forces after each move. */
final class Landscape {
    /** Sums of a method's own, from an atom and the force on it. */
    interface Sums extends BiFunction<Atom, Vector, List<Scalar>> {}

    private static final List<Norm> NORMS = List.of(Norm.TWO, Norm.INF, Norm.MAX);
    private static final int MOST_OWN_SUMS = 3;

    /** Empty if the box is rigid. */
    final Optional<Enthalpy> enthalpy;
    /** The factor on energies: 1, or one over the number of atoms. */
    final double scale;
    /** The method's own sums, after {@link #perform}. */
    final double[] sums;

    private final int dimension;
    private final double tailEnergy;
    private final Norm norm;
    /** The norms are squared, and in the order of {@link #NORMS}. */
    private final Port potential, virial, norms, own;

    private final Routine survey;
    private double energy;
    private double[] boxForces = new double[6];

    /** @param tailEnergy the energy of pairs beyond the cutoff, times the volume */
    Landscape(Plan plan, Minimization settings, Optional<Enthalpy> enthalpy, double tailEnergy) {
        this.enthalpy = enthalpy;
        this.tailEnergy = tailEnergy;
        dimension = plan.box().dimension();
        norm = settings.norm();
        scale = settings.perAtom() ? 1.0 / Math.max(1, plan.atoms().total()) : 1;
        potential = new Port(plan, 1);
        virial = new Port(plan, 6);
        norms = new Port(plan, NORMS.size());
        own = new Port(plan, MOST_OWN_SUMS);
        sums = own.values;
        survey = plan.routine(code -> measure(code, NORMS, (_, _) -> List.of()));
    }

    /** The last part of a routine that has computed forces. */
    void measure(Code code, Sums ownSums) {
        measure(code, List.of(Norm.TWO, norm), ownSums);
    }

    /** Runs a routine that ends by measuring. */
    void perform(Machine machine, Routine routine) {
        machine.perform(routine);
        if (!Double.isFinite(potential.values[0] + norms.values[0])) {
            throw machine.blowUp();
        }
        reckon(machine);
    }

    /** Works out energy and the forces on the box from the last measurements. */
    void reckon(Machine machine) {
        Box box = machine.box();
        double work = enthalpy.map(relaxing -> relaxing.work(box)).orElse(0.0);
        energy = scale * (potential.values[0] + tailEnergy / box.volume() + work);
        enthalpy.ifPresent(relaxing -> boxForces = relaxing.forces(box, Tensor.at(virial.values, 0)));
    }

    /** Measures everything at the last forces. */
    Height survey(Machine machine) {
        perform(machine, survey);
        return new Height(energy, Math.sqrt(squared(Norm.TWO)), Math.sqrt(squared(Norm.INF)));
    }

    double energy() {
        return energy;
    }

    double[] boxForces() {
        return boxForces;
    }

    /** The square of the forces' norm: of the two-norm, or of the one in the settings. */
    double squared(Norm which) {
        double ofAtoms = Math.max(0, norms.values[NORMS.indexOf(which)]);
        return Arrays.stream(boxForces)
                .map(force -> force * force)
                .reduce(ofAtoms, which == Norm.TWO ? Double::sum : Math::max);
    }

    /** In 2-D, without its z. */
    Vector inPlane(Vector vector) {
        return Vector.of(axis -> axis < dimension ? vector.get(axis) : Scalar.ZERO);
    }

    /** The greatest square of a component, over all atoms. */
    static Scalar largestSquare(Atom atom, Vector vector) {
        Vector squares = vector.times(vector);
        return atom.greatest(squares.x().max(squares.y()).max(squares.z()));
    }

    private void measure(Code code, List<Norm> wanted, Sums ownSums) {
        Scalar total = code.pairEnergy().plus(code.addedEnergy());
        List<Scalar> stress = enthalpy.isPresent() ? code.virial(true).components() : List.of();
        List<Scalar> squares = new ArrayList<>();
        List<Scalar> extra = code.over(Group.ALL, atom -> {
            Vector force = inPlane(atom.force());
            Scalar length2 = force.dot(force);
            squares.add(atom.sum(length2));
            squares.add(wanted.contains(Norm.INF) ? largestSquare(atom, force) : Scalar.ZERO);
            squares.add(wanted.contains(Norm.MAX) ? atom.greatest(length2) : Scalar.ZERO);
            return ownSums.apply(atom, force);
        });
        potential.set(code, List.of(total));
        virial.set(code, stress);
        norms.set(code, squares);
        own.set(code, extra);
    }
}
