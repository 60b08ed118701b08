package org.whirlmd.dynamics.constraint;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.whirlmd.dynamics.program.Cell;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.dynamics.program.Holds;
import org.whirlmd.dynamics.program.Moment;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Constraint;
import org.whirlmd.model.Excerpt;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;
import org.whirlmd.model.TermKind;

/**
 * Holds bonds and angles at rest: {@code fix shake} and {@code fix rattle} in scripts (Ryckaert, Ciccotti and Berendsen,
 * J. Comput. Phys. 23, 327, 1977; Andersen, J. Comput. Phys. 52, 24, 1983). It does not integrate. After all other
 * forces, it adds those with which the next drift ends on the constraints. In a minimisation, stiff springs stand in.
 *
 * {@snippet :
 * simulation.addFix(new Shake(system, Group.ALL, simulation::equilibrium).holdBonds(1).holdAngles(1));
 * }
 */
public final class Shake implements Fix, Constraint {
    /** A cluster that is merely slow, as after a hard collision, gets this many rounds before it stops the run. */
    private static final int LEAST_ITERATIONS = 100;

    private static final double MASS_TOLERANCE = 0.1;

    private final AtomSystem system;
    private final Group group;
    private final Equilibria equilibria;
    private final BitSet bondTypes = new BitSet(), angleTypes = new BitSet(), atomTypes = new BitSet();
    private final double[] energy = new double[1];
    private double tolerance = 1e-6;
    private int iterations = LEAST_ITERATIONS;
    private double stiffness;
    private boolean rattles;
    private boolean countsEnergy = true;
    private boolean countsVirial = true;

    /** It holds nothing yet. Only bonds with both atoms in the group can be held. */
    public Shake(AtomSystem system, Group group, Equilibria equilibria) {
        this.system = system;
        this.group = group;
        this.equilibria = equilibria;
        stiffness = 1e9 * system.units().boltzmann();
    }

    /** Holds the bonds of these types. */
    public Shake holdBonds(int... types) {
        Arrays.stream(types)
                .map(system.topology().of(TermKind.BOND).labels()::requireNumber)
                .forEach(bondTypes::set);
        return this;
    }

    /** Holds the angles of these types whose two bonds make up a whole cluster. */
    public Shake holdAngles(int... types) {
        Arrays.stream(types)
                .map(system.topology().of(TermKind.ANGLE).labels()::requireNumber)
                .forEach(angleTypes::set);
        return this;
    }

    /** Holds every bond of the atoms of these types. */
    public Shake holdBondsOfTypes(int... types) {
        Arrays.stream(types).map(system::requireType).forEach(atomTypes::set);
        return this;
    }

    /** Holds every bond of the atom types whose mass is now within 0.1 of this. */
    public Shake holdBondsOfMass(double mass) {
        Require.positive(mass, "A mass");
        return holdBondsOfTypes(IntStream.rangeClosed(1, system.types())
                .filter(type -> Math.abs(system.mass(type) - mass) <= MASS_TOLERANCE)
                .toArray());
    }

    /**
     * Sets when clusters of three or four atoms without an angle, the only ones that need iterating, count as solved:
     * once no bond's multiplier changes by more than the tolerance. They get at least 100 iterations.
     */
    public Shake setConvergence(double newTolerance, int mostIterations) {
        tolerance = Require.notNegative(newTolerance, "The tolerance of constraints");
        iterations = Math.clamp(mostIterations, LEAST_ITERATIONS, 1_000_000);
        return this;
    }

    /** Whether it also leaves no velocity along the constraints at whole steps, which is RATTLE. */
    public Shake setRattles(boolean value) {
        rattles = value;
        return this;
    }

    /** Sets k in the energy k (r - r0)^2 of a minimisation's springs. By default it is 1e9 times Boltzmann's constant. */
    public Shake setStiffness(double value) {
        stiffness = Require.positive(value, "The stiffness of restraints");
        return this;
    }

    /** Whether the springs' energy counts as potential energy, as it does by default. */
    public void setCountsEnergy(boolean value) {
        countsEnergy = value;
    }

    /** Whether its forces count in the pressure and in each atom's stress, as they do by default. */
    public void setCountsVirial(boolean value) {
        countsVirial = value;
    }

    /** The energy of a minimisation's springs; zero after a run. */
    public double energy() {
        return energy[0];
    }

    @Override
    public Group group() {
        return group;
    }

    @Override
    public boolean minimizes() {
        return true;
    }

    @Override
    public BitSet constrained(TermKind kind, AtomSystem ofRun) {
        return switch (kind) {
            case BOND -> search(ofRun).bonds;
            case ANGLE -> search(ofRun).angles;
            default -> new BitSet();
        };
    }

    @Override
    public int removedFreedom(Group measured) {
        Excerpt own = home();
        return own.ranks().sum(own.ranks().agree(() -> search(own.system()).removedFreedom(measured, own::answersFor)));
    }

    @Override
    public BitSet heldAtoms() {
        Excerpt own = home();
        return own.ownOf(own.ranks().agree(() -> search(own.system()).heldAtoms()));
    }

    @Override
    public void plan(Plan plan) {
        Holds holds = new Holds(
                plan,
                this::home,
                excerpt -> search(excerpt.system()).clusters(equilibria, excerpt::isCore),
                tolerance,
                iterations,
                countsVirial);
        energy[0] = 0;
        if (plan.isMinimization()) {
            Cell reported = plan.keep(energy).getFirst();
            plan.on(Moment.FORCED, code -> {
                code.set(reported, holds.restrain(code, stiffness));
                code.addEnergy(countsEnergy ? reported : Scalar.ZERO);
            });
            return;
        }
        plan.on(Moment.CONSTRAIN, code -> {
            if (code.isStarting()) {
                holds.place(code);
            }
            if (rattles) {
                holds.rattle(code);
            } else {
                holds.shake(code);
            }
        });
    }

    /** For each of this process's atoms, the id of its cluster's central atom, or else -1. A collective. */
    int[] hubIds() {
        Excerpt own = home();
        int[] hubs = own.ranks().agree(() -> search(own.system()).hubIds());
        int first = system.atoms().firstPlace();
        return IntStream.range(0, system.atoms().count())
                .map(atom -> hubs[own.indexOf(first + atom)])
                .toArray();
    }

    private Excerpt home() {
        return Excerpt.atHome(system, Excerpt.Retinue.SPECIAL);
    }

    private ClusterSearch search(AtomSystem searched) {
        return new ClusterSearch(searched, group, bondTypes::get, angleTypes::get, atomTypes::get);
    }
}
