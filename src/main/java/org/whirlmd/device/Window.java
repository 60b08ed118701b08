package org.whirlmd.device;

import java.util.List;
import java.util.stream.Stream;
import org.whirlmd.engine.Chart;
import org.whirlmd.engine.Setup;
import org.whirlmd.force.Addend;
import org.whirlmd.force.FourSites;
import org.whirlmd.force.kspace.Counts;
import org.whirlmd.force.kspace.MeshMixed;
import org.whirlmd.force.kspace.ParticleMesh;
import org.whirlmd.force.kspace.Patch;
import org.whirlmd.neighbor.Frame;

/** The cyclic run of a mesh's points along one axis that a brick's atoms can touch for as long as its chart holds. */
record Window(int first, int points) {
    /** The points in the patch of a job's mesh; 0 if it has none. */
    static int points(Setup setup, double[] chart) {
        return meshes(setup.job().field().addends())
                .mapToInt(mesh -> (int) patch(mesh, setup, chart).extent().product())
                .findFirst()
                .orElse(0);
    }

    static Patch patch(ParticleMesh mesh, Setup setup, double[] chart) {
        Window x = along(0, mesh, setup, chart), y = along(1, mesh, setup, chart), z = along(2, mesh, setup, chart);
        return new Patch(new Counts(x.first, y.first, z.first), new Counts(x.points, y.points, z.points));
    }

    private static Window along(int axis, ParticleMesh mesh, Setup setup, double[] chart) {
        double[] frame = setup.frame();
        // Forces are computed within half a skin of the last list build. The other half covers rounding.
        double margin = chart[Chart.SPREAD + axis]
                + setup.geometry().padded(setup.geometry().skin()) * Math.sqrt(frame[Frame.FIRST_THINNESS + axis]);
        boolean periodic = chart[Chart.PERIODIC + axis] != 0;
        double period = 1 / frame[Frame.FRACTION_SCALES + axis];
        double from =
                Math.max(chart[Chart.OWN_FROM + axis], periodic ? 0 : period * frame[Frame.LOWEST + axis]) - margin;
        double to = Math.min(chart[Chart.OWN_TO + axis], periodic ? 1 : period * frame[Frame.HIGHEST + axis]) + margin;
        int points = mesh.size().get(axis);
        double scale = points / (axis == 2 ? mesh.splitting().slab() : 1);
        long first = (long) Math.floor(MeshMixed.place(from * scale, 1, mesh.order()));
        long end = (long) Math.floor(MeshMixed.place(to * scale, 1, mesh.order())) + mesh.order();
        return new Window(Math.floorMod(first, points), Math.clamp(end - first, 1, points));
    }

    private static Stream<ParticleMesh> meshes(List<Addend> addends) {
        return addends.stream().flatMap(addend -> switch (addend) {
            case ParticleMesh mesh -> Stream.of(mesh);
            case FourSites water -> meshes(water.addends());
            default -> Stream.empty();
        });
    }
}
