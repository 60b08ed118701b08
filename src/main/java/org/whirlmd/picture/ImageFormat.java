package org.whirlmd.picture;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.whirlmd.model.WhirlException;

/** The kinds of picture file. */
public enum ImageFormat {
    PNG,
    JPEG,
    PPM;

    /** The default of 0.75 blurs small atoms. */
    private static final float JPEG_QUALITY = 0.92f;

    /** The format that a file's name asks for. */
    public static ImageFormat of(String file) {
        return switch (file.toLowerCase(Locale.ROOT)
                .replaceFirst("\\.ppm\\.gz$", ".ppm")
                .replaceFirst(".*\\.", "")) {
            case "png" -> PNG;
            case "jpg", "jpeg" -> JPEG;
            case "ppm" -> PPM;
            default ->
                throw new WhirlException(
                        "The name of a picture must end in .png, .jpg, .jpeg, .ppm or .ppm.gz, unlike " + file);
        };
    }

    /** The contents of a file. */
    public byte[] encode(BufferedImage image) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        if (this == PPM) {
            writePpm(image, bytes);
            return bytes.toByteArray();
        }
        ImageWriter writer = ImageIO.getImageWritersByFormatName(name()).next();
        ImageWriteParam settings = writer.getDefaultWriteParam();
        if (this == JPEG) {
            settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
            settings.setCompressionQuality(JPEG_QUALITY);
        }
        // ImageIO's usual stream would need a temporary file.
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(bytes)) {
            writer.setOutput(stream);
            writer.write(null, new IIOImage(image, null, null), settings);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            writer.dispose();
        }
        return bytes.toByteArray();
    }

    private static void writePpm(BufferedImage image, ByteArrayOutputStream bytes) {
        int width = image.getWidth();
        bytes.writeBytes(("P6\n" + width + " " + image.getHeight() + "\n255\n").getBytes(US_ASCII));
        int[] colors = new int[width];
        byte[] line = new byte[3 * width];
        for (int row = 0; row < image.getHeight(); row++) {
            image.getRGB(0, row, width, 1, colors, 0, width);
            for (int at = 0; at < line.length; at++) {
                line[at] = (byte) (colors[at / 3] >> (8 * (2 - at % 3)));
            }
            bytes.writeBytes(line);
        }
    }
}
