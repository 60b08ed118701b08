package org.whirlmd.distributed.comm;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/**
 * A message in native memory. Storage grows by half again when it is too small, and never shrinks. Lengths and offsets
 * are in bytes. The {@code put} methods append; the {@code get} methods read anywhere within the length.
 */
public final class Buffer implements AutoCloseable {
    private static final int CACHE_LINE = 64;

    private Arena arena = Arena.ofShared();
    private MemorySegment memory = arena.allocate(CACHE_LINE, CACHE_LINE);
    private long length;
    private int transfers;

    public long length() {
        return length;
    }

    public long capacity() {
        return memory.byteSize();
    }

    /** The whole storage, for packing from several threads or from a device. It is valid until the buffer grows. */
    public MemorySegment memory() {
        return memory;
    }

    /** Sets the length, and keeps the contents. */
    public Buffer resize(long bytes) {
        return setLength(bytes, length);
    }

    /** Sets the length. The contents are undefined afterwards, which saves a copy. */
    public Buffer reset(long bytes) {
        requireIdle();
        return setLength(bytes, 0);
    }

    public Buffer clear() {
        return reset(0);
    }

    public Buffer putInt(int value) {
        long at = extend(Integer.BYTES);
        memory.set(JAVA_INT_UNALIGNED, at, value);
        return this;
    }

    public Buffer putLong(long value) {
        long at = extend(Long.BYTES);
        memory.set(JAVA_LONG_UNALIGNED, at, value);
        return this;
    }

    public Buffer putDouble(double value) {
        return putLong(Double.doubleToRawLongBits(value));
    }

    public Buffer putDoubles(double[] values, int from, int count) {
        long at = extend((long) count * Double.BYTES);
        MemorySegment.copy(values, from, memory, JAVA_DOUBLE_UNALIGNED, at, count);
        return this;
    }

    public Buffer putLongs(long[] values, int from, int count) {
        long at = extend((long) count * Long.BYTES);
        MemorySegment.copy(values, from, memory, JAVA_LONG_UNALIGNED, at, count);
        return this;
    }

    public Buffer putText(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        long at = extend(bytes.length);
        MemorySegment.copy(bytes, 0, memory, JAVA_BYTE, at, bytes.length);
        return this;
    }

    public int getInt(long offset) {
        return memory.get(JAVA_INT_UNALIGNED, within(offset, Integer.BYTES));
    }

    public long getLong(long offset) {
        return memory.get(JAVA_LONG_UNALIGNED, within(offset, Long.BYTES));
    }

    public double getDouble(long offset) {
        return Double.longBitsToDouble(getLong(offset));
    }

    public void getDoubles(long offset, double[] into, int from, int count) {
        MemorySegment.copy(
                memory, JAVA_DOUBLE_UNALIGNED, within(offset, (long) count * Double.BYTES), into, from, count);
    }

    public void getLongs(long offset, long[] into, int from, int count) {
        MemorySegment.copy(memory, JAVA_LONG_UNALIGNED, within(offset, (long) count * Long.BYTES), into, from, count);
    }

    /** The whole contents, as UTF-8. */
    public String text() {
        return new String(memory.asSlice(0, length).toArray(JAVA_BYTE), StandardCharsets.UTF_8);
    }

    /**
     * Frees the storage. Closing twice is harmless. If an error has cut a transfer short, the storage is left alone, since
     * MPI may still write to it.
     */
    @Override
    public void close() {
        if (transfers == 0 && arena.scope().isAlive()) {
            arena.close();
        }
    }

    void copyTo(long offset, Buffer target, long targetOffset, long bytes) {
        MemorySegment.copy(memory, within(offset, bytes), target.memory, target.within(targetOffset, bytes), bytes);
    }

    /** The address of a byte, for native code, which would not notice freed storage. */
    long address(long offset) {
        if (!memory.scope().isAlive()) {
            throw new IllegalStateException("The buffer is closed");
        }
        return memory.address() + offset;
    }

    long within(long offset, long bytes) {
        return Objects.checkFromIndexSize(offset, bytes, length);
    }

    void pin() {
        transfers++;
    }

    void unpin() {
        transfers--;
    }

    private long extend(long bytes) {
        long end = length;
        resize(end + bytes);
        return end;
    }

    private Buffer setLength(long bytes, long kept) {
        if (bytes < 0) {
            throw new IllegalArgumentException("A buffer cannot hold " + bytes + " bytes");
        }
        if (bytes > capacity()) {
            grow(Math.max(bytes, capacity() + capacity() / 2), kept);
        }
        length = bytes;
        return this;
    }

    private void grow(long bytes, long kept) {
        requireIdle();
        Arena next = Arena.ofShared();
        MemorySegment larger = next.allocate(bytes, CACHE_LINE);
        MemorySegment.copy(memory, 0, larger, 0, kept);
        arena.close();
        arena = next;
        memory = larger;
    }

    private void requireIdle() {
        if (transfers > 0) {
            throw new IllegalStateException("The buffer is part of a transfer that has not been awaited");
        }
    }
}
