package org.whirlmd.picture;

import java.awt.image.BufferedImage;
import java.util.stream.IntStream;
import org.whirlmd.model.Vec3;

/** Lights the surfaces of a raster, by the Blinn-Phong model, and averages the samples of each pixel. */
final class Shader {
    /** Above the viewer's left shoulder. */
    private static final Vec3 LIGHT = new Vec3(-0.4, -0.55, 0.75).unit("The light");

    private static final Vec3 HALFWAY = LIGHT.plus(new Vec3(0, 0, 1)).unit("The light");
    private static final double AMBIENT = 0.2, KEY = 0.58, HEADLAMP = 0.27, HIGHLIGHT = 0.55;

    /** Hollows are found by probing the depths on a spiral this many mean radii wide. */
    private static final double PROBED_RADII = 3, GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

    private static final int PROBES = 24;

    private final Canvas canvas;
    private final Raster raster;
    private final Capsules capsules;
    private final int[] probeX = new int[PROBES], probeY = new int[PROBES];
    private final double reach;

    Shader(Canvas canvas, Raster raster) {
        this.canvas = canvas;
        this.raster = raster;
        this.capsules = raster.capsules;
        reach = Math.clamp(PROBED_RADII * capsules.meanRadius(), 4, Canvas.MAX_SIDE);
        for (int probe = 0; probe < PROBES; probe++) {
            double distance = reach * (probe + 1) / PROBES;
            probeX[probe] = (int) Math.round(distance * Math.cos(probe * GOLDEN_ANGLE));
            probeY[probe] = (int) Math.round(distance * Math.sin(probe * GOLDEN_ANGLE));
        }
    }

    BufferedImage draw() {
        int width = canvas.width(), height = canvas.height();
        int[] pixels = new int[width * height];
        IntStream.range(0, height).parallel().forEach(row -> {
            int background = Colors.between(canvas.top(), canvas.bottom(), row / Math.max(1.0, height - 1));
            for (int column = 0; column < width; column++) {
                pixels[row * width + column] = pixel(column, row, background);
            }
        });
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        image.getRaster().setDataElements(0, 0, width, height, pixels);
        return image;
    }

    private int pixel(int column, int row, int background) {
        int side = canvas.samples(), samples = side * side;
        double red = 0, green = 0, blue = 0;
        for (int sample = 0; sample < samples; sample++) {
            int color = shade(column * side + sample % side, row * side + sample / side, background);
            red += Colors.red(color);
            green += Colors.green(color);
            blue += Colors.blue(color);
        }
        return Colors.of(red / samples, green / samples, blue / samples);
    }

    private int shade(int x, int y, int background) {
        int sample = y * capsules.width + x;
        float depth = raster.depths[sample];
        if (depth == Raster.NOTHING) {
            return background;
        }
        int owner = raster.owners[sample], color = capsules.color(owner);
        Vec3 normal = capsules.normal(owner, new Vec3(x, y, depth));
        double open = canvas.occlusion() > 0 ? 1 - canvas.occlusion() * enclosure(x, y, depth) : 1;
        double matte = open * (AMBIENT + KEY * Math.max(0, normal.dot(LIGHT)) + HEADLAMP * normal.z());
        double gloss = open * HIGHLIGHT * canvas.shininess() * toThe32nd(normal.dot(HALFWAY));
        return Colors.of(
                matte * Colors.red(color) + gloss,
                matte * Colors.green(color) + gloss,
                matte * Colors.blue(color) + gloss);
    }

    /** From 0 on a summit to 1 at the foot of a pit. */
    private double enclosure(int x, int y, float depth) {
        double sum = 0;
        for (int probe = 0; probe < PROBES; probe++) {
            int column = Math.clamp(x + probeX[probe], 0, capsules.width - 1);
            int row = Math.clamp(y + probeY[probe], 0, capsules.height - 1);
            sum += Math.clamp((raster.depths[row * capsules.width + column] - depth) / reach, 0, 1);
        }
        return Math.min(1, 2 * sum / PROBES);
    }

    private static double toThe32nd(double cosine) {
        double power = Math.clamp(cosine, 0, 1);
        for (int doubling = 0; doubling < 5; doubling++) {
            power *= power;
        }
        return power;
    }
}
