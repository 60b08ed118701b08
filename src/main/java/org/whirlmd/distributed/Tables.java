package org.whirlmd.distributed;

import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.List;
import org.whirlmd.dynamics.program.Guests;
import org.whirlmd.dynamics.program.Program;
import org.whirlmd.dynamics.program.Stage;
import org.whirlmd.engine.BrickSide;
import org.whirlmd.execution.Traffic;

/** Connects the {@link Guests} of a program's tables to a back end, and to the other processes. */
final class Tables implements Guests.Link {
    private final BrickSide side;
    private final Courier courier;
    private List<Guests> guests = List.of();

    Tables(BrickSide side, Courier courier) {
        this.side = side;
        this.courier = courier;
    }

    /** Begins a load, for which the program has been localized. */
    void serve(Program program) {
        guests = program.guests(this);
    }

    /** Hears which origins the back end has just been given to own. A collective. */
    void settle(BitSet owned) {
        guests.forEach(own -> own.settle(owned));
    }

    /** A collective. */
    void after(Stage stage) {
        guests.forEach(own -> own.after(stage));
    }

    @Override
    public void read(int[] entries) {
        side.readTables(entries);
    }

    @Override
    public void write(int[] entries) {
        side.writeTables(entries);
    }

    @Override
    public double[] trade(double[] values, int width, int[] leaving, int[] arriving) {
        double[] arrived = new double[width * arriving[arriving.length - 1]];
        courier.begin(
                Traffic.Kind.BODIES, MemorySegment.ofArray(values), (long) Double.BYTES * width, leaving, arriving);
        courier.finish(MemorySegment.ofArray(arrived));
        return arrived;
    }
}
