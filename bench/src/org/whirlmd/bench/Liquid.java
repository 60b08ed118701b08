package org.whirlmd.bench;

import org.whirlmd.Simulation;
import org.whirlmd.dynamics.Verlet;
import org.whirlmd.execution.Execution;
import org.whirlmd.force.LennardJones;
import org.whirlmd.model.AtomCreator;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;
import org.whirlmd.model.Lattice;
import org.whirlmd.model.UnitCell;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.Velocities;

/** The system of workloads/lj.in, through the Java API. */
final class Liquid {
    static final int MELTING_STEPS = 200;

    private Liquid() {}

    /** The hot crystal whose size is nearest to this many atoms. */
    static Simulation crystal(int atoms, Execution execution) {
        Simulation simulation = new Simulation(Units.LJ, execution);
        Lattice fcc = Lattice.atDensity(UnitCell.FCC, 0.8442);
        Vec3 size = fcc.spacing().times(Math.rint(Math.cbrt(atoms / 4.0)));
        AtomSystem system = simulation.createBox(Box.periodic(Vec3.ZERO, size), 1);
        new AtomCreator(system.setMass(1, 1.0)).fill(fcc, 1);
        new Velocities(system, Group.ALL).create(1.44, 52817);
        simulation.setPairPotential(new LennardJones(2.5).set(1, 1, 1.0, 1.0));
        simulation.addFix(new Verlet(Group.ALL));
        return simulation;
    }
}
