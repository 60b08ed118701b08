package org.whirlmd.device;

import java.util.List;
import java.util.stream.Stream;
import org.whirlmd.engine.Chart;
import org.whirlmd.engine.Setup;
import org.whirlmd.force.Addend;
import org.whirlmd.force.FourSites;
import org.whirlmd.force.kspace.MeshMixed;
import org.whirlmd.force.kspace.ParticleMesh;
import org.whirlmd.neighbor.Frame;

/** The cyclic run of a mesh's planes across z that a brick's atoms can touch for as long as its chart holds. */
record Window(int first, int planes) {
    /** That of a job's mesh; empty if it has none. */
    static Window of(Setup setup, double[] chart) {
        return meshes(setup.job().field().addends())
                .map(mesh -> of(mesh, setup, chart))
                .findFirst()
                .orElse(new Window(0, 0));
    }

    static Window of(ParticleMesh mesh, Setup setup, double[] chart) {
        double[] frame = setup.frame();
        // Forces are computed within half a skin of the last list build. The other half covers rounding.
        double margin = chart[Chart.SPREAD + 2]
                + setup.geometry().padded(setup.geometry().skin()) * Math.sqrt(frame[Frame.FIRST_THINNESS + 2]);
        boolean periodic = chart[Chart.PERIODIC + 2] != 0;
        double period = 1 / frame[Frame.FRACTION_SCALES + Frame.ZZ];
        double from = Math.max(chart[Chart.OWN_FROM + 2], periodic ? 0 : period * frame[Frame.LOWEST + 2]) - margin;
        double to = Math.min(chart[Chart.OWN_TO + 2], periodic ? 1 : period * frame[Frame.HIGHEST + 2]) + margin;
        int points = mesh.size().z();
        double scale = points / mesh.splitting().slab();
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
