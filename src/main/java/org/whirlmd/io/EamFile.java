package org.whirlmd.io;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.whirlmd.model.EamElement;
import org.whirlmd.model.EamTables;
import org.whirlmd.model.PairTable;
import org.whirlmd.model.Require;
import org.whirlmd.model.Samples;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/**
 * Reads embedded-atom potentials in DYNAMO's formats. If the first line says {@code UNITS: metal} or {@code UNITS: real},
 * energies are converted to the simulation's units.
 */
public final class EamFile {
    /** The tables grow with the square of this. */
    private static final int MOST_ELEMENTS = 256;

    private record Grid(int densities, double densityStep, int distances, double step, double cutoff) {
        static Grid read(PotentialReader in) {
            Grid grid = new Grid(
                    in.integer("number of densities", Samples.LEAST + 1, PairTable.MOST_POINTS),
                    Require.positive(in.real("spacing of densities"), "The spacing of densities"),
                    in.integer("number of distances", Samples.LEAST + 1, PairTable.MOST_POINTS),
                    Require.positive(in.real("spacing of distances"), "The spacing of distances"),
                    Require.positive(in.real("cutoff"), "The cutoff"));
            in.endLine();
            return grid;
        }

        Samples embedding(PotentialReader in, String what) {
            return new Samples(densityStep, in.reals(densities, what)).times(in.energyUnit());
        }

        Samples radial(PotentialReader in, String what) {
            return new Samples(step, in.reals(distances, what));
        }
    }

    private EamFile() {}

    /** A funcfl file, for {@code eam}. */
    public static EamElement readElement(Path file, Units units) {
        return PotentialReader.read(file, units, in -> {
            in.skipLines(1);
            double mass = mass(in);
            Grid grid = Grid.read(in);
            return new EamElement(
                    mass,
                    grid.cutoff(),
                    grid.embedding(in, "embedding function"),
                    grid.radial(in, "effective charge").times(Math.sqrt(in.energyUnit())),
                    grid.radial(in, "density"));
        });
    }

    /** A setfl file, for {@code eam/alloy}. */
    public static EamTables readAlloy(Path file, Units units) {
        return PotentialReader.read(file, units, in -> tables(in, false));
    }

    /** A setfl file with a density for each pair of elements, for {@code eam/fs}. */
    public static EamTables readFinnisSinclair(Path file, Units units) {
        return PotentialReader.read(file, units, in -> tables(in, true));
    }

    private static EamTables tables(PotentialReader in, boolean densityByHost) {
        in.skipLines(3);
        int count = in.integer("number of elements", 1, MOST_ELEMENTS);
        List<String> elements = new ArrayList<>();
        while (in.lineHasMore()) {
            elements.add(in.word("element"));
        }
        if (elements.size() != count) {
            throw new WhirlException("The line announces " + count + " elements, but names " + elements.size());
        }
        Grid grid = Grid.read(in);
        List<Double> masses = new ArrayList<>();
        List<Samples> embeddings = new ArrayList<>(), densities = new ArrayList<>();
        for (String element : elements) {
            masses.add(mass(in));
            embeddings.add(grid.embedding(in, "embedding function of " + element));
            for (int host = 0; host < count; host++) {
                densities.add(
                        host == 0 || densityByHost ? grid.radial(in, "density of " + element) : densities.getLast());
            }
        }
        Samples[] pairs = new Samples[count * count];
        for (int i = 0; i < count; i++) {
            for (int j = 0; j <= i; j++) {
                pairs[i * count + j] = grid.radial(
                                in, "pair function of " + elements.get(i) + " and " + elements.get(j))
                        .times(in.energyUnit());
                pairs[j * count + i] = pairs[i * count + j];
            }
        }
        // A file for eam/fs read as one for eam/alloy would otherwise give wrong functions and no error.
        if (count > 1 && in.skipWords(grid.distances())) {
            throw new WhirlException("The file goes on after its last function: is it meant for eam/fs?");
        }
        return new EamTables(
                elements, masses, grid.cutoff(), embeddings.getFirst().end(), embeddings, densities, List.of(pairs));
    }

    private static double mass(PotentialReader in) {
        in.word("atomic number");
        double mass = Require.positive(in.real("mass"), "The mass");
        in.endLine();
        return mass;
    }
}
