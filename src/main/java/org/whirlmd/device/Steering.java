package org.whirlmd.device;

import static org.whirlmd.device.Control.JUMPED;
import static org.whirlmd.device.Control.ORDERS;
import static org.whirlmd.device.Control.ORDER_SIZE;
import static org.whirlmd.device.Control.OVERFLOW;
import static org.whirlmd.device.Control.TROUBLE;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import org.whirlmd.dynamics.program.Arithmetic;
import org.whirlmd.dynamics.program.Op;
import org.whirlmd.dynamics.program.Stage;
import org.whirlmd.engine.Agenda;
import org.whirlmd.engine.DeviceSide;
import org.whirlmd.engine.Parcel;
import org.whirlmd.engine.Span;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** The host's end of the {@link Control} words. It deals an agenda's stages out to the slots of a graph. */
final class Steering {
    /** What a graph that can rebuild does before its slots: sort the atoms, write their sites, build their lists. */
    record Prelude(boolean sort, boolean place, boolean list) {
        static final Prelude NONE = new Prelude(false, false, false), ALL = new Prelude(true, true, true);
    }

    private final IntArray words;
    private final int sitesPerHalf;

    private final int[] orders;
    /** For each number of slots, how many stages those first slots were dealt. */
    private final int[] dealt;

    private int slots;
    private int half;

    Steering(IntArray words, Shape shape) {
        this.words = words;
        sitesPerHalf = 3 * shape.stride();
        orders = new int[words.getSize() - ORDERS];
        dealt = new int[orders.length / ORDER_SIZE + 1];
    }

    /**
     * Drafts the orders for as many of the agenda's first stages as fit these slots, and returns their number.
     *
     * @param listed whether the lists will be current, as forces need them
     */
    int deal(List<Slot> graph, Agenda agenda, int most, boolean listed) {
        slots = graph.size();
        Arrays.fill(orders, 0, slots * ORDER_SIZE, 0);
        int next = 0, sites = half;
        boolean begun = false;
        for (int index = 0; index < slots; index++) {
            Slot slot = graph.get(index);
            int at = index * ORDER_SIZE;
            orders[at + Control.SITES] = sites;
            if (next < most && listed && slot.computes(agenda.stage(next))) {
                orders[at + Control.FORCES] = 1;
                writeStep(at, agenda.step(next++));
            }
            if (next < most) {
                Stage stage = agenda.stage(next);
                if (begun || (slot.runs(stage) && finishesSums(graph, index, stage))) {
                    write(at, begun ? stage.lightEnd() : stage.from(), stage.to(), agenda.step(next++));
                    writeOutcome(at, stage);
                    sites = stage.moves() ? sitesPerHalf - sites : sites;
                    begun = false;
                } else if (begins(graph, index, stage)) {
                    write(at, stage.from(), stage.lightEnd(), agenda.step(next));
                    begun = true;
                }
            }
            dealt[index + 1] = next;
        }
        return next;
    }

    /** Whether the drafted orders may change the frame from the given slot on. */
    boolean changesFrame(Agenda agenda, int firstSlot, boolean forcesMayFail) {
        boolean changes = false;
        for (int position = dealt[firstSlot]; position < dealt[slots]; position++) {
            changes |= (agenda.stage(position).opcodes() & (Op.FORMULA | Op.RARE)) != 0;
            changes |= forcesMayFail && agenda.stage(position).computesForces();
        }
        return changes;
    }

    /** Adds to the drafted order of a {@link Slot#GLOBAL} slot that it takes or sends so much of the frame. */
    void carry(int slot, int direction, int count) {
        orders[slot * ORDER_SIZE + direction] = count;
    }

    /** Makes the drafted orders the next graph's. */
    void issue(Prelude prelude) {
        MemorySegment.copy(
                orders, 0, words.getSegment(), ValueLayout.JAVA_INT, Integer.BYTES * ORDERS, slots * ORDER_SIZE);
        words.set(Control.STOP, slots);
        words.set(Control.STALE, 0);
        words.set(Control.HALF, half);
        words.set(Control.SORT, prelude.sort() ? 1 : 0);
        words.set(Control.PLACE, prelude.place() ? 1 : 0);
        words.set(Control.LIST, prelude.list() ? 1 : 0);
        if (prelude.place()) {
            words.set(Control.STRAYED, 0);
        }
    }

    /** After a graph has run, strikes the stages that it got through off the agenda. */
    void strikeOff(Agenda agenda) {
        long moves = agenda.moves();
        agenda.done(is(JUMPED) || is(OVERFLOW) ? 0 : dealt[words.get(Control.STOP)]);
        half = (agenda.moves() - moves) % 2 == 0 ? half : sitesPerHalf - half;
    }

    boolean is(int flag) {
        return words.get(flag) != 0;
    }

    boolean stalled() {
        return is(TROUBLE) || is(JUMPED) || is(OVERFLOW) || is(Control.CROWDED);
    }

    /** Describes the part of a parcel that the next exchange moves. */
    void address(int direction, Parcel parcel, int offset, int count) {
        words.set(direction + Control.FIRST_FROM, parcel.span().firstFrom());
        words.set(direction + Control.FIRST_TO, parcel.span().firstTo());
        words.set(direction + Control.SECOND_FROM, parcel.span().secondFrom());
        words.set(direction + Control.OFFSET, offset);
        words.set(direction + Control.COUNT, count);
        words.set(direction + Control.WIDTH, parcel.width());
    }

    DeviceSide.Halos halos(int atoms) {
        int owned = words.get(Control.PAIRED), at = Control.HALOS;
        return new DeviceSide.Halos(
                new Span(0, words.get(at), words.get(at + 1), owned),
                new Span(owned, words.get(at + 2), words.get(at + 3), atoms));
    }

    /** Whether a fused slot can run a stage's first passes, and the next slot the rest. */
    private boolean begins(List<Slot> graph, int index, Stage stage) {
        return stage.kind() == Stage.Kind.ATOMS
                && graph.get(index).has(stage.lightOpcodes())
                && index + 1 < slots
                && graph.get(index + 1).kind() == Stage.Kind.ATOMS
                && graph.get(index + 1).has(stage.opcodes())
                && finishesSums(graph, index + 1, stage);
    }

    private boolean finishesSums(List<Slot> graph, int index, Stage stage) {
        return stage.sums() == 0 || (index + 1 < slots && graph.get(index + 1).kind() == Stage.Kind.GLOBAL);
    }

    private void write(int at, int from, int to, long step) {
        orders[at + Control.RUNS] = 1;
        orders[at + Control.FROM] = from;
        orders[at + Control.TO] = to;
        writeStep(at, step);
    }

    private void writeStep(int at, long step) {
        orders[at + Control.STEP_LOW] = (int) (step & ((1 << Arithmetic.STEP_BITS) - 1));
        orders[at + Control.STEP_HIGH] = (int) (step >> Arithmetic.STEP_BITS);
    }

    private void writeOutcome(int at, Stage stage) {
        orders[at + Control.MOVES] = stage.moves() ? 1 : 0;
        for (int order = at; order <= at + ORDER_SIZE && stage.sums() > 0; order += ORDER_SIZE) {
            orders[order + Control.SUMS] = stage.sums();
            orders[order + Control.MAXIMA] = stage.maxima();
        }
    }
}
