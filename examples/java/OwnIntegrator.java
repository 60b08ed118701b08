import org.whirlmd.ForceEvaluator;
import org.whirlmd.force.LennardJones;
import org.whirlmd.force.PairPotential;
import org.whirlmd.model.Box;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;

/** Velocity Verlet in plain Java, with Whirl's forces. A simple cubic crystal of atoms of mass 1 collapses and melts. */
public final class OwnIntegrator {
    public static void main(String[] arguments) {
        int side = 8, atoms = side * side * side;
        Box box = Box.periodic(Vec3.ZERO, new Vec3(side, side, side).times(1.1));
        double[] positions = new double[3 * atoms], velocities = new double[3 * atoms], forces = new double[3 * atoms];
        for (int atom = 0; atom < atoms; atom++) {
            new Vec3(atom % side, atom / side % side, atom / side / side)
                    .times(1.1)
                    .store(positions, atom);
            velocities[3 * atom + atom % 3] = Math.sin(atom);
        }

        PairPotential potential = new LennardJones(2.5).set(1, 1, 1.0, 1.0).setShifted(true);
        try (ForceEvaluator evaluator =
                ForceEvaluator.of(potential, Units.LJ, atoms).expectedCalls(300).open()) {
            double dt = 0.004,
                    energy = evaluator.compute(positions, box, forces).energy();
            IO.println("Total energy at first " + (energy + kineticEnergy(velocities)));
            for (int step = 0; step < 300; step++) {
                for (int at = 0; at < 3 * atoms; at++) {
                    velocities[at] += dt / 2 * forces[at];
                    positions[at] += dt * velocities[at];
                }
                energy = evaluator.compute(positions, box, forces).energy();
                for (int at = 0; at < 3 * atoms; at++) {
                    velocities[at] += dt / 2 * forces[at];
                }
            }
            IO.println("Total energy at last " + (energy + kineticEnergy(velocities)));
        }
    }

    private static double kineticEnergy(double[] velocities) {
        return java.util.Arrays.stream(velocities).map(v -> v * v / 2).sum();
    }
}
