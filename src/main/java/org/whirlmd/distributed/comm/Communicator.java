package org.whirlmd.distributed.comm;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.whirlmd.model.Ranks;

/**
 * The processes of a job, as one of them sees them. {@link Job#run} provides it.
 *
 * <p>Every process must call the same collectives in the same order, with the same root, lengths and {@link Blocks}. A
 * buffer that receives gets its length from the call. One thread at a time may use a communicator and its exchanges.
 * Once buffers have reached their sizes, no call allocates.
 */
public final class Communicator implements AutoCloseable {
    /** Tags are below this. MPI guarantees 32,768, and a few are needed here. */
    public static final int TAGS = 32_000;

    private final Transport transport;
    private final Settings settings;
    private final Workspace work;
    private final Meter meter = new Meter();
    private final Reducer reducer;
    private final Tuner<Rooted> broadcasts;
    private final Tuner<Rooted> scatters;
    private final Tuner<Rooted> gathers;
    private final Tuner<AllGather> allGathers;
    private final Tuner<AllToAll> allToAlls;
    private final Tuner<Barrier> barriers;

    // For telling each other lengths.
    private final Buffer told = new Buffer();
    private final Buffer heard = new Buffer();
    private final Routes oneLongEach;
    private final long[] extremes = new long[3];
    private final ArrayLink link = new ArrayLink(this);
    private final Ranks ranks = new Ranks(link);

    Communicator(Transport transport, Settings settings, LongSupplier clock) {
        this.transport = transport;
        this.settings = settings;
        int largest = settings.largestMessage;
        work = new Workspace(transport, largest);
        reducer = new Reducer(
                new Exchange(transport, Workspace.TAG, largest, meter::reduced), transport.rank(), transport.size());
        oneLongEach = new Routes(transport.size()).setEach(Long.BYTES);
        Candidates offer = new Candidates(work, settings, transport.collectives());
        Tuner.Jury jury = new Tuner.Jury(new Dissemination(work), reducer, clock);
        broadcasts = new Tuner<>("broadcast", jury, largest, kind -> offer.rooted(settings.broadcast, true, kind));
        scatters = new Tuner<>("scatter", jury, largest, kind -> offer.rooted(settings.scatter, false, kind));
        gathers = new Tuner<>("gather", jury, largest, kind -> offer.rooted(settings.gather, false, kind));
        allGathers = new Tuner<>("all-gather", jury, largest, offer::allGather);
        allToAlls = new Tuner<>("all-to-all", jury, largest, offer::allToAll);
        barriers = new Tuner<>("barrier", jury, largest, offer::barrier);
    }

    /** All processes take the variables of the first, since launchers do not pass the environment to every host. */
    static Communicator over(Transport transport, Map<String, String> variables, Consumer<String> warnings) {
        Map<String, String> agreed = new TreeMap<>();
        try (Workspace work = new Workspace(transport, Settings.LARGEST_MESSAGE);
                Buffer length = new Buffer();
                Buffer text = new Buffer()) {
            variables.forEach((name, value) -> {
                if (name.startsWith(Settings.PREFIX)) {
                    text.putText(name + '\0' + value + '\0');
                }
            });
            Rooted tree = new TreeCollectives(work, Tree.BINOMIAL, Settings.LARGEST_MESSAGE);
            tree.broadcast(length.putLong(text.length()), 0);
            tree.broadcast(text.resize(length.getLong(0)), 0);
            String[] words = text.text().split("\0", -1);
            for (int i = 0; i + 1 < words.length; i += 2) {
                agreed.put(words[i], words[i + 1]);
            }
        }
        Settings settings = new Settings(agreed, transport.size());
        if (transport.rank() == 0) {
            settings.warning().ifPresent(warnings);
        }
        return new Communicator(transport, settings, System::nanoTime);
    }

    /** The same processes and tags under other {@code WHIRL_COLL_*} variables, with a fresh tuner. This is a collective. */
    public Communicator withSettings(Map<String, String> variables, Consumer<String> warnings) {
        return over(transport, variables, warnings);
    }

    /** These processes as the model sees them. */
    public Ranks ranks() {
        return ranks;
    }

    public int rank() {
        return transport.rank();
    }

    public int size() {
        return transport.size();
    }

    /** The rank among the processes on this host, for choosing a GPU. */
    public int localRank() {
        return transport.localRank();
    }

    /** The number of processes on this host. */
    public int localSize() {
        return transport.localSize();
    }

    /** Makes an exchange for point-to-point messages. They meet only those with the same tag. */
    public Exchange exchange(int tag) {
        return new Exchange(transport, Objects.checkIndex(tag, TAGS), settings.largestMessage, meter::sent);
    }

    public Meter meter() {
        return meter;
    }

    public void barrier() {
        var contest = barriers.contest(1, true, true);
        contest.begin().barrier();
        contest.end();
    }

    /** The result has the same bits on every process, and in every run with as many processes. */
    public double allReduce(double value, Reduction how) {
        return reducer.allReduce(value, how);
    }

    public long allReduce(long value, Reduction how) {
        return reducer.allReduce(value, how);
    }

    /** Reduces the first elements of an array in place, each to the same bits as on its own. */
    public void allReduce(double[] values, int count, Reduction how) {
        beginAllReduce(values, count, how);
        finishAllReduce(values);
    }

    /** Begins the same in the background. No other collective may come before {@link #finishAllReduce}. */
    public void beginAllReduce(double[] values, int count, Reduction how) {
        reducer.begin(values, count, how);
    }

    /** Whether the reduction that was begun is complete. It only goes on while this is asked, or it is awaited. */
    public boolean isReduced() {
        return reducer.isDone();
    }

    /** Waits for the reduction that was begun, and writes its results. */
    public void finishAllReduce(double[] values) {
        reducer.finish(values);
    }

    public void allReduce(long[] values, int count, Reduction how) {
        reducer.allReduce(values, count, how);
    }

    /** The sum of the values of all lower ranks. */
    public long sumBefore(long value) {
        return reducer.sumBefore(value);
    }

    /** Gives every process the root's buffer, whose length only the root need know. */
    public void broadcast(Buffer data, int root) {
        broadcast(told.clear().putLong(data.length()), Long.BYTES, root);
        broadcast(data, told.getLong(0), root);
    }

    /** Gives every process the root's buffer, whose length all know. */
    public void broadcast(Buffer data, long bytes, int root) {
        if (isRoot(root)) {
            requireLength(data, bytes);
        } else {
            data.reset(bytes);
        }
        if (bytes > 0) {
            var contest = broadcasts.contest(bytes, true, true);
            contest.begin().broadcast(data, root);
            contest.end();
        }
    }

    /** Gives every process the root's lengths, as for a scatter. */
    public Blocks broadcast(Blocks blocks, int root) {
        requireBlockForEach(blocks);
        blocks.putLengths(told.clear());
        broadcast(told, told.length(), root);
        return blocks.set(told);
    }

    /** Tells every process the length of every process's block, as for a gather or an all-gather. */
    public Blocks measure(long ownBytes, Blocks into) {
        requireBlockForEach(into);
        allGather(told.clear().putLong(ownBytes), heard, oneLongEach.incoming);
        return into.set(heard);
    }

    /** Works out the routes of an all-to-all from the lengths that this process has for each. */
    public Routes route(long[] outgoingBytes, Routes into) {
        requireBlockForEach(into.outgoing);
        into.outgoing.set(outgoingBytes).putLengths(told.clear());
        allToAll(told, heard, oneLongEach);
        into.incoming.set(heard);
        extremes[0] = into.outgoing.largest();
        extremes[1] = -into.outgoing.smallest();
        extremes[2] = Math.max(into.outgoing.total(), into.incoming.total());
        allReduce(extremes, extremes.length, Reduction.MAX);
        into.largestBlock = extremes[0];
        into.uniform = extremes[0] == -extremes[1];
        into.largestTotal = extremes[2];
        return into;
    }

    /** Deals the blocks of the root's {@code all} out. Other processes' {@code all} is not touched. */
    public void scatter(Buffer all, Buffer mine, Blocks blocks, int root) {
        requireApart(all, mine, blocks);
        if (isRoot(root)) {
            requireLength(all, blocks.total());
        }
        mine.reset(blocks.length(rank()));
        if (blocks.total() > 0) {
            var contest = scatters.contest(blocks.total(), blocks.uniform(), true);
            contest.begin().scatter(all, mine, blocks, root);
            contest.end();
        }
    }

    /** Collects every process's block in the root's {@code all}. Other processes' {@code all} is not touched. */
    public void gather(Buffer mine, Buffer all, Blocks blocks, int root) {
        requireApart(mine, all, blocks);
        requireLength(mine, blocks.length(rank()));
        if (isRoot(root)) {
            all.reset(blocks.total());
        }
        if (blocks.total() > 0) {
            var contest = gathers.contest(blocks.total(), blocks.uniform(), true);
            contest.begin().gather(mine, all, blocks, root);
            contest.end();
        }
    }

    /** Collects every process's block on every process. */
    public void allGather(Buffer mine, Buffer all, Blocks blocks) {
        requireApart(mine, all, blocks);
        requireLength(mine, blocks.length(rank()));
        all.reset(blocks.total());
        if (blocks.total() > 0) {
            var contest =
                    allGathers.contest(blocks.total(), blocks.uniform(), blocks.total() <= settings.allGather.limit());
            contest.begin().allGather(mine, all, blocks);
            contest.end();
        }
    }

    /** Sends each process its block of {@code outgoing}, and collects the blocks that they have for this one. */
    public void allToAll(Buffer outgoing, Buffer incoming, Routes routes) {
        requireApart(outgoing, incoming, routes.outgoing);
        requireLength(outgoing, routes.outgoing.total());
        incoming.reset(routes.incoming.total());
        for (int peer = 0; peer < size(); peer++) {
            if (peer != rank() && routes.outgoing.length(peer) > 0) {
                meter.sent(routes.outgoing.length(peer));
            }
        }
        if (routes.largestTotal > 0) {
            boolean belowLimit = size() * routes.largestBlock <= settings.allToAll.limit();
            var contest = allToAlls.contest(routes.largestTotal, routes.uniform, belowLimit);
            contest.begin().allToAll(outgoing, incoming, routes);
            contest.end();
        }
    }

    /** The algorithm now in use for each collective and size that has come up, one to a line. */
    public List<String> choices() {
        return Stream.of(broadcasts, scatters, gathers, allGathers, allToAlls, barriers)
                .flatMap(tuner -> tuner.choices().stream())
                .toList();
    }

    /** Frees this process's scratch space. It involves no other process. */
    @Override
    public void close() {
        work.close();
        link.close();
        reducer.close();
        told.close();
        heard.close();
    }

    private boolean isRoot(int root) {
        return Objects.checkIndex(root, size()) == rank();
    }

    private void requireApart(Buffer source, Buffer target, Blocks blocks) {
        requireBlockForEach(blocks);
        if (source.equals(target)) {
            throw new IllegalArgumentException("A collective cannot receive into the buffer that it sends");
        }
    }

    private void requireBlockForEach(Blocks blocks) {
        if (blocks.count() != size()) {
            throw new IllegalArgumentException(blocks.count() + " blocks for " + size() + " processes");
        }
    }

    private static void requireLength(Buffer data, long bytes) {
        if (data.length() != bytes) {
            throw new IllegalArgumentException("The buffer has " + data.length() + " bytes, not " + bytes);
        }
    }
}
