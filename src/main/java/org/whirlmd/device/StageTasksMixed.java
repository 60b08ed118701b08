package org.whirlmd.device;

import static org.whirlmd.device.Control.FROM;
import static org.whirlmd.device.Control.MAXIMA;
import static org.whirlmd.device.Control.SUMS;
import static org.whirlmd.device.Control.TO;

import org.whirlmd.dynamics.program.Arithmetic;
import org.whirlmd.dynamics.program.Op;
import org.whirlmd.dynamics.program.PassesMixed;
import org.whirlmd.dynamics.program.Stage;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.SitesMixed;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/**
 * The tasks that run a program. Sums are folded in a fixed order: within each thread, within each block, and then in the
 * single block of the next task. In both folds {@link #TEAM} threads share a sum.
 */
final class StageTasksMixed {
    static final int TEAM_BITS = 4, TEAM = 1 << TEAM_BITS;
    /** The threads in a block of these tasks. */
    static final int BLOCK = TEAM * Stage.MOST_SUMS;

    /** How much of the frame fits a block's local memory, beside a stage's instructions. */
    static final int MOST_CACHED = 2048;

    private StageTasksMixed() {}

    /** Passes that take no sums and have no locals, with one thread for each atom. */
    static void runLightPasses(
            double[] motion,
            int[] tags,
            int[] anchors,
            @Fixed int[] sites,
            float[] forces,
            double[] frame,
            int[] grid,
            int[] code,
            IntArray control,
            int[] seat,
            int stride,
            int passes,
            int blocks) {
        int slot = Orders.slot(seat);
        for (@Parallel int atom = 0; atom < blocks * Control.BLOCK; atom++) {
            ForceTasksMixed.passLightly(
                    atom, motion, tags, anchors, sites, forces, frame, grid, code, control, slot, stride, passes);
        }
    }

    /** Any passes. Each of {@code threads} takes every so-many-th atom. */
    static void runPasses(
            KernelContext context,
            double[] motion,
            int[] tags,
            int[] anchors,
            @Fixed int[] sites,
            float[] forces,
            double[] frame,
            int[] grid,
            int[] code,
            double[] store,
            double[] work,
            double[] blockSums,
            IntArray control,
            int[] seat,
            int stride,
            int threads,
            int passes) {
        int slot = Orders.slot(seat);
        int thread = context.globalIdx, local = context.localIdx;
        int sums = Orders.unlessStopped(control, slot, SUMS), maxima = Orders.word(control, slot, MAXIMA);
        for (int sum = 0; sum < sums; sum++) {
            work[sum * threads + thread] = Arithmetic.neutral(maxima & (1 << sum));
        }
        int atoms = Orders.passed(control, slot);
        if ((passes & Op.TABLES) != 0) {
            // A brick may have fewer atoms than the job has rows.
            int from = Orders.word(control, slot, FROM),
                    runs =
                            from < Orders.word(control, slot, TO)
                                    ? Orders.unlessStopped(control, slot, Control.RUNS)
                                    : 0;
            atoms = Math.max(atoms, runs * PassesMixed.rows(from, code));
        }
        for (int atom = thread; atom < atoms; atom += threads) {
            pass(
                    atom, motion, tags, anchors, sites, forces, frame, grid, code, store, work, thread, threads,
                    control, slot, stride, passes);
        }
        context.globalBarrier();
        int sum = local >> TEAM_BITS, member = local & (TEAM - 1), greatest = maxima & (1 << sum);
        int first = sum * threads + thread - local + member;
        if (sum < sums) {
            work[first] = Arithmetic.fold(work, first, BLOCK / TEAM, TEAM, greatest);
        }
        context.globalBarrier();
        if (sum < (member == 0 ? sums : 0)) {
            blockSums[sum * (threads / BLOCK) + context.groupIdx] = Arithmetic.fold(work, first, TEAM, 1, greatest);
        }
    }

    /**
     * A {@link Slot#GLOBAL} slot, in one block. There are {@link #TEAM} times {@code rounds} block sums of each kind. One
     * thread runs the instructions, each of which would wait for the last to get through to global memory; so it reads
     * them, and their operands, from copies in local memory.
     */
    static void runGlobal(
            KernelContext context,
            double[] frame,
            int[] code,
            double[] blockSums,
            DoubleArray mailbox,
            IntArray control,
            int[] seat,
            int rounds,
            int cached,
            int frameRoom) {
        int slot = Orders.slot(seat);
        double[] numbers = context.allocateDoubleLocalArray(cached);
        int[] words = context.allocateIntLocalArray(Stage.MOST_INSTRUCTIONS * Op.WIDTH);
        int thread = context.localIdx, sum = thread >> TEAM_BITS, member = thread & (TEAM - 1);
        int sums = Orders.unlessStopped(control, slot, SUMS),
                greatest = Orders.word(control, slot, MAXIMA) & (1 << sum);
        int taken = Orders.word(control, slot, Control.TAKE), first = sum * rounds * TEAM + member;
        int runs = Orders.unlessStopped(control, slot, Control.RUNS), from = Orders.word(control, slot, FROM);
        int length = runs * (Orders.word(control, slot, TO) - from);
        long step = Orders.step(control, slot);
        for (int index = thread; index < taken; index += BLOCK) {
            frame[index] = mailbox.get(index);
        }
        for (int index = thread; index < runs * cached; index += BLOCK) {
            numbers[index] = frame[index];
        }
        for (int index = thread; index < length; index += BLOCK) {
            words[index] = code[from + index];
        }
        if (sum < sums) {
            blockSums[first] = Arithmetic.fold(blockSums, first, rounds, TEAM, greatest);
        }
        context.globalBarrier();
        context.localBarrier();
        if (sum < (member == 0 ? sums : 0)) {
            double total = Arithmetic.fold(blockSums, first, TEAM, 1, greatest);
            frame[Frame.SUMS + sum] = total;
            numbers[Frame.SUMS + sum] = total;
        }
        context.globalBarrier();
        context.localBarrier();
        if (thread < (cached < frameRoom ? runs : 0)) {
            Arithmetic.run(from, from + length, code, frame, step);
        }
        if (thread < (cached < frameRoom ? 0 : runs)) {
            numbers[Frame.STEP] = (double) step;
            for (int at = 0; at < length; at += Op.WIDTH) {
                double a = numbers[words[at + Op.A]], b = numbers[words[at + Op.B]], c = numbers[words[at + Op.C]];
                int target = words[at + Op.TARGET];
                double result = Arithmetic.execute(words[at], a, b, c, from + at, code, frame, step);
                numbers[target] = result;
                frame[target] = result;
            }
        }
        context.globalBarrier();
        int sent = Orders.word(control, slot, Control.SEND);
        for (int index = thread; index < sent; index += BLOCK) {
            mailbox.set(index, frame[index]);
        }
    }

    /** Runs a slot's passes on one atom. If that moves the atom, its site goes to the half that is not being read. */
    static void pass(
            int atom,
            double[] motion,
            int[] tags,
            int[] anchors,
            @Fixed int[] sites,
            float[] forces,
            double[] frame,
            int[] grid,
            int[] code,
            double[] store,
            double[] work,
            int lane,
            int pitch,
            IntArray control,
            int slot,
            int stride,
            int opcodes) {
        int from = Orders.word(control, slot, FROM), to = Orders.word(control, slot, TO);
        int moves = Orders.word(control, slot, Control.MOVES),
                site = 3 * stride - Orders.word(control, slot, Control.SITES) + atom;
        PassesMixed.run(
                atom,
                atom + 1,
                from,
                to,
                Orders.step(control, slot),
                code,
                frame,
                motion,
                tags,
                forces,
                store,
                work,
                lane,
                pitch,
                stride,
                opcodes);
        if (moves != 0) {
            int verdict = SitesMixed.follow(atom, motion, anchors, frame, grid, sites, site, stride, stride);
            Orders.report(verdict, control, slot);
        }
    }
}
