package org.whirlmd.io;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import org.whirlmd.model.Box;
import org.whirlmd.model.Require;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** CHARMM's DCD format: Fortran records, each between two copies of its length, with single-precision positions. */
final class DcdFormat implements DumpFormat {
    private static final int CONTROL_WORDS = 20;
    private static final int CHARMM_VERSION = 24;
    private static final int FRAME_COUNT_OFFSET = 8;
    private static final int LAST_STEP_OFFSET = 20;
    private static final int TITLE_LINE = 80;

    private final int interval;
    private int atoms;

    DcdFormat(int interval) {
        this.interval = interval;
    }

    @Override
    public boolean takes(DumpOption option) {
        return option == DumpOption.UNWRAP;
    }

    @Override
    public List<DumpColumn> columns(Set<DumpOption> options) {
        if (options.contains(DumpOption.APPEND)) {
            throw new WhirlException("A dcd dump cannot append to a file");
        }
        return DumpColumn.list(options.contains(DumpOption.UNWRAP) ? "xu yu zu" : "x y z");
    }

    @Override
    public void write(Frame frame, JointOutput file) {
        Table table = frame.table();
        int step = Require.between(frame.moment().step(), 0, Integer.MAX_VALUE, "The step of a dcd frame");
        if (frame.index() == 0) {
            atoms = Require.between(
                    table.total(), 0, Integer.MAX_VALUE / Float.BYTES, "The number of atoms in a dcd file");
            writeHeader(file, step, frame.moment().timestep());
        } else if (table.total() != atoms) {
            throw new WhirlException("A dcd file needs the same atoms in every frame, but at step " + step
                    + " there are " + table.total() + " instead of " + atoms);
        }
        writeRecord(file, cell(frame.box()));
        ByteBuffer length = OutputFile.buffer(Integer.BYTES).putInt(Float.BYTES * atoms);
        for (int axis = 0; axis < 3; axis++) {
            int column = axis;
            file.write(length);
            file.writeShares(table.blockCount(), index -> floats(table.block(index), column));
            file.write(length);
        }
        file.onFirst(own -> {
            own.overwrite(FRAME_COUNT_OFFSET, frame.index() + 1);
            own.overwrite(LAST_STEP_OFFSET, step);
        });
    }

    private void writeHeader(JointOutput file, int step, double timestep) {
        int[] control = new int[CONTROL_WORDS];
        control[1] = step;
        control[2] = interval;
        control[9] = Float.floatToIntBits((float) timestep);
        control[10] = 1; // Frames have a cell.
        control[19] = CHARMM_VERSION;
        ByteBuffer header = OutputFile.buffer(Integer.BYTES * (1 + CONTROL_WORDS))
                .put(OutputFile.buffer("CORD").flip());
        for (int word : control) {
            header.putInt(word);
        }
        writeRecord(file, header);
        // Some readers expect exactly two lines.
        String title = ("%-" + 2 * TITLE_LINE + "s").formatted("REMARKS Written by Whirl");
        writeRecord(
                file,
                OutputFile.buffer(Integer.BYTES + title.length())
                        .putInt(2)
                        .put(OutputFile.buffer(title).flip()));
        writeRecord(file, OutputFile.buffer(Integer.BYTES).putInt(atoms));
    }

    /** The lengths of the edges and the cosines between them, as a, gamma, b, beta, alpha, c. */
    private static ByteBuffer cell(Box box) {
        Vec3 a = box.edge(0);
        Vec3 b = box.edge(1);
        Vec3 c = box.edge(2);
        return OutputFile.buffer(6 * Double.BYTES)
                .putDouble(a.norm())
                .putDouble(cosine(a, b))
                .putDouble(b.norm())
                .putDouble(cosine(a, c))
                .putDouble(cosine(b, c))
                .putDouble(c.norm());
    }

    private static double cosine(Vec3 first, Vec3 second) {
        return first.dot(second) / first.norm() / second.norm();
    }

    private static ByteBuffer floats(double[] block, int column) {
        ByteBuffer bytes = OutputFile.buffer(Float.BYTES * block.length / 3);
        for (int at = column; at < block.length; at += 3) {
            bytes.putFloat((float) block[at]);
        }
        return bytes;
    }

    private static void writeRecord(JointOutput file, ByteBuffer contents) {
        ByteBuffer length = OutputFile.buffer(Integer.BYTES).putInt(contents.position());
        List.of(length, contents, length).forEach(file::write);
    }
}
