package org.whirlmd.cli;

import static org.whirlmd.cli.Html.element;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.Route;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Vec3;
import org.whirlmd.picture.Canvas;
import org.whirlmd.picture.Colors;
import org.whirlmd.picture.ImageFormat;
import org.whirlmd.picture.Scene;
import org.whirlmd.picture.View;

/** A picture of any system, with sizes that suit it, and a key to its atom types. */
final class Portrait {
    private static final Canvas CANVAS = new Canvas(1280, 1040, Colors.WHITE, Colors.WHITE, 0.7, 0.4);
    private static final int SAMPLED_ATOMS = 31, MOST_KEYS = 16;
    private static final int EDGE_COLOR = 0x8a939e;

    /** As fractions of the picture's height, and of the distance between nearest neighbours. */
    private static final double EDGE_WIDTH = 0.003, BOND_WIDTH = 0.45, ATOM_WIDTH = 1.05;

    private Portrait() {}

    /** A collective, from which only the first process gets a picture. */
    static Html of(AtomSystem system) {
        int[] counts = system.countByType();
        Html keys = Html.join(IntStream.rangeClosed(1, system.types())
                .filter(type -> counts[type - 1] > 0)
                .limit(MOST_KEYS)
                .mapToObj(type -> Html.key(
                        Charts.color(type - 1),
                        system.labels().label(type).orElse("type " + type) + ": " + Report.count(counts[type - 1]))));
        Scene scene = scene(system);
        if (system.ranks().rank() > 0) {
            return Html.NONE;
        }
        byte[] picture = ImageFormat.JPEG.encode(scene.draw());
        return Html.join(Html.image("jpeg", picture, "The atoms in their box"), element("p", keys));
    }

    private static Scene scene(AtomSystem system) {
        Box box = system.box();
        double spacing = spacing(system);
        int[] atoms = system.members(Group.ALL), types = system.atoms().types();
        double[] diameters = relativeSizes(system);
        Arrays.setAll(diameters, type -> ATOM_WIDTH * spacing * diameters[type]);
        View view = View.fitting(box, (double) CANVAS.width() / CANVAS.height(), spacing / 2);
        double shortest = IntStream.range(0, box.dimension())
                .mapToDouble(box::length)
                .min()
                .orElseThrow();
        IntUnaryOperator colors = atom -> Charts.color(types[atom] - 1);
        IntToDoubleFunction sizes = atom -> diameters[types[atom]];
        return new Scene(CANVAS, view)
                .addAtoms(system, atoms, colors, sizes)
                .addBonds(system, atoms, colors, sizes, new Scene.BondLook() {
                    @Override
                    public int color(int bondType, int atomColor) {
                        return atomColor;
                    }

                    @Override
                    public double diameter(int bondType, double atomDiameter, double partnerDiameter) {
                        return BOND_WIDTH * spacing;
                    }
                })
                .collect(system.ranks())
                .addBox(box, EDGE_WIDTH * view.span() / shortest, EDGE_COLOR);
    }

    /** By type. In molecules, heavier atoms are drawn larger: oxygen about twice as large as hydrogen. */
    private static double[] relativeSizes(AtomSystem system) {
        boolean molecular = system.count(TermKind.BOND) > 0;
        double lightest = IntStream.rangeClosed(1, system.types())
                .filter(system::hasMass)
                .mapToDouble(system::mass)
                .min()
                .orElse(1);
        return IntStream.rangeClosed(0, system.types())
                .mapToDouble(type -> molecular && type > 0 && system.hasMass(type) ? system.mass(type) / lightest : 1)
                .map(weight -> Math.min(2, Math.pow(weight, 0.2)))
                .toArray();
    }

    /** The median distance from a few atoms to their nearest neighbours. Unlike the density, it is blind to vacuum. */
    private static double spacing(AtomSystem system) {
        int count = system.atomCount();
        Atoms atoms = system.atoms();
        int[] sampled = IntStream.range(0, SAMPLED_ATOMS)
                .map(sample -> (int) ((long) sample * count / SAMPLED_ATOMS) - atoms.firstPlace())
                .filter(atom -> atom >= 0 && atom < atoms.count())
                .toArray();
        double[] positions = atoms.positions(), centers = system.ranks().concatenate(Route.pick(positions, sampled, 3));
        double[] least = IntStream.range(0, centers.length / 3)
                .parallel()
                .mapToObj(sample -> Vec3.at(centers, sample))
                .mapToDouble(center -> IntStream.range(0, atoms.count())
                        .mapToDouble(
                                atom -> Vec3.at(positions, atom).minus(center).norm())
                        .filter(distance -> distance > 0 && Double.isFinite(distance))
                        .min()
                        .orElse(Double.POSITIVE_INFINITY))
                .toArray();
        double[] nearest = Arrays.stream(system.ranks().fold(least, Ranks.Fold.MIN))
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        double widest = Math.pow(system.box().volume() / Math.max(count, 30), 1.0 / system.dimension()) * 1.2;
        return nearest.length == 0 ? widest : Math.min(widest, nearest[nearest.length / 2]);
    }
}
