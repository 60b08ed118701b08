package org.whirlmd.cli;

import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.whirlmd.distributed.comm.Communicator;
import org.whirlmd.distributed.comm.Floor;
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
        return World.join(processes.ranks(), () -> part.applyAsInt(seat));
    }
}
