package org.whirlmd;

import java.util.Random;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Vec3;

/** Does to positions and box what a caller's own code might. No two atoms come much closer than they were. */
public final class Meddler {
    public final double[] positions;
    public Box box;

    private final Random random;
    private int turn;

    public Meddler(double[] positions, Box box, long seed) {
        this.positions = positions;
        this.box = box;
        random = new Random(seed);
    }

    static void remap(double[] positions, Box from, Box to) {
        for (int atom = 0; atom < positions.length / 3; atom++) {
            to.point(from.fractions(Vec3.at(positions, atom))).store(positions, atom);
        }
    }

    public Atoms atoms() {
        Atoms atoms = new Atoms();
        for (int atom = 0; atom < positions.length / 3; atom++) {
            atoms.add(atom + 1, 1, Vec3.at(positions, atom));
        }
        return atoms;
    }

    /** Makes the next of several kinds of change, and names it. */
    public String meddle() {
        shake(0.02);
        switch (turn++ % 7) {
            case 0 -> swapTwo();
            case 1 -> strain(0.03);
            case 2 -> shift(randomVector(0.25));
            case 3 -> wrapSome();
            case 4 -> shift(randomVector(random.nextBoolean() ? 5 : 3000));
            case 5 -> shift(box.lo().minus(positions.length == 0 ? Vec3.ZERO : Vec3.at(positions, 0)));
            default -> box = box.withBounds(box.lo().minus(new Vec3(0.01, 0, 0)), box.hi());
        }
        return "change " + (turn - 1) % 7 + " of turn " + turn;
    }

    public void shake(double most) {
        for (int atom = 0; atom < positions.length / 3; atom++) {
            Vec3.at(positions, atom).plus(randomVector(most)).store(positions, atom);
        }
    }

    /** Puts some atoms into another periodic image. */
    public void wrapSome() {
        for (int atom = 0; atom < positions.length / 3; atom += 3) {
            int axis = random.nextInt(box.dimension());
            Vec3.at(positions, atom)
                    .plus(box.edge(axis).times(box.isPeriodic(axis) ? random.nextInt(-2, 3) : 0))
                    .store(positions, atom);
        }
    }

    /** Stretches and shears the box, with the atoms in it. */
    public void strain(double most) {
        Vec3 stretch = randomVector(most), tilt = box.tilt().plus(randomVector(box.triclinic() ? most : 0));
        Box strained = new Box(
                box.lo(),
                box.hi()
                        .plus(new Vec3(
                                stretch.x() * box.length(0), stretch.y() * box.length(1), stretch.z() * box.length(2))),
                tilt,
                box.triclinic(),
                box.boundaries(),
                box.dimension());
        remap(positions, box, strained);
        box = strained;
    }

    private void shift(Vec3 by) {
        for (int atom = 0; atom < positions.length / 3; atom++) {
            Vec3.at(positions, atom).plus(by).store(positions, atom);
        }
    }

    private void swapTwo() {
        if (positions.length > 0) {
            int first = random.nextInt(positions.length / 3), second = random.nextInt(positions.length / 3);
            Vec3 held = Vec3.at(positions, first);
            Vec3.at(positions, second).store(positions, first);
            held.store(positions, second);
        }
    }

    private Vec3 randomVector(double most) {
        return new Vec3(
                        random.nextDouble(-1, 1),
                        random.nextDouble(-1, 1),
                        box.dimension() == 3 ? random.nextDouble(-1, 1) : 0)
                .times(most);
    }
}
