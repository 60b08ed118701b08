package org.whirlmd.picture;

import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.whirlmd.model.AtomIndex;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Box;
import org.whirlmd.model.Excerpt;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Terms;
import org.whirlmd.model.Vec3;

/**
 * What one picture shows. It copies what it is given, so it can be drawn while the simulation moves on. Whatever has no
 * positive diameter or no finite position is left out.
 *
 * {@snippet :
 * Scene scene = new Scene(Canvas.DEFAULT, View.fitting(system.box(), 1, 0.5))
 *         .addAtoms(system, system.members(Group.ALL), atom -> Colors.named("orange"), atom -> 1.0)
 *         .addBox(system.box(), 0.01, Colors.WHITE);
 * byte[] png = ImageFormat.PNG.encode(scene.draw());
 * }
 */
public final class Scene {
    private static final int[] AXIS_COLORS = {0xff0000, 0x00a000, 0x0000ff};

    /** How far the axes start outside the box's corner, as a fraction of its edges. */
    private static final double AXES_OFFSET = 0.1;

    private final Canvas canvas;
    private final Capsules capsules;

    /** The look of the half of a bond that lies at one of its atoms, given how the atoms look. */
    public interface BondLook {
        int color(int bondType, int atomColor);

        double diameter(int bondType, double atomDiameter, double partnerDiameter);
    }

    public Scene(Canvas canvas, View view) {
        this.canvas = canvas;
        this.capsules = new Capsules(view, canvas.width() * canvas.samples(), canvas.height() * canvas.samples());
    }

    /** Adds a ball for each of these atoms. Several threads call the functions, with an atom's index. */
    public Scene addAtoms(AtomSystem system, int[] atoms, IntUnaryOperator colors, IntToDoubleFunction diameters) {
        double[] positions = system.atoms().positions();
        int first = capsules.extend(atoms.length);
        system.ranks()
                .check(() -> IntStream.range(0, atoms.length).parallel().forEach(index -> {
                    int atom = atoms[index];
                    Vec3 at = Vec3.at(positions, atom);
                    capsules.set(first + index, at, at, diameters.applyAsDouble(atom), colors.applyAsInt(atom));
                }));
        return this;
    }

    /** Adds the bonds between these atoms. One that crosses a periodic boundary shows as a half on each side. */
    public Scene addBonds(
            AtomSystem system, int[] atoms, IntUnaryOperator colors, IntToDoubleFunction diameters, BondLook look) {
        if (system.count(TermKind.BOND) == 0) {
            return this;
        }
        // For each atom: 1 if it is shown, its colour, and its diameter.
        double[] own = new double[3 * system.atoms().count()];
        system.ranks()
                .check(() -> Arrays.stream(atoms)
                        .parallel()
                        .forEach(atom ->
                                new Vec3(1, colors.applyAsInt(atom), diameters.applyAsDouble(atom)).store(own, atom)));
        Terms bonds = system.topology().of(TermKind.BOND);
        int[] ids = Arrays.copyOf(bonds.atomIds(), 2 * bonds.count());
        Excerpt ends = Excerpt.ofIds(system, ids, Excerpt.Retinue.NONE);
        AtomIndex index = new AtomIndex(ends.system().atoms());
        double[] positions = ends.system().atoms().positions(), looks = ends.fetch(own, 3);
        Box box = system.box();
        int first = capsules.extend(ids.length);
        IntStream.range(0, ids.length).parallel().forEach(end -> {
            int atom = index.of(ids[end]), partner = index.of(ids[end ^ 1]);
            if (atom >= 0 && partner >= 0 && looks[3 * atom] != 0 && looks[3 * partner] != 0) {
                int type = bonds.types()[end / 2];
                Vec3 at = Vec3.at(positions, atom);
                Vec3 middle = at.plus(
                        shortestWay(box, at, Vec3.at(positions, partner)).times(0.5));
                double diameter = look.diameter(type, looks[3 * atom + 2], looks[3 * partner + 2]);
                capsules.set(first + end, at, middle, diameter, look.color(type, (int) looks[3 * atom + 1]));
            }
        });
        return this;
    }

    /**
     * Leaves the first process with all that can be seen of what the processes have added, which is no more than the picture
     * has samples. It is a collective.
     *
     * @hidden
     */
    public Scene collect(Ranks ranks) {
        if (!ranks.isAlone()) {
            capsules.collect(ranks, new Raster(capsules).seenAmong(ranks));
        }
        return this;
    }

    /** Adds the box's edges, as thick as a fraction of the shortest. */
    public Scene addBox(Box box, double thickness, int color) {
        for (int corner = 0; corner < 8; corner++) {
            Vec3 start = View.corners(box).get(corner);
            for (int axis = 0; axis < 3; axis++) {
                if ((corner & (1 << axis)) == 0) {
                    addRod(start, start.plus(box.edge(axis)), thickness * shortestLength(box), color);
                }
            }
        }
        return this;
    }

    /** Adds a red, a green and a blue line along x, y and z, each as long as a fraction of the box's edge. */
    public Scene addAxes(Box box, double length, double thickness) {
        Vec3 origin = box.point(new Vec3(-AXES_OFFSET, -AXES_OFFSET, -AXES_OFFSET));
        for (int axis = 0; axis < box.dimension(); axis++) {
            Vec3 tip = origin.plus(box.edge(axis).times(length));
            addRod(origin, tip, thickness * shortestLength(box), AXIS_COLORS[axis]);
        }
        return this;
    }

    public BufferedImage draw() {
        return new Shader(canvas, new Raster(capsules)).draw();
    }

    private void addRod(Vec3 start, Vec3 end, double diameter, int color) {
        capsules.set(capsules.extend(1), start, end, diameter, color);
    }

    private static Vec3 shortestWay(Box box, Vec3 from, Vec3 to) {
        Vec3 way = box.fractions(to).minus(box.fractions(from));
        for (int axis = 0; axis < 3; axis++) {
            way = box.isPeriodic(axis) ? way.with(axis, way.get(axis) - Math.rint(way.get(axis))) : way;
        }
        return box.span(way);
    }

    private static double shortestLength(Box box) {
        return IntStream.range(0, box.dimension())
                .mapToDouble(box::length)
                .min()
                .orElseThrow();
    }
}
