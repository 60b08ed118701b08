package org.whirlmd;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;

/** What this process holds, sampled ten times over a long job. */
final class Footprint {
    private static final int SAMPLES = 10;

    private record Gauge(String name, long slack, LongSupplier reading, List<Long> samples) {
        Gauge(String name, long slack, LongSupplier reading) {
            this(name, slack, reading, new ArrayList<>());
        }
    }

    /** A CPU device's buffers and the drivers' own memory come from malloc. So does the JIT compiler's, which comes and goes. */
    private final List<Gauge> gauges = List.of(
            new Gauge("heap KiB", 1024, () -> heapBytes() >> 10),
            new Gauge("malloc KiB", 16 << 10, () -> mallocBytes() >> 10),
            new Gauge("GPU MiB", 4, Footprint::gpuMebibytes),
            new Gauge("threads", 4, Thread::activeCount),
            new Gauge("files", 2, () -> Objects.requireNonNull(new File("/proc/self/fd").list()).length));

    static void assertFlat(String job, int rounds, IntConsumer round) {
        Footprint footprint = new Footprint();
        for (int done = 0; done < rounds; done++) {
            round.accept(done);
            if ((done + 1) % (rounds / SAMPLES) == 0) {
                footprint.sample();
            }
        }
        footprint.assertFlat(job);
    }

    void sample() {
        gauges.forEach(gauge -> gauge.samples().add(gauge.reading().getAsLong()));
    }

    /** The least of the last three samples against the greatest of three after the warm-up. */
    void assertFlat(String job) {
        gauges.forEach(gauge -> IO.println(job + ", " + gauge.name() + ": " + gauge.samples()));
        gauges.forEach(gauge -> {
            List<Long> samples = gauge.samples();
            assertThat(samples).hasSizeGreaterThanOrEqualTo(SAMPLES);
            long early = samples.subList(1, 4).stream().reduce(Math::max).orElseThrow();
            long late = samples.reversed().stream().limit(3).reduce(Math::min).orElseThrow();
            assertThat(late - early).as("growth in %s", gauge.name()).isLessThanOrEqualTo(gauge.slack());
        });
    }

    private static long heapBytes() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    /** The bytes in use in glibc's arenas, and those that it has mapped apart. */
    @SuppressWarnings("restricted")
    private static long mallocBytes() {
        Linker linker = Linker.nativeLinker();
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment info = (MemorySegment) linker.downcallHandle(
                            linker.defaultLookup().findOrThrow("mallinfo2"),
                            FunctionDescriptor.of(
                                    MemoryLayout.structLayout(MemoryLayout.sequenceLayout(10, JAVA_LONG))))
                    .invoke(arena);
            return info.getAtIndex(JAVA_LONG, 7) + info.getAtIndex(JAVA_LONG, 4);
        } catch (Throwable failure) {
            throw new LinkageError("mallinfo2 needs glibc 2.33", failure);
        }
    }

    /** Of all processes; 0 without an NVIDIA driver. */
    private static long gpuMebibytes() {
        try (BufferedReader answer = new ProcessBuilder(
                        "nvidia-smi", "--query-gpu=memory.used", "--format=csv,noheader,nounits")
                .start()
                .inputReader()) {
            return answer.lines()
                    .map(String::strip)
                    .filter(line -> line.matches("\\d+"))
                    .mapToLong(Long::parseLong)
                    .sum();
        } catch (IOException noDriver) {
            return 0;
        }
    }
}
