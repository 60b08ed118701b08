package org.whirlmd.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.whirlmd.distributed.comm.Blocks;
import org.whirlmd.distributed.comm.Buffer;
import org.whirlmd.distributed.comm.Communicator;
import org.whirlmd.distributed.comm.Reduction;

/**
 * The cores that a process may use. A launcher may leave it all of the host's, or bind it to a socket or to one core.
 *
 * @param available Java's count, which heeds both the binding and a container's quota
 * @param allowed a bit for each core that the process is bound to; none if the system does not tell
 * @param ofLauncher the same for the program that started it
 */
record Cores(String host, int available, BigInteger allowed, BigInteger ofLauncher) {
    private static final Pattern MASK = Pattern.compile("Cpus_allowed:\\s*([\\da-f,]+)");

    static Cores ofThisProcess() {
        return new Cores(
                kernelText("sys/kernel/hostname"),
                Runtime.getRuntime().availableProcessors(),
                mask("self"),
                ProcessHandle.current()
                        .parent()
                        .map(parent -> mask(Long.toString(parent.pid())))
                        .orElse(BigInteger.ZERO));
    }

    /** The least share that any process has. Rules such as the choice of back end count threads, so all need as many. */
    int agreeOnThreads(Communicator processes) {
        long binding = UUID.nameUUIDFromBytes((host + allowed).getBytes(UTF_8)).getLeastSignificantBits();
        try (Buffer own = new Buffer().putLong(binding);
                Buffer all = new Buffer()) {
            processes.allGather(own, all, processes.measure(Long.BYTES, new Blocks(processes.size())));
            long boundAlike = IntStream.range(0, processes.size())
                    .filter(rank -> all.getLong((long) rank * Long.BYTES) == binding)
                    .count();
            long share = share((int) boundAlike, processes.localSize());
            return (int) processes.allReduce(share, Reduction.MIN);
        }
    }

    /** Bound cores are shared with the processes that have the same, and a quota with all on the host. */
    int share(int boundAlike, int onHost) {
        int bound = allowed.bitCount();
        int ofAll = available / onHost;
        int ofBound = bound / Math.min(boundAlike, onHost);
        return Math.max(1, bound == 0 ? ofAll : available < bound ? Math.min(ofAll, ofBound) : ofBound);
    }

    /** Open MPI binds each of two processes to one core, however many there are. */
    Optional<String> warning(int threads, int onHost) {
        int offered = ofLauncher.bitCount();
        return allowed.bitCount() < offered && 2 * threads * onHost <= offered
                ? Optional.of("WARNING: The launcher has bound the processes to " + threads * onHost
                        + " of this host's " + offered + " cores. With mpiexec --bind-to none they use all")
                : Optional.empty();
    }

    private static BigInteger mask(String process) {
        return MASK.matcher(kernelText(process + "/status"))
                .results()
                .map(found -> new BigInteger(found.group(1).replace(",", ""), 16))
                .findFirst()
                .orElse(BigInteger.ZERO);
    }

    private static String kernelText(String name) {
        try {
            return Files.readString(Path.of("/proc", name));
        } catch (IOException notLinux) {
            return "";
        }
    }
}
