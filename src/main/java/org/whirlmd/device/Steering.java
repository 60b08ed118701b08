package org.whirlmd.device;

import static org.whirlmd.device.Control.COPY;
import static org.whirlmd.device.Control.DONE;
import static org.whirlmd.device.Control.JUMPED;
import static org.whirlmd.device.Control.OVERFLOW;
import static org.whirlmd.device.Control.STALE;
import static org.whirlmd.device.Control.TROUBLE;

import org.whirlmd.engine.DeviceSide;
import org.whirlmd.engine.Parcel;
import org.whirlmd.engine.Span;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** The host's end of the {@link Control} words. */
record Steering(IntArray words) {
    /** Asks for this many steps from now. */
    void aim(int steps, boolean fromWholeStep) {
        int parity = words.get(DONE) & 1;
        words.set(DONE, parity);
        words.set(Control.GOAL, parity + steps);
        words.set(Control.WHOLE_STEP, fromWholeStep ? parity : -1);
    }

    int stepsLeft() {
        return words.get(Control.GOAL) - words.get(DONE);
    }

    /** Says what the next cycle does before its steps, and lifts the stop that stale lists caused. */
    void prepare(boolean sort, boolean place, boolean list) {
        words.set(Control.SORT, sort ? 1 : 0);
        words.set(Control.PLACE, place ? 1 : 0);
        words.set(Control.LIST, list ? 1 : 0);
        words.set(STALE, 0);
        words.set(COPY + STALE, 0);
    }

    /** After a graph with one step task, moves that task's words to where the next will read them. */
    void takeBack() {
        for (int word = 0; word < COPY; word++) {
            words.set(word, words.get(COPY + word));
        }
    }

    boolean is(int flag) {
        return words.get(flag) != 0;
    }

    boolean stalled() {
        return is(TROUBLE) || is(JUMPED) || is(OVERFLOW);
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
        int owned = words.get(Control.OWNED), at = Control.HALOS;
        return new DeviceSide.Halos(
                new Span(0, words.get(at), words.get(at + 1), owned),
                new Span(owned, words.get(at + 2), words.get(at + 3), atoms));
    }
}
