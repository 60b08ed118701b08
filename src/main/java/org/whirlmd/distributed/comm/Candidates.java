package org.whirlmd.distributed.comm;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.whirlmd.distributed.comm.Settings.Choice;

/** The algorithms that the settings allow for a kind of call. The first of a list runs until another proves faster. */
final class Candidates {
    private static final long SHORT_SEGMENT = 64 << 10;
    private static final long LONG_SEGMENT = 1 << 20;

    private final Workspace work;
    private final Settings settings;
    private final Optional<Transport.Collectives> library;

    Candidates(Workspace work, Settings settings, Optional<Transport.Collectives> library) {
        this.work = work;
        this.settings = settings;
        this.library = library;
    }

    List<Rooted> rooted(Settings.Trees allowed, boolean broadcast, Tuner.Kind kind) {
        List<Rooted> own = new ArrayList<>();
        for (Tree tree : trees(allowed, broadcast && kind.leastBytes() > SHORT_SEGMENT)) {
            segments(tree, kind).forEach(segment -> own.add(new TreeCollectives(work, tree, segment)));
        }
        return this.<Rooted>choose(allowed.choice(), kind, library, own);
    }

    List<AllGather> allGather(Tuner.Kind kind) {
        return spread(settings.allGather.choice(), kind, library, new Dissemination(work), new Direct(work));
    }

    List<AllToAll> allToAll(Tuner.Kind kind) {
        return spread(settings.allToAll.choice(), kind, library, new Dissemination(work), new Direct(work));
    }

    List<Barrier> barrier(Tuner.Kind kind) {
        return this.<Barrier>choose(Choice.AUTO, kind, library, List.of(new Dissemination(work)));
    }

    private <A> List<A> spread(Choice choice, Tuner.Kind kind, Optional<? extends A> mpi, A dissemination, A direct) {
        List<A> own = !kind.belowLimit()
                ? List.of(direct)
                : choice == Choice.OWN ? List.of(dissemination) : List.of(dissemination, direct);
        return choose(choice, kind, mpi, own);
    }

    private <A> List<A> choose(Choice choice, Tuner.Kind kind, Optional<? extends A> mpi, List<A> own) {
        List<A> all = new ArrayList<>();
        if (choice != Choice.OWN && kind.fitsMessage()) {
            mpi.ifPresent(all::add);
        }
        if (choice != Choice.MPI || all.isEmpty()) {
            all.addAll(own);
        }
        return work.size() == 1 ? all.subList(0, 1) : all;
    }

    private List<Tree> trees(Settings.Trees allowed, boolean chainMayWin) {
        Stream<Tree.Shape> shapes = allowed.shape().isPresent()
                ? allowed.shape().stream()
                : Stream.of(Tree.Shape.KNOMIAL, Tree.Shape.FLAT, Tree.Shape.NARY, Tree.Shape.CHAIN)
                        .filter(shape -> shape != Tree.Shape.CHAIN || chainMayWin)
                        // Among two processes all trees are the same.
                        .filter(shape -> shape == Tree.Shape.FLAT || work.size() > 2);
        return shapes.flatMap(shape -> fanOuts(shape, allowed.fanOut()).mapToObj(fanOut -> new Tree(shape, fanOut)))
                .toList();
    }

    private IntStream fanOuts(Tree.Shape shape, int given) {
        if (shape == Tree.Shape.FLAT || shape == Tree.Shape.CHAIN) {
            return IntStream.of(0);
        }
        if (given > 0) {
            return IntStream.of(given);
        }
        return shape == Tree.Shape.KNOMIAL && work.size() > 4 ? IntStream.of(2, 4) : IntStream.of(2);
    }

    private LongStream segments(Tree tree, Tuner.Kind kind) {
        if (settings.segment.isPresent()) {
            return settings.segment.stream();
        }
        if (tree.equals(Tree.FLAT)) {
            // Nothing is forwarded, so there is no pipeline to fill and no need for scratch space.
            return LongStream.of(settings.largestMessage);
        }
        return (kind.leastBytes() > SHORT_SEGMENT
                        ? LongStream.of(LONG_SEGMENT, SHORT_SEGMENT)
                        : LongStream.of(LONG_SEGMENT))
                .map(segment -> Math.min(segment, settings.largestSegment))
                .distinct();
    }
}
