package org.whirlmd.io;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.whirlmd.model.SourceLines;
import org.whirlmd.model.TripletTable;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/** Reads the parameter files of three-body potentials, and converts energies as {@link EamFile} does. */
public final class TripletFile {
    private TripletFile() {}

    /** Entries of three elements, then epsilon, sigma, a, lambda, gamma, cos theta0, A, B, p, q and tol. */
    public static TripletTable readStillingerWeber(Path file, Units units) {
        return read(file, units, 11, List.of(0));
    }

    /** Entries of three elements, then m, gamma, lambda3, c, d, cos theta0, n, beta, lambda2, B, R, D, lambda1 and A. */
    public static TripletTable readTersoff(Path file, Units units) {
        return read(file, units, 14, List.of(9, 13));
    }

    /** Entries of three elements, then H, eta, Zi, Zj, lambda1, D, lambda4, W, rc, B, gamma, r0, C and cos theta0. */
    public static TripletTable readVashishta(Path file, Units units) {
        return read(file, units, 14, List.of(0, 5, 7, 9));
    }

    private static TripletTable read(Path file, Units units, int count, List<Integer> energies) {
        return PotentialReader.read(file, units, in -> {
            Map<List<String>, List<Double>> entries = new HashMap<>();
            Map<List<String>, Integer> lines = new HashMap<>();
            while (in.hasMore()) {
                int line = in.lineNumber();
                List<String> elements =
                        List.of(in.word("element"), in.word("second element"), in.word("third element"));
                String name = "entry " + String.join(" ", elements);
                lines.put(elements, line);
                double[] values = in.exactly(count, name);
                energies.forEach(index -> values[index] *= in.energyUnit());
                if (entries.put(elements, Arrays.stream(values).boxed().toList()) != null) {
                    throw new WhirlException("The " + name + " is there twice");
                }
            }
            if (entries.isEmpty()) {
                throw new WhirlException("The file has no entries");
            }
            return new TripletTable(entries, new SourceLines(file.toString(), lines));
        });
    }
}
