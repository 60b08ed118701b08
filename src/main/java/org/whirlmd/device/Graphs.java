package org.whirlmd.device;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.WhirlException;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.TornadoExecutionResult;
import uk.ac.manchester.tornado.api.WorkerGrid1D;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.enums.TornadoVMBackendType;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.exceptions.TornadoInternalError;
import uk.ac.manchester.tornado.api.exceptions.TornadoOutOfMemoryException;

/** Task graphs that share buffers on one device. A task's name, kernel, arguments and launch shape are given together. */
final class Graphs implements AutoCloseable {
    /** Until the JIT compiler has seen TornadoVM's code for a launch, one takes several times as long. */
    private static final long WARM_UP_NANOS = 80_000_000;

    private static final int VIEW_USES = 64;

    /**
     * While one thread records a CUDA graph, the driver refuses much of what other threads ask. So the simulations of a
     * process compile and close alone, and share the device otherwise.
     */
    private static final ReadWriteLock DRIVER = new ReentrantReadWriteLock();

    /** One of the graphs. */
    final class Graph {
        /** The graph's place in the plan, which leaves out graphs with no tasks. */
        private int index = -1;

        private final TaskGraph tasks;
        private final boolean replayed;
        private int count;
        private long idleNanos = Long.MAX_VALUE;

        private Graph(String name, boolean replayed) {
            this.replayed = replayed;
            tasks = new TaskGraph(name);
        }

        /** How long the graph takes when its tasks have nothing to do. */
        long idleNanos() {
            return idleNanos;
        }

        /** The error for a launch that did nothing. OpenCL and PTX report neither a lack of registers nor one of memory. */
        WhirlException idle() {
            return new WhirlException(
                    "The device did not run its kernels: try a smaller block size, or free its memory. "
                            + alone(() -> DeviceMemory.shortage(device, bytes)));
        }

        TornadoDevice device() {
            return device;
        }

        /** For declaring transfers and library tasks. */
        TaskGraph tasks() {
            return tasks;
        }

        /**
         * Adds a task of at least this many threads. {@code kernel} gets the task's name, and for its {@code @Parallel} loop the
         * number of threads in units of {@link Control#BLOCK}.
         */
        void add(String name, int threads, int block, BiFunction<String, Integer, TaskPackage> kernel) {
            if (index < 0) {
                index = graphs.size();
                graphs.add(this);
            }
            int blocks = Math.ceilDiv(threads, block);
            WorkerGrid1D launch = new WorkerGrid1D(blocks * block);
            launch.setLocalWork(block, 1, 1);
            String unique = name + count++;
            launches.addWorkerGrid(tasks.getTaskGraphName() + "." + unique, launch);
            guarded(() -> tasks.addTask(kernel.apply(unique, Math.ceilDiv(blocks * block, Control.BLOCK))));
        }

        /** Allocates these buffers and keeps them for other graphs. TornadoVM allocates only what a task uses. */
        void own(Object... buffers) {
            for (Object buffer : buffers) {
                bytes += DeviceMemory.sizeOf(buffer);
                add("own", 1, 1, (name, _) -> Claims.of(name, buffer));
            }
            tasks.persistOnDevice(buffers);
        }

        /** Runs the graph and waits for it. The first call compiles it. */
        TornadoExecutionResult execute() {
            return holding(DRIVER.readLock(), () -> guarded(() -> viewOf(index).execute()));
        }
    }

    private final TornadoDevice device;
    private long bytes;
    private final List<Graph> graphs = new ArrayList<>();
    private final GridScheduler launches = new GridScheduler();
    private @Nullable TornadoExecutionPlan plan;
    private @Nullable PinnedMemory pinned;
    private @Nullable TornadoExecutionPlan view;
    private int viewed, usesLeft;

    Graphs(TornadoDevice device) {
        this.device = device;
    }

    /**
     * @param replayed whether to record the graph as a CUDA graph, where the driver has them; then it may transfer only
     *     TornadoVM's own arrays, which stay in place
     */
    Graph add(String name, boolean replayed) {
        return new Graph(name, replayed);
    }

    /**
     * Runs every graph while its tasks have nothing to do: once to compile it, then to warm up and time its launch.
     *
     * @param transferred buffers of recorded graphs, to be pinned where that is possible; the first graph must not be recorded
     */
    void warmUp(List<MemorySegment> transferred) {
        compile(graphs.subList(0, 1));
        if (records() && PinnedMemory.isAllowed()) {
            pinned = new PinnedMemory(transferred);
        }
        // All are recorded first: once its pool of events is full, the PTX back end waits for one even while recording.
        compile(graphs.subList(1, graphs.size()));
        for (Graph graph : graphs) {
            long end = System.nanoTime() + WARM_UP_NANOS;
            while (graph.replayed && System.nanoTime() - end < 0) {
                long start = System.nanoTime();
                graph.execute();
                graph.idleNanos = Math.min(graph.idleNanos, System.nanoTime() - start);
            }
        }
    }

    @Override
    public void close() {
        if (plan != null) {
            DRIVER.writeLock().lock();
            try (PinnedMemory _ = pinned) {
                plan.withAllGraphs().close();
            } catch (TornadoExecutionPlanException failure) {
                throw new WhirlException("TornadoVM could not release the device: " + failure.getMessage(), failure);
            } finally {
                DRIVER.writeLock().unlock();
            }
            plan = null;
            view = null;
        }
    }

    /** Nobody gets a plan that fails here, so what it has allocated is freed. */
    private void compile(List<Graph> some) {
        try {
            some.forEach(Graph::execute);
        } catch (WhirlException failure) {
            try (Graphs _ = this) {
                throw failure;
            }
        }
    }

    private boolean records() {
        return Arrays.asList(TornadoVMBackendType.CUDA, TornadoVMBackendType.PTX)
                .contains(device.getTornadoVMBackend());
    }

    /** Selecting a graph costs a third of a launch, so the view is used again. Not for ever, since it keeps every result. */
    private TornadoExecutionPlan viewOf(int index) {
        if (view == null || viewed != index || usesLeft == 0) {
            view = plan().withGraph(index);
            viewed = index;
            usesLeft = VIEW_USES;
        }
        usesLeft--;
        return view;
    }

    private TornadoExecutionPlan plan() {
        if (plan == null) {
            plan = new TornadoExecutionPlan(
                    graphs.stream().map(graph -> graph.tasks.snapshot()).toArray(ImmutableTaskGraph[]::new));
            plan.withDevice(device).withGridScheduler(launches);
            for (Graph graph : graphs) {
                if (graph.replayed && records()) {
                    plan.withGraph(graph.index).withCUDAGraph();
                }
            }
        }
        return plan;
    }

    /** Copies buffers to the host, after the graph that gave a result. */
    static void download(TornadoExecutionResult last, Object... buffers) {
        holding(DRIVER.readLock(), () -> last.transferToHost(buffers));
    }

    /** Runs a call while no other thread uses a device. TornadoVM's queries of a device share one buffer. */
    static <T> T alone(Supplier<T> call) {
        return holding(DRIVER.writeLock(), call);
    }

    private static <T> T holding(Lock lock, Supplier<T> call) {
        lock.lock();
        try {
            return call.get();
        } finally {
            lock.unlock();
        }
    }

    private <T> T guarded(Supplier<T> call) {
        try {
            return call.get();
        } catch (TornadoOutOfMemoryException failure) {
            throw new WhirlException("Out of device memory. " + DeviceMemory.shortage(device, bytes), failure);
        } catch (RuntimeException | InternalError | AssertionError | TornadoInternalError failure) {
            throw TornadoProvider.failed("run a kernel on " + TornadoProvider.nameOf(device), failure);
        }
    }
}
