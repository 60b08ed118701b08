package org.whirlmd.io;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/** The words and numbers of a potential file, with comments and blank lines passed over. */
final class PotentialReader {
    private static final Pattern UNITS = Pattern.compile("\\bUNITS:\\h+(\\H+)");
    private static final double KCAL_PER_MOL_IN_EV = 23.060549;

    private final LineReader lines;
    private final Fields fields = new Fields();
    private @Nullable String firstLine;
    private double energyUnit = 1;
    private int next, blanksBeforeFirst;

    private PotentialReader(LineReader lines) {
        this.lines = lines;
    }

    /** Parses a file for a simulation in these units. Errors get the file's name and line. */
    static <T> T read(Path file, Units units, Function<PotentialReader, T> parser) {
        try (LineReader lines = LineReader.open(file)) {
            PotentialReader reader = new PotentialReader(lines);
            try {
                reader.energyUnit = conversion(reader.peekFirstLine(), units);
                return parser.apply(reader);
            } catch (WhirlException e) {
                throw lines.blame(lines.number(), e);
            }
        }
    }

    /** The first that is not blank. */
    private String peekFirstLine() {
        for (firstLine = lines.next(); firstLine != null && firstLine.isBlank(); firstLine = lines.next()) {
            blanksBeforeFirst++;
        }
        return Objects.requireNonNullElse(firstLine, "");
    }

    /** The units that a file's first line names. */
    static Optional<String> unitsTag(String line) {
        return UNITS.matcher(line).results().map(match -> match.group(1)).findFirst();
    }

    /** The file's unit of energy, in the simulation's. */
    double energyUnit() {
        return energyUnit;
    }

    /** Passes over lines of free text, which may be blank. */
    void skipLines(int count) {
        for (int line = 0; line < count; line++) {
            line();
        }
    }

    /** Drops what is left of the current line. */
    void endLine() {
        next = fields.count();
    }

    /** Whether the rest of the line has this word, with another after it. */
    boolean lineHasKey(String word) {
        return IntStream.range(next, fields.count() - 1)
                .anyMatch(field -> fields.text(field).equals(word));
    }

    /** Passes over the line that follows, unless it has a number. Formats leave it free, and it is usually blank. */
    void skipCaption() {
        String line = Objects.requireNonNullElse(line(), "");
        fields.split(Fields.hasNumber(line) ? line : "");
        next = 0;
    }

    boolean lineHasMore() {
        return next < fields.count();
    }

    boolean hasMore() {
        while (!lineHasMore()) {
            String line = line();
            if (line == null) {
                return false;
            }
            fields.split(line);
            next = 0;
        }
        return true;
    }

    /** Passes over this many words, and returns whether there were as many. */
    boolean skipWords(int count) {
        int skipped = 0;
        for (; skipped < count && hasMore(); skipped++) {
            next++;
        }
        return skipped == count;
    }

    String word(String what) {
        return fields.text(take(what));
    }

    double real(String what) {
        return fields.real(take(what));
    }

    int integer(String what, int min, int max) {
        return fields.integer(take(what), min, max, "The " + what);
    }

    /** Numbers on any number of lines, the last of which then ends. */
    double[] reals(int count, String what) {
        double[] values = next(count, what);
        endLine();
        return values;
    }

    /** The same, where a further number would show that the file is one for another style. */
    double[] exactly(int count, String what) {
        double[] values = next(count, what);
        if (lineHasMore() && !fields.isWord(next)) {
            throw new WhirlException("The " + what + " has more than the " + count + " values that this style takes");
        }
        endLine();
        return values;
    }

    int lineNumber() {
        return lines.number();
    }

    private double[] next(int count, String what) {
        DoubleStream.Builder values = DoubleStream.builder();
        for (int index = 0; index < count; index++) {
            if (!hasMore()) {
                throw new WhirlException(
                        "The file ends after " + index + " of the " + count + " values of the " + what);
            }
            values.add(real(what));
        }
        return values.build().toArray();
    }

    private int take(String what) {
        if (!hasMore()) {
            throw new WhirlException("The file ends before the " + what);
        }
        return next++;
    }

    private @Nullable String line() {
        if (blanksBeforeFirst > 0) {
            blanksBeforeFirst--;
            return "";
        }
        String line = firstLine != null ? firstLine : lines.next();
        firstLine = null;
        return line;
    }

    private static double conversion(String firstLine, Units units) {
        String wanted = units.name().toLowerCase(Locale.ROOT),
                given = unitsTag(firstLine).orElse(wanted);
        if (given.equals(wanted)) {
            return 1;
        }
        return switch (given + " to " + wanted) {
            case "metal to real" -> KCAL_PER_MOL_IN_EV;
            case "real to metal" -> 1 / KCAL_PER_MOL_IN_EV;
            default ->
                throw new WhirlException("The file is in " + given + " units, and the simulation in " + wanted
                        + " units; only metal and real are converted");
        };
    }
}
