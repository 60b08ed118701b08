package org.whirlmd.device;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.whirlmd.neighbor.Deformation;

/** Keeps the host's frame and the device's alike. Either side may change its own. */
final class FrameMirrorMixed {
    final double[] frame;
    private final BuffersMixed buffers;
    /** The device's frame, as far as the host knows. */
    private final double[] known;

    FrameMirrorMixed(double[] frame, BuffersMixed buffers) {
        this.frame = frame;
        this.buffers = buffers;
        known = frame.clone();
    }

    boolean hostIsAhead() {
        return !Arrays.equals(frame, known);
    }

    /** Puts the host's frame among the buffers that go up with the atoms. */
    void stage() {
        System.arraycopy(frame, 0, buffers.frame, 0, frame.length);
        System.arraycopy(frame, 0, known, 0, frame.length);
    }

    void post() {
        MemorySegment.copy(frame, 0, buffers.mailbox.getSegment(), JAVA_DOUBLE, 0, frame.length);
    }

    void receive() {
        MemorySegment.copy(buffers.mailbox.getSegment(), JAVA_DOUBLE, 0, frame, 0, frame.length);
        System.arraycopy(frame, 0, known, 0, frame.length);
    }

    /** Does on the host what a rebuild does to the device's frame. */
    void listed() {
        Deformation.listed(frame);
        Deformation.listed(known);
    }
}
