package org.whirlmd.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.whirlmd.model.Body;
import org.whirlmd.model.Group;
import org.whirlmd.model.WhirlException;

/** A row of values for each of some {@link Chunks}, such as molecules: a vector if there is one column, and else an array. */
public final class ChunkTable implements Quantity {
    /** What a chunk is, whatever its atoms do. */
    public enum Attribute {
        COUNT,
        /** Its number before compression. */
        ID,
        COORD1,
        COORD2,
        COORD3
    }

    /** Gives the table from this process's atoms in each chunk. It is a collective. */
    private interface Columns {
        double[][] of(Snapshot now, int[][] members);
    }

    private final Group group;
    private final Supplier<Chunks> chunks;
    private final int width;
    private final Columns columns;

    private ChunkTable(Group group, Supplier<Chunks> chunks, int width, Columns columns) {
        this.group = group;
        this.chunks = chunks;
        this.width = width;
        this.columns = columns;
    }

    /** The group's atoms in each chunk are one body. A chunk that has none gets zeros. */
    public static ChunkTable ofBodies(Group group, Supplier<Chunks> chunks, BodyProperty property) {
        return new ChunkTable(group, chunks, property.width, (now, members) -> {
            double[][] table = new double[property.width][members.length];
            List<Body> bodies = Body.many(now.system(), members);
            for (int chunk = 0; chunk < members.length; chunk++) {
                double[] row = property.of(bodies.get(chunk));
                for (int column = 0; column < row.length; column++) {
                    table[column][chunk] = row[column];
                }
            }
            return table;
        });
    }

    /** Reduces each column over the group's atoms in each chunk. */
    public static ChunkTable reducing(
            Group group, Supplier<Chunks> chunks, Reduce.Mode mode, List<AtomColumn> columns) {
        return new ChunkTable(
                group,
                chunks,
                columns.size(),
                (now, members) -> Stream.of(AtomColumn.valuesOf(columns, now))
                        .map(column -> mode.of(
                                now.system().ranks(),
                                members.length,
                                chunk -> Arrays.stream(members[chunk]).mapToDouble(atom -> column[atom])))
                        .toArray(double[][]::new));
    }

    public static ChunkTable describing(Group group, Supplier<Chunks> chunks, List<Attribute> attributes) {
        Supplier<Chunks> checked = () -> {
            Chunks current = chunks.get();
            attributes.forEach(attribute -> require(attribute, current));
            return current;
        };
        Chunks _ = checked.get();
        return new ChunkTable(group, checked, attributes.size(), (now, members) -> {
            ChunkDivision division = checked.get().division(now);
            double[] counts = now.system()
                    .ranks()
                    .sum(Stream.of(members).mapToDouble(own -> own.length).toArray());
            return attributes.stream()
                    .map(attribute -> IntStream.rangeClosed(1, members.length)
                            .mapToDouble(chunk -> switch (attribute) {
                                case COUNT -> counts[chunk - 1];
                                case ID -> division.original(chunk);
                                default -> division.center(chunk)[axis(attribute)];
                            })
                            .toArray())
                    .toArray(double[][]::new);
        });
    }

    @Override
    public Layout layout() {
        return width == 1 ? Layout.NONE.withVector(Layout.VARIABLE) : Layout.NONE.withArray(width);
    }

    @Override
    public double[] vector(Snapshot now) {
        return array(now)[0];
    }

    @Override
    public double[][] array(Snapshot now) {
        return columns.of(now, chunks.get().members(now, group));
    }

    private static void require(Attribute attribute, Chunks chunks) {
        if (attribute == Attribute.ID && !chunks.compresses()) {
            throw new WhirlException("Only chunks with 'compress yes' have an original id");
        }
        if (axis(attribute) >= chunks.coordinates()) {
            throw new WhirlException("These chunks have " + chunks.coordinates() + " coordinates, so none numbered "
                    + (axis(attribute) + 1));
        }
    }

    private static int axis(Attribute attribute) {
        return List.of(Attribute.COORD1, Attribute.COORD2, Attribute.COORD3).indexOf(attribute);
    }
}
