package org.whirlmd.io;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.whirlmd.model.Boundary;
import org.whirlmd.model.Bounds;
import org.whirlmd.model.Box;
import org.whirlmd.model.Vec3;

/**
 * LAMMPS's own dump format, as text or binary.
 *
 * @param chosen the columns of style custom; none for style atom
 * @param rowsName what the header calls the rows
 */
record LammpsFormat(List<DumpColumn> chosen, boolean binary, String rowsName) implements DumpFormat {
    private static final CFormat BOUND = new CFormat("%.16e");
    private static final CFormat TIME = new CFormat("%.16g");
    private static final int BYTE_ORDER_MARK = 1;
    private static final int REVISION = 2;
    private static final int FIXED_HEADER_BYTES = 256;

    @Override
    public boolean takes(DumpOption option) {
        return option == DumpOption.GENERAL_TRICLINIC
                || (chosen.isEmpty() && (option == DumpOption.SCALE || option == DumpOption.IMAGE));
    }

    @Override
    public List<DumpColumn> columns(Set<DumpOption> options) {
        return chosen.isEmpty()
                ? DumpColumn.list("id type " + (options.contains(DumpOption.SCALE) ? "xs ys zs" : "x y z")
                        + (options.contains(DumpOption.IMAGE) ? " ix iy iz" : ""))
                : chosen;
    }

    @Override
    public void write(Frame frame, JointOutput file) {
        if (binary) {
            writeBinary(frame, file);
            return;
        }
        if (frame.has(DumpOption.HEADER)) {
            file.write(textHeader(frame));
        }
        frame.writeRows(file);
    }

    private StringBuilder textHeader(Frame frame) {
        StringBuilder text = new StringBuilder();
        if (!units(frame).isEmpty()) {
            text.append("ITEM: UNITS\n").append(units(frame)).append('\n');
        }
        if (frame.has(DumpOption.TIME)) {
            text.append("ITEM: TIME\n")
                    .append(TIME.format(frame.moment().time()))
                    .append('\n');
        }
        text.append("ITEM: TIMESTEP\n").append(frame.moment().step());
        text.append("\nITEM: NUMBER OF ")
                .append(rowsName)
                .append('\n')
                .append(frame.table().total());
        text.append("\nITEM: BOX BOUNDS")
                .append(List.of("", " xy xz yz", " abc origin").get(boxForm(frame)));
        frame.box().boundaries().forEach(boundary -> text.append(' ').append(boundary.letters()));
        for (int axis = 0; axis < 3; axis++) {
            text.append('\n')
                    .append(String.join(
                            " ", extent(frame, axis).stream().map(BOUND::format).toList()));
            if (frame.box().triclinic()) {
                BOUND.append(text.append(' '), tiltOrOrigin(frame).get(axis));
            }
        }
        return text.append("\nITEM: ")
                .append(rowsName)
                .append(' ')
                .append(String.join(" ", frame.names()))
                .append('\n');
    }

    private void writeBinary(Frame frame, JointOutput file) {
        Table table = frame.table();
        // A chunk's count of numbers must fit an int.
        long rowsPerChunk =
                (long) Table.BLOCK_ROWS * Math.max(1, Integer.MAX_VALUE / Table.BLOCK_ROWS / table.columns());
        int chunks = (int) Math.max(1, Math.ceilDiv(table.total(), rowsPerChunk));
        if (frame.has(DumpOption.HEADER)) {
            file.write(binaryHeader(frame).putInt(chunks));
        }
        for (int chunk = 0; chunk < chunks; chunk++) {
            long from = chunk * rowsPerChunk, to = Math.min(table.total(), from + rowsPerChunk);
            file.write(OutputFile.buffer(Integer.BYTES).putInt((int) (to - from) * table.columns()));
            file.writeShares(table.blockCount(), index -> table.bytes(index, from, to));
        }
    }

    private ByteBuffer binaryHeader(Frame frame) {
        ByteBuffer magic =
                OutputFile.buffer(chosen.isEmpty() ? "DUMPATOM" : "DUMPCUSTOM").flip();
        ByteBuffer units = OutputFile.buffer(units(frame)).flip();
        ByteBuffer names = OutputFile.buffer(String.join(" ", frame.names())).flip();
        ByteBuffer header = OutputFile.buffer(FIXED_HEADER_BYTES + names.limit());
        header.putLong(-magic.limit()).put(magic).putInt(BYTE_ORDER_MARK).putInt(REVISION);
        header.putLong(frame.moment().step()).putLong(frame.table().total()).putInt(boxForm(frame));
        for (Boundary boundary : frame.box().boundaries()) {
            boundary.letters().chars().forEach(letter -> header.putInt("pfsm".indexOf(letter)));
        }
        for (int axis = 0; axis < 3; axis++) {
            extent(frame, axis).forEach(header::putDouble);
        }
        for (int axis = 0; axis < 3 && frame.box().triclinic(); axis++) {
            header.putDouble(tiltOrOrigin(frame).get(axis));
        }
        header.putInt(frame.table().columns()).putInt(units.limit()).put(units);
        header.put((byte) (frame.has(DumpOption.TIME) ? 1 : 0));
        if (frame.has(DumpOption.TIME)) {
            header.putDouble(frame.moment().time());
        }
        return header.putInt(names.limit()).put(names);
    }

    private static String units(Frame frame) {
        return frame.has(DumpOption.UNITS) && frame.index() == 0
                ? frame.units().name().toLowerCase(Locale.ROOT)
                : "";
    }

    /** 0 for orthogonal, 1 for triclinic, 2 for general triclinic. */
    private static int boxForm(Frame frame) {
        return frame.orientation().isPresent() ? 2 : frame.box().triclinic() ? 1 : 0;
    }

    /** The bounds along an axis, or for a general box its edge. */
    private static List<Double> extent(Frame frame, int axis) {
        Box box = frame.box();
        Bounds bounds = Bounds.of(box);
        return frame.orientation()
                .map(orientation -> orientation.fromBox(box.edge(axis)))
                .map(edge -> List.of(edge.x(), edge.y(), edge.z()))
                .orElseGet(() -> List.of(bounds.lo().get(axis), bounds.hi().get(axis)));
    }

    private static Vec3 tiltOrOrigin(Frame frame) {
        return frame.orientation().isPresent() ? frame.box().lo() : frame.box().tilt();
    }
}
