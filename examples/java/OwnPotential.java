import org.whirlmd.Simulation;
import org.whirlmd.dynamics.Verlet;
import org.whirlmd.force.CustomPairs;
import org.whirlmd.force.Formula;
import org.whirlmd.model.AtomCreator;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;
import org.whirlmd.model.Lattice;
import org.whirlmd.model.UnitCell;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.Velocities;

/** A Mie 14-7 liquid, whose potential is a lambda. */
public final class OwnPotential {
    public static void main(String[] arguments) {
        try (Simulation simulation = new Simulation(Units.LJ)) {
            Lattice fcc = Lattice.atDensity(UnitCell.FCC, 0.85);
            AtomSystem system =
                    simulation.createBox(Box.periodic(Vec3.ZERO, fcc.spacing().times(5)), 1);
            new AtomCreator(system.setMass(1, 1.0)).fill(fcc, 1);
            new Velocities(system, Group.ALL).create(1.0, 52817);

            Formula mie = r -> r.pow(-14).subtract(r.pow(-7)).multiply(4);
            simulation.setPairPotential(new CustomPairs(2.5).set(1, 1, mie).setShifted(true));

            simulation.addFix(new Verlet(Group.ALL));
            simulation.setTimestep(0.002);
            simulation.run(0);
            IO.println("Total energy at first " + simulation.thermo().totalEnergy());
            simulation.run(200);
            IO.println("Total energy at last " + simulation.thermo().totalEnergy());
        }
    }
}
