package example;

import java.util.Locale;
import org.whirlmd.Simulation;
import org.whirlmd.dynamics.Verlet;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.RunReport;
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

/** Melts a Lennard-Jones crystal. The optional arguments are a back end (auto, host, device or hybrid) and the steps. */
public final class Melt {
    private Melt() {}

    public static void main(String[] arguments) {
        Backend backend = arguments.length > 0 ? Backend.valueOf(arguments[0].toUpperCase(Locale.ROOT)) : Backend.AUTO;
        long steps = arguments.length > 1 ? Long.parseLong(arguments[1]) : 1000;
        try (Simulation simulation =
                new Simulation(Units.LJ, Execution.defaults().withBackend(backend))) {
            Lattice fcc = Lattice.atDensity(UnitCell.FCC, 0.8442);
            AtomSystem system =
                    simulation.createBox(Box.periodic(Vec3.ZERO, fcc.spacing().times(10)), 1);
            new AtomCreator(system.setMass(1, 1.0)).fill(fcc, 1);
            new Velocities(system, Group.ALL).create(1.44, 52817);
            simulation.setPairPotential(new LennardJones(2.5).set(1, 1, 1.0, 1.0));
            simulation.addFix(new Verlet(Group.ALL));

            RunReport report = simulation.run(steps);
            IO.println(report.placement().backend() + ": " + report.placement().description());
            IO.println("Temperature " + simulation.thermo().temperature());
        }
    }
}
