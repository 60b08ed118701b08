package org.whirlmd.script;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.io.LineReader;
import org.whirlmd.io.Numbers;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Order;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.Require;
import org.whirlmd.model.Route;
import org.whirlmd.model.WhirlException;
import org.whirlmd.world.World;

/** Reads the files of {@code file} and {@code atomfile} variables. */
final class ValueFiles {
    /** Values for the atoms with some ids. Each process keeps those whose id leaves its rank as a remainder. */
    static final class AtomSet {
        private final int[] ids;
        private final double[] values;

        private AtomSet(int[] ids, double[] values) {
            this.ids = ids;
            this.values = values;
        }

        /** One value for each atom: the last that is listed for its id, or 0. */
        double[] of(Atoms atoms) {
            int[] own = Arrays.copyOf(atoms.ids(), atoms.count());
            Route asking = new Route(
                    atoms.ranks(),
                    Arrays.stream(own)
                            .map(id -> Math.floorMod(id, atoms.ranks().size()))
                            .toArray());
            int[] asked = asking.send(own, 1),
                    order = Order.refine(IntStream.range(0, asked.length).toArray(), asked);
            int[] sortedIds = Route.pick(asked, order, 1);
            double[] result = new double[asked.length];
            for (int entry = 0; entry < ids.length; entry++) {
                int rank = Arrays.binarySearch(sortedIds, ids[entry]);
                if (rank >= 0) {
                    result[order[rank]] = values[entry];
                }
            }
            return asking.reply(result, 1);
        }
    }

    private ValueFiles() {}

    /** One text for each line that holds more than a comment. */
    static List<String> texts(Path file) {
        return read(file, ValueFiles::nextText);
    }

    /** Each set is a line with a count, then that many lines of id and value. */
    static List<AtomSet> atomSets(Path file) {
        return read(file, ValueFiles::nextSet);
    }

    private static <T> List<T> read(Path file, Function<LineReader, @Nullable T> entries) {
        List<T> all = new ArrayList<>();
        LineReader reader = LineReader.open(file);
        try (reader) {
            for (T entry = entries.apply(reader); entry != null; entry = entries.apply(reader)) {
                all.add(entry);
            }
        } catch (WhirlException e) {
            throw reader.blame(reader.number(), e);
        }
        if (all.isEmpty()) {
            throw new WhirlException("The file " + file + " holds no values");
        }
        return all;
    }

    private static @Nullable String nextText(LineReader reader) {
        for (String line = reader.next(); line != null; line = reader.next()) {
            int comment = line.indexOf('#');
            String text = (comment < 0 ? line : line.substring(0, comment)).strip();
            if (!text.isEmpty()) {
                return text;
            }
        }
        return null;
    }

    private static @Nullable AtomSet nextSet(LineReader reader) {
        String heading = nextText(reader);
        if (heading == null) {
            return null;
        }
        Ranks ranks = World.ranks();
        IntStream.Builder ids = IntStream.builder();
        DoubleStream.Builder values = DoubleStream.builder();
        int count = Require.between(Numbers.integer(heading), 0, Integer.MAX_VALUE, "The number of atoms in a set");
        for (int entry = 0; entry < count; entry++) {
            String line = nextText(reader);
            List<String> words = line == null ? List.of() : Syntax.words(line);
            if (words.size() != 2) {
                throw new WhirlException("Expected an atom id and a value, as entry " + (entry + 1) + " of " + count);
            }
            int id = Require.between(Numbers.integer(words.getFirst()), 1, Integer.MAX_VALUE, "An atom id");
            double value = Numbers.real(words.getLast());
            if (id % ranks.size() == ranks.rank()) {
                ids.add(id);
                values.add(value);
            }
        }
        return new AtomSet(ids.build().toArray(), values.build().toArray());
    }
}
