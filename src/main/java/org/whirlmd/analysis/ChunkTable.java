package org.whirlmd.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.whirlmd.model.Body;
import org.whirlmd.model.Group;
import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.Ranges;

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

    /** Gives the row of a chunk, from its number and its atoms. Any thread may use it. */
    private interface Row {
        double[] of(int chunk, int[] members);
    }

    private final Group group;
    private final Supplier<Chunks> chunks;
    private final int width;
    private final Function<Snapshot, Row> rows;

    private ChunkTable(Group group, Supplier<Chunks> chunks, int width, Function<Snapshot, Row> rows) {
        this.group = group;
        this.chunks = chunks;
        this.width = width;
        this.rows = rows;
    }

    /** The group's atoms in each chunk are one body. A chunk that has none gets zeros. */
    public static ChunkTable ofBodies(Group group, Supplier<Chunks> chunks, BodyProperty property) {
        return new ChunkTable(
                group, chunks, property.width, now -> (_, members) -> property.of(new Body(now.system(), members)));
    }

    /** Reduces each column over the group's atoms in each chunk. */
    public static ChunkTable reducing(
            Group group, Supplier<Chunks> chunks, Reduce.Mode mode, List<AtomColumn> columns) {
        return new ChunkTable(group, chunks, columns.size(), now -> {
            double[][] values = AtomColumn.valuesOf(columns, now);
            return (_, members) -> Stream.of(values)
                    .mapToDouble(column -> mode.of(Arrays.stream(members).mapToDouble(atom -> column[atom])))
                    .toArray();
        });
    }

    public static ChunkTable describing(Group group, Supplier<Chunks> chunks, List<Attribute> attributes) {
        Supplier<Chunks> checked = () -> {
            Chunks current = chunks.get();
            attributes.forEach(attribute -> require(attribute, current));
            return current;
        };
        Chunks _ = checked.get();
        return new ChunkTable(group, checked, attributes.size(), now -> {
            ChunkDivision division = checked.get().division(now);
            return (chunk, members) -> attributes.stream()
                    .mapToDouble(attribute -> switch (attribute) {
                        case COUNT -> members.length;
                        case ID -> division.original(chunk);
                        default -> division.center(chunk)[axis(attribute)];
                    })
                    .toArray();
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
        int[][] members = chunks.get().members(now, group);
        Row row = rows.apply(now);
        double[][] columns = new double[width][members.length];
        Ranges.forEach(members.length, (from, to) -> {
            for (int chunk = from; chunk < to; chunk++) {
                double[] values = row.of(chunk + 1, members[chunk]);
                for (int column = 0; column < width; column++) {
                    columns[column][chunk] = values[column];
                }
            }
        });
        return columns;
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
