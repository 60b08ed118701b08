package org.whirlmd.picture;

import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;

/**
 * A picture's size in pixels, its background and its light.
 *
 * @param bottom the background at the lower edge, which blends into {@code top}
 * @param shininess the strength of highlights, 0 to 1
 * @param occlusion how much hollows are darkened, 0 to 1
 */
public record Canvas(int width, int height, int bottom, int top, double shininess, double occlusion) {
    public static final int MAX_SIDE = 8192;
    public static final Canvas DEFAULT = new Canvas(512, 512, Colors.BLACK, Colors.BLACK, 1, 0);

    /** Larger pictures are not smoothed, to bound the memory. */
    private static final int MAX_SMOOTHED_PIXELS = 4096 * 2160;

    public Canvas {
        Require.between(width, 1, MAX_SIDE, "The width of a picture");
        Require.between(height, 1, MAX_SIDE, "The height of a picture");
        if (!(shininess >= 0 && shininess <= 1 && occlusion >= 0 && occlusion <= 1)) {
            throw new WhirlException("The shininess and the strength of shading must be from 0 to 1");
        }
    }

    public Canvas withSize(int newWidth, int newHeight) {
        return new Canvas(newWidth, newHeight, bottom, top, shininess, occlusion);
    }

    public Canvas withBackground(int newBottom, int newTop) {
        return new Canvas(width, height, newBottom, newTop, shininess, occlusion);
    }

    public Canvas withShininess(double value) {
        return new Canvas(width, height, bottom, top, value, occlusion);
    }

    public Canvas withOcclusion(double value) {
        return new Canvas(width, height, bottom, top, shininess, value);
    }

    /** The samples along each side of a pixel. */
    int samples() {
        return width * height <= MAX_SMOOTHED_PIXELS ? 2 : 1;
    }
}
