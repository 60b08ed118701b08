package org.whirlmd.script;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntPredicate;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.whirlmd.model.WhirlException;

class ImageTest {
    /** From above, at 10 pixels to a unit of length: (x, y) lies in column 100 + 10 x and row 100 - 10 y. */
    private static final String FLAT = " view 0 0 up 0 1 0 size 200 200 box no 0 shiny 0 ";

    private static final String THREE_ATOMS = """
            region cell block -5 5 -5 5 -5 5
            create_box 3 cell
            mass * 1
            create_atoms 1 single -3 0 0
            create_atoms 2 single 0 2 0
            create_atoms 3 single 3 0 0
            """;

    private @TempDir Path folder;

    private void run(String script) {
        Scripts.run("shell cd '" + folder + "'\n" + script);
    }

    private BufferedImage read(String name) throws IOException {
        return ImageIO.read(folder.resolve(name).toFile());
    }

    private BufferedImage picture(String system, String words) throws IOException {
        run(system + "write_dump all image one.png " + words);
        return read("one.png");
    }

    /** The primaries that are lit at a point, such as "rg" for yellow. */
    private static String hue(BufferedImage image, double x, double y) {
        int color = image.getRGB((int) (100 + 10 * x), (int) (100 - 10 * y));
        return ((color & 0xff0000) > 0 ? "r" : "")
                + ((color & 0xff00) > 0 ? "g" : "")
                + ((color & 0xff) > 0 ? "b" : "");
    }

    private static Rectangle extent(BufferedImage image, IntPredicate counts) {
        Rectangle extent = new Rectangle(-1, -1);
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                if (counts.test(image.getRGB(x, y) & 0xffffff)) {
                    extent.add(x, y);
                }
            }
        }
        return extent;
    }

    /** The bounds are those of the box in the pictures that LAMMPS (22 Jul 2025) drew of these scripts. */
    @ParameterizedTest
    @CsvSource({
        "3, size 400 200 view 0 0 up 0 1 0, 167, 233, 49, 149",
        "3, size 400 400 view 0 0, 100, 300, 132, 266",
        "3, size 400 400, 80, 320, 102, 296",
        "3, size 400 400 view 90 0, 100, 300, 149, 249",
        "3, size 400 400 view 180 0, 100, 300, 132, 266",
        "2, size 400 400, 100, 300, 149, 249",
        "2, size 400 400 view 60 30, 136, 264, 116, 282"
    })
    void framesTheBoxAsLammpsDoes(int dimension, String words, int left, int right, int top, int bottom)
            throws IOException {
        String block = dimension == 3 ? "0 4 0 6 0 3" : "0 10 0 5 -0.5 0.5";
        Rectangle box = extent(
                picture(
                        "dimension " + dimension + "\nregion cell block " + block + "\ncreate_box 1 cell\n",
                        "type type box yes 0.01 " + words),
                color -> color != 0);
        assertThat(new double[] {box.getMinX(), box.getMaxX(), box.getMinY(), box.getMaxY()})
                .containsExactly(new double[] {left, right, top, bottom}, within(2.0));
    }

    @ParameterizedTest
    @CsvSource({
        "type type, '', r, g, b",
        "type type, modify acolor 2*3 yellow/aqua, r, rg, gb",
        "type type, modify color own 1 0 1 acolor 1 own color hex 0x00ff00 acolor 3 hex, rb, g, g",
        "x type, '', b, rb, r",
        "x type, modify amap -3 0 ca 0 3 min red -1 yellow max lime, r, g, g",
        "x type, modify amap min max df 0 2 0.4 0.6 yellow min max blue, b, rg, b",
        "id type, modify amap 1 10 sa 1 2 red blue, r, b, r",
        "type x, '', '', '', b",
        "type type, modify thresh x > -1, '', g, b",
        "type type atom no, '', '', '', ''",
        "type type center s 0.2 0.5 0.5, modify backcolor yellow, rg, rg, rg",
    })
    void coloursAndSelectsAtoms(String words, String modify, String first, String second, String third)
            throws IOException {
        BufferedImage image = picture(THREE_ATOMS, words + FLAT + modify);
        assertThat(new String[] {hue(image, -3, 0), hue(image, 0, 2), hue(image, 3, 0)})
                .containsExactly(first, second, third);
    }

    @Test
    void ballsHaveTheirDiametersAndHideWhatIsBehind() throws IOException {
        BufferedImage image = picture(
                THREE_ATOMS + "create_atoms 3 single -3 0 -2\ncreate_atoms 2 single -3 0 2\n",
                "type type" + FLAT + "modify adiam 1 4");
        assertThat(extent(image, color -> color > 0xffff).getWidth()).isCloseTo(40, within(1.0));
        assertThat(hue(image, -3, 0)).isEqualTo("g");
        assertThat(hue(image, -3, 1)).isEqualTo("r");
    }

    @Test
    void elementsHaveTheirOwnLooks() throws IOException {
        BufferedImage image = picture(THREE_ATOMS, "element element" + FLAT + "modify element Sr Unknown Unknown");
        assertThat(hue(image, -3, 1.8)).isEqualTo("g");
        assertThat(hue(image, 3, 0)).isEqualTo("b");
    }

    @Test
    void aBondAcrossTheBoundaryShowsAsTwoHalves() throws IOException {
        Files.writeString(folder.resolve("data"), """
                Two bonds

                3 atoms
                2 bonds
                2 atom types
                1 bond types
                -5 5 xlo xhi
                -5 5 ylo yhi
                -5 5 zlo zhi

                Atoms

                1 1 1 -3 0 0
                2 1 2 3 0 0
                3 1 1 3 4 3

                Bonds

                1 1 1 2
                2 1 2 3
                """);
        String system = "atom_style bond\nread_data data\n";
        BufferedImage image = picture(system, "type type" + FLAT);
        assertThat(new String[] {
                    hue(image, -4.5, 0), hue(image, 0, 0), hue(image, 4.5, 0), hue(image, 3, 1), hue(image, 3, 3)
                })
                .containsExactly("r", "", "g", "g", "r");
        assertThat(hue(image, 3.4, 1)).isEmpty();
        assertThat(hue(picture(system, "type type bond type type" + FLAT + "modify bcolor 1 blue bdiam 1 1"), 3.4, 1))
                .isEqualTo("b");
        assertThat(hue(picture(system, "type type bond none none" + FLAT), 3, 1))
                .isEmpty();
    }

    @Test
    void aSeriesFollowsVariablesInEveryFormat() throws IOException {
        run(THREE_ATOMS + "variable zoom equal 1+step/10\n"
                + "dump a all image 10 a.*.png type type" + FLAT + "zoom v_zoom\ndump_modify a pad 3\n"
                + "dump b all image 10 b.*.jpg type type size 30 20 ssao yes 1 0.5 fsaa yes axes yes 0.8 0.02\n"
                + "dump c all image 10 c.*.ppm type type size 3 2 atom no box no 0\ndump_modify c backcolor orange\n"
                + "run 10\n");
        assertThat(hue(read("a.000.png"), 3, 0)).isEqualTo("b");
        assertThat(hue(read("a.010.png"), 6, 0)).isEqualTo("b");
        assertThat(read("b.10.jpg").getWidth()).isEqualTo(30);
        assertThat(Files.readAllBytes(folder.resolve("c.0.ppm")))
                .startsWith("P6\n3 2\n255\n".getBytes(US_ASCII))
                .endsWith(255, 165, 0)
                .hasSize(11 + 18);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dump d all image 1 a.png type type                                     | needs a *
            dump d all image 1 *.gif type type                                     | must end in .png
            dump d all image 1 *.png type type autobond 1 1                        | keyword 'autobond'
            dump d all image 1 *.png type type zoom 0                              | zoom must be positive
            dump d all image 1 *.png type type view 200 0                          | theta from 0 to 180
            dump d all image 1 *.png type type view 90 0 up 1 0 0                  | line of sight
            dump d all image 1 *.png type type size 100000 1                       | width
            write_dump all image a.png type type modify acolor 1 reddish           | colour 'reddish'
            write_dump all image a.png type type modify atrans 1 0.5               | keyword 'atrans'
            write_dump all image a.png x type modify amap 0 1 cf 0 2 0 red 1 blue  | from min to max
            write_dump all image nowhere/a.png type type                           | nowhere
            """)
    void refusesWhatItCannotDraw(String command, String message) {
        assertThatThrownBy(() -> run(THREE_ATOMS + command))
                .isInstanceOf(WhirlException.class)
                .hasMessageContaining("test.in:8")
                .hasMessageContaining(message);
    }
}
