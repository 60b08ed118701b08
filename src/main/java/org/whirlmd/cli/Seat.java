package org.whirlmd.cli;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.whirlmd.distributed.comm.Buffer;
import org.whirlmd.distributed.comm.Communicator;
import org.whirlmd.distributed.comm.Floor;
import org.whirlmd.distributed.comm.Reduction;
import org.whirlmd.execution.Execution;
import org.whirlmd.world.World;

/**
 * A process's place in its job.
 *
 * @param processes empty if there is only this one
 * @param defaults the settings that options start from
 * @param remarks lines for the head of the log
 */
record Seat(Optional<Communicator> processes, Execution defaults, List<String> remarks, Floor floor) {
    static final Seat ALONE = new Seat(Optional.empty(), Execution.defaults(), List.of(), () -> {});

    /** Does this process's part as a member of the {@link World}, and returns its exit code. */
    static int take(Communicator processes, Floor floor, ToIntFunction<Seat> part) {
        Cores cores = Cores.ofThisProcess();
        int threads = cores.agreeOnThreads(processes);
        Seat seat = new Seat(
                Optional.of(processes).filter(job -> job.size() > 1),
                Execution.defaults().withThreads(threads),
                cores.warning(threads, processes.localSize()).stream().toList(),
                floor);
        try (Buffer buffer = new Buffer()) {
            return World.join(new Messages(processes, buffer), () -> part.applyAsInt(seat));
        }
    }

    private record Messages(Communicator processes, Buffer buffer) implements World.Link {
        @Override
        public int rank() {
            return processes.rank();
        }

        @Override
        public int size() {
            return processes.size();
        }

        @Override
        public int localRank() {
            return processes.localRank();
        }

        @Override
        public byte[] broadcast(byte[] own) {
            buffer.reset(own.length).memory().copyFrom(MemorySegment.ofArray(own));
            processes.broadcast(buffer, 0);
            return rank() == 0
                    ? own
                    : buffer.memory().asSlice(0, buffer.length()).toArray(JAVA_BYTE);
        }

        @Override
        public long sum(long own) {
            return processes.allReduce(own, Reduction.SUM);
        }

        @Override
        public void minimize(long[] values) {
            processes.allReduce(values, values.length, Reduction.MIN);
        }
    }
}
