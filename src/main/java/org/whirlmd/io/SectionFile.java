package org.whirlmd.io;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.Checksum;
import org.whirlmd.model.WhirlException;
import org.whirlmd.world.World;

/** The envelope of restart files: a signature, a version, and sections that each end with a checksum. */
final class SectionFile {
    private static final String SIGNATURE = "WHIRL RESTART\r\n\0";
    private static final String LAMMPS_SIGNATURE = "LammpS RestartT\0";
    private static final int VERSION = 1;
    private static final String LAST = "end";
    private static final int MAX_NAME_BYTES = 4096;
    private static final long MAX_SECTION_BYTES = (long) Long.BYTES * (Integer.MAX_VALUE - 8);
    private static final int CHUNK_BYTES = 1 << 18;

    private SectionFile() {}

    /** Replaces the file in one step, once the new one is on the disk. */
    static void write(Sections sections, Path file) {
        OutputFile.replace(file, OutputFile.PLAIN, output -> {
            output.write(SIGNATURE);
            output.write(OutputFile.buffer(Integer.BYTES).putInt(VERSION));
            sections.byName.forEach((name, contents) -> write(output, name, contents));
            write(output, LAST, MemorySegment.NULL);
            output.force();
        });
    }

    private static void write(OutputFile output, String name, MemorySegment contents) {
        byte[] letters = name.getBytes(UTF_8);
        if (letters.length > MAX_NAME_BYTES) {
            throw new WhirlException("The name of a restart section is longer than " + MAX_NAME_BYTES + " bytes");
        }
        Checksum checksum = new CRC32C();
        ByteBuffer chunk = OutputFile.buffer(Integer.BYTES + letters.length + Long.BYTES);
        write(output, chunk.putInt(letters.length).put(letters).putLong(contents.byteSize()), checksum);
        chunk = OutputFile.buffer((int) Math.min(CHUNK_BYTES, contents.byteSize()));
        for (long done = 0; done < contents.byteSize(); done += CHUNK_BYTES) {
            int size = (int) Math.min(CHUNK_BYTES, contents.byteSize() - done);
            MemorySegment.copy(contents, done, MemorySegment.ofBuffer(chunk.clear()), 0, size);
            write(output, chunk.position(size), checksum);
        }
        output.write(OutputFile.buffer(Integer.BYTES).putInt((int) checksum.getValue()));
    }

    private static void write(OutputFile output, ByteBuffer filled, Checksum checksum) {
        output.write(filled);
        checksum.update(filled.flip());
    }

    static Sections read(Path file) throws IOException {
        Checksum checksum = new CRC32C();
        try (DataInputStream input = new DataInputStream(new CheckedInputStream(World.read(file), checksum))) {
            checkStart(input, file);
            long limit = Math.min(World.sizeOf(file), MAX_SECTION_BYTES);
            Sections sections = new Sections();
            while (!sections.has(LAST)) {
                checksum.reset();
                String name = read(input, sections, limit);
                if ((int) checksum.getValue() != Integer.reverseBytes(input.readInt())) {
                    throw new WhirlException(
                            "The file is damaged: the checksum of its section '" + name + "' is wrong");
                }
            }
            sections.byName.remove(LAST);
            return sections;
        } catch (EOFException e) {
            throw new WhirlException("The file is damaged: it ends too early", e);
        }
    }

    private static void checkStart(DataInputStream input, Path file) throws IOException {
        String signature = new String(input.readNBytes(SIGNATURE.length()), ISO_8859_1);
        if (signature.equals(LAMMPS_SIGNATURE)) {
            throw new WhirlException(
                    "This is a binary restart file of LAMMPS, which only LAMMPS can read. Convert it with 'lmp -restart2data "
                            + file + " converted.data', then use read_data converted.data");
        }
        if (!signature.equals(SIGNATURE)) {
            throw new WhirlException("This is not a restart file of Whirl");
        }
        int version = Integer.reverseBytes(input.readInt());
        if (version != VERSION) {
            throw new WhirlException("The file has version " + version
                    + " of the restart format, but this Whirl reads version " + VERSION);
        }
    }

    /** Returns the section's name. Its lengths are not yet vouched for by the checksum. */
    private static String read(DataInputStream input, Sections sections, long limit) throws IOException {
        int letters = (int) plausible(Integer.reverseBytes(input.readInt()), MAX_NAME_BYTES);
        String name = new String(input.readNBytes(letters), UTF_8);
        long bytes = plausible(Long.reverseBytes(input.readLong()), limit);
        MemorySegment contents = sections.allocate(name, bytes);
        byte[] chunk = new byte[(int) Math.min(CHUNK_BYTES, bytes)];
        for (long done = 0; done < bytes; done += CHUNK_BYTES) {
            int size = (int) Math.min(CHUNK_BYTES, bytes - done);
            input.readFully(chunk, 0, size);
            MemorySegment.copy(chunk, 0, contents, JAVA_BYTE, done, size);
        }
        return name;
    }

    private static long plausible(long length, long limit) {
        if (length < 0 || length > limit) {
            throw new WhirlException("The file is damaged: a section claims to be longer than it can be");
        }
        return length;
    }
}
