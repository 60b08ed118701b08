package org.whirlmd.io;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.WhirlException;
import org.whirlmd.world.World;

/**
 * The envelope of restart files: a signature, a version, and sections that each end with a checksum. An instance is one
 * pass of all processes over the first one's file.
 */
final class SectionFile {
    private static final String SIGNATURE = "WHIRL RESTART\r\n\0";
    private static final String LAMMPS_SIGNATURE = "LammpS RestartT\0";
    private static final int VERSION = 1;
    private static final String LAST = "end";
    private static final int MAX_NAME_BYTES = 4096;
    private static final long MAX_SHARE_BYTES = (long) Long.BYTES * (Integer.MAX_VALUE - 8);
    private static final int CHUNK_BYTES = 1 << 18;

    private final Ranks ranks;
    private final InputStream input;
    private final long fileBytes;
    private final Checksum checksum = new CRC32C();
    private long position, heldBytes;
    private byte[] piece = {};

    private SectionFile(Ranks ranks, InputStream input, long fileBytes) {
        this.ranks = ranks;
        this.input = input;
        this.fileBytes = fileBytes;
    }

    /** Replaces the file in one step, once the new one is on the disk. */
    static void write(Sections sections, Path file) {
        JointOutput.replace(sections.ranks, file, OutputFile.PLAIN, output -> {
            output.write(SIGNATURE);
            output.write(OutputFile.buffer(Integer.BYTES).putInt(VERSION));
            sections.byName.forEach((name, section) -> write(output, name, section));
            write(output, LAST, new Sections.Section(MemorySegment.NULL, 0, false));
            output.onFirst(OutputFile::force);
        });
    }

    private static void write(JointOutput output, String name, Sections.Section section) {
        byte[] letters = name.getBytes(UTF_8);
        if (letters.length > MAX_NAME_BYTES) {
            throw new WhirlException("The name of a restart section is longer than " + MAX_NAME_BYTES + " bytes");
        }
        Checksum checksum = new CRC32C();
        Consumer<byte[]> sink = bytes -> {
            output.write(bytes);
            checksum.update(bytes);
        };
        sink.accept(OutputFile.buffer(Integer.BYTES + letters.length + Long.BYTES)
                .putInt(letters.length)
                .put(letters)
                .putLong(section.bytes())
                .array());
        Pieces.gather(section.divided() ? output.ranks() : Ranks.ALONE, section.share(), sink);
        output.write(OutputFile.buffer(Integer.BYTES).putInt((int) checksum.getValue()));
    }

    /**
     * Returns what is made of the sections. Errors name the file.
     *
     * @param rowBytes by name, the size of the rows of a section that is dealt out evenly, or 0 for one that all get
     */
    static <T> T read(Path file, ToIntFunction<String> rowBytes, Function<Sections, T> user) {
        Ranks ranks = World.ranks();
        try (InputStream input = ranks.agree(() -> open(ranks, file))) {
            SectionFile reader = new SectionFile(ranks, input, World.sizeOf(file));
            try {
                reader.checkStart(file);
                Sections sections = new Sections(ranks);
                while (!sections.has(LAST)) {
                    reader.readSection(sections, rowBytes);
                }
                sections.byName.remove(LAST);
                return user.apply(sections);
            } catch (WhirlException e) {
                throw new WhirlException(file + ": " + e.getMessage(), e);
            }
        } catch (IOException e) {
            throw FileErrors.cannot("read", file, e);
        }
    }

    private static InputStream open(Ranks ranks, Path file) {
        try {
            return Pieces.open(ranks, file);
        } catch (IOException e) {
            throw FileErrors.cannot("read", file, e);
        }
    }

    private void checkStart(Path file) {
        String signature = new String(tell((int) Math.min(fileBytes, SIGNATURE.length())), ISO_8859_1);
        if (signature.equals(LAMMPS_SIGNATURE)) {
            throw new WhirlException(
                    "This is a binary restart file of LAMMPS, which only LAMMPS can read. Convert it with 'lmp -restart2data "
                            + file + " converted.data', then use read_data converted.data");
        }
        if (!signature.equals(SIGNATURE)) {
            throw new WhirlException("This is not a restart file of Whirl");
        }
        int version = number(Integer.BYTES).getInt();
        if (version != VERSION) {
            throw new WhirlException("The file has version " + version
                    + " of the restart format, but this Whirl reads version " + VERSION);
        }
    }

    /** The lengths are used before the checksum vouches for them. */
    private void readSection(Sections sections, ToIntFunction<String> rowBytes) {
        checksum.reset();
        String name = new String(tell((int) plausible(number(Integer.BYTES).getInt(), MAX_NAME_BYTES)), UTF_8);
        long bytes = plausible(number(Long.BYTES).getLong(), fileBytes);
        int row = rowBytes.applyAsInt(name);
        long own = row == 0 ? bytes : ownBytes(bytes, row);
        MemorySegment share = ranks.agree(() -> allocate(own));
        sections.put(name, new Sections.Section(share, bytes, row > 0));
        if (row > 0) {
            Pieces.scatter(ranks, share, this::next);
            position += bytes;
        }
        for (long done = 0; done < bytes && row == 0; done += CHUNK_BYTES) {
            byte[] chunk = tell((int) Math.min(CHUNK_BYTES, bytes - done));
            MemorySegment.copy(chunk, 0, share, JAVA_BYTE, done, chunk.length);
        }
        int computed = (int) checksum.getValue(), stored = number(Integer.BYTES).getInt();
        if (ranks.any(ranks.rank() == 0 && computed != stored)) {
            throw new WhirlException("The file is damaged: the checksum of its section '" + name + "' is wrong");
        }
    }

    /** The last process also gets any part of a row. */
    private long ownBytes(long bytes, int row) {
        long end = ranks.rank() + 1 == ranks.size() ? bytes : row * ranks.evenStart(bytes / row, ranks.rank() + 1);
        return end - row * ranks.evenStart(bytes / row, ranks.rank());
    }

    private MemorySegment allocate(long bytes) {
        if (bytes > fileBytes - position) {
            throw endsEarly();
        }
        // The sections are held until their contents have been copied out of them.
        heldBytes += bytes;
        long available = Runtime.getRuntime().maxMemory();
        if (bytes > MAX_SHARE_BYTES || 2 * heldBytes > available) {
            throw new WhirlException("Reading it needs at least " + ((2 * heldBytes) >> 20)
                    + " MiB of memory, but Java may use only " + (available >> 20) + " MiB (its option -Xmx)");
        }
        return Pieces.allocate(bytes);
    }

    private ByteBuffer number(int bytes) {
        return ByteBuffer.wrap(tell(bytes)).order(LITTLE_ENDIAN);
    }

    /** The next bytes, on all processes. */
    private byte[] tell(int count) {
        position += count;
        return ranks.link().broadcast(ranks.agree(() -> next(ranks.rank() == 0 ? count : 0)), 0);
    }

    /** They last until the next call. */
    private byte[] next(int count) {
        piece = piece.length == count ? piece : new byte[count];
        try {
            if (input.readNBytes(piece, 0, count) < count) {
                throw endsEarly();
            }
        } catch (IOException e) {
            throw FileErrors.cannot("read", "it", e);
        }
        checksum.update(piece);
        return piece;
    }

    private static WhirlException endsEarly() {
        return new WhirlException("The file is damaged: it ends too early");
    }

    private static long plausible(long length, long limit) {
        if (length < 0 || length > limit) {
            throw new WhirlException("The file is damaged: a section claims to be longer than it can be");
        }
        return length;
    }
}
