package org.whirlmd.io;

import java.util.List;
import org.whirlmd.model.Box;
import org.whirlmd.model.Vec3;

/** The processes' bricks as a mesh, in the format of LAMMPS's {@code balance ... out}. */
public final class BrickMesh {
    private static final CFormat NUMBER = new CFormat("%g");

    private BrickMesh() {}

    /**
     * The text for one step. Bricks count along x first.
     *
     * @param cuts for each edge of the box, the fractions at which it is cut, without 0 and 1
     */
    public static String describe(long step, Box box, List<List<Double>> cuts) {
        int alongX = cuts.get(0).size() + 1, alongY = cuts.get(1).size() + 1;
        int bricks = alongX * alongY * (cuts.get(2).size() + 1), corners = 1 << box.dimension();
        String time = "ITEM: TIMESTEP\n" + step + "\n", shapes = box.dimension() == 2 ? "SQUARES" : "CUBES";
        StringBuilder nodes =
                new StringBuilder(time + "ITEM: NUMBER OF NODES\n" + bricks * corners + "\nITEM: BOX BOUNDS\n");
        for (int axis = 0; axis < 3; axis++) {
            appendLine(nodes, box.lo().get(axis), box.hi().get(axis));
        }
        nodes.append("ITEM: NODES\n");
        StringBuilder cells =
                new StringBuilder(time + "ITEM: NUMBER OF " + shapes + "\n" + bricks + "\nITEM: " + shapes + "\n");
        for (int brick = 0; brick < bricks; brick++) {
            cells.append(brick + 1).append(" 1");
            for (int corner = 0; corner < corners; corner++) {
                // A Gray code goes round the lower face, and then the upper.
                Vec3 point = box.point(new Vec3(
                        plane(cuts.get(0), brick % alongX + (corner ^ (corner >> 1)) % 2),
                        plane(cuts.get(1), brick / alongX % alongY + corner / 2 % 2),
                        plane(cuts.get(2), brick / alongX / alongY + corner / 4)));
                int node = brick * corners + corner + 1;
                appendLine(
                        nodes.append(node).append(" 1 "), point.x(), point.y(), box.dimension() == 2 ? 0 : point.z());
                cells.append(' ').append(node);
            }
            cells.append('\n');
        }
        return nodes.append(cells).toString();
    }

    private static double plane(List<Double> cuts, int index) {
        return index == 0 ? 0 : index > cuts.size() ? 1 : cuts.get(index - 1);
    }

    private static void appendLine(StringBuilder text, double... values) {
        for (int index = 0; index < values.length; index++) {
            NUMBER.append(text, values[index]);
            text.append(index + 1 < values.length ? ' ' : '\n');
        }
    }
}
