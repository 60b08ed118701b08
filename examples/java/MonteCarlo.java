import java.util.Random;
import org.whirlmd.analysis.NeighborList;
import org.whirlmd.model.Box;
import org.whirlmd.model.Vec3;

/** Metropolis moves of single atoms in a square-well fluid, with Whirl's neighbour list. */
public final class MonteCarlo {
    private static final double WELL = 1.5, TEMPERATURE = 2;

    public static void main(String[] arguments) {
        int side = 6, atoms = side * side * side;
        Box box = Box.periodic(Vec3.ZERO, new Vec3(side, side, side).times(1.2));
        double[] positions = new double[3 * atoms];
        for (int atom = 0; atom < atoms; atom++) {
            new Vec3(atom % side, atom / side % side, atom / side / side)
                    .times(1.2)
                    .store(positions, atom);
        }
        Random random = new Random(7);

        try (NeighborList list = new NeighborList(WELL, 1.0)) {
            list.update(positions, box);
            double energy = -list.packHalf().neighbors().length;
            for (int trial = 0; trial < 20 * atoms; trial++) {
                int atom = random.nextInt(atoms);
                Vec3 old = Vec3.at(positions, atom);
                Vec3 jump = new Vec3(random.nextGaussian(), random.nextGaussian(), random.nextGaussian()).times(0.05);
                double before = energyOf(atom, list);
                list.move(atom, old.plus(jump));
                double change = energyOf(atom, list) - before;
                if (random.nextDouble() < Math.exp(-change / TEMPERATURE)) {
                    old.plus(jump).store(positions, atom);
                    energy += change;
                } else {
                    list.move(atom, old);
                }
            }
            IO.println("Energy from the moves " + energy);
            IO.println("Energy counted anew " + -list.packHalf().neighbors().length);
        }
    }

    private static double energyOf(int atom, NeighborList list) {
        double[] sum = {0};
        list.forEachNeighbor(atom, (i, j, dx, dy, dz) -> sum[0] += dx * dx + dy * dy + dz * dz < 1 ? 1e9 : -1);
        return sum[0];
    }
}
