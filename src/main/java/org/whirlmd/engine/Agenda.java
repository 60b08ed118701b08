package org.whirlmd.engine;

import java.util.List;
import org.whirlmd.dynamics.program.Routine;
import org.whirlmd.dynamics.program.Stage;

/** The stages that a back end is to run next, each with its step number. Positions count from the first still to run. */
public final class Agenda {
    private final Stage[] stages;
    private final long[] steps;
    private int next, end;
    private long moves;

    public Agenda(int capacity) {
        stages = new Stage[capacity];
        steps = new long[capacity];
    }

    /** An agenda with no stages. */
    public static Agenda none() {
        return new Agenda(0);
    }

    public int size() {
        return end - next;
    }

    public Stage stage(int position) {
        return stages[next + position];
    }

    public long step(int position) {
        return steps[next + position];
    }

    /** Strikes off the first stages. */
    public void done(int count) {
        for (int position = 0; position < count; position++) {
            moves += stage(position).moves() ? 1 : 0;
        }
        next += count;
    }

    /** How many of the stages struck off so far moved the atoms. */
    public long moves() {
        return moves;
    }

    /** How many stages it takes to move the atoms so often; all of them if they do not. */
    int stagesToMove(int times) {
        int count = 0;
        for (int left = times; left > 0 && count < size(); count++) {
            left -= stage(count).moves() ? 1 : 0;
        }
        return count;
    }

    int room() {
        return stages.length - end;
    }

    Agenda clear() {
        next = end = 0;
        return this;
    }

    void add(Routine routine, long step) {
        add(routine.stages(), step);
    }

    void add(List<Stage> list, long step) {
        // An iterator would be allocated at every step.
        for (int index = 0; index < list.size(); index++) {
            add(list.get(index), step);
        }
    }

    /** Becomes a copy of the first stages of another agenda. */
    public Agenda copy(Agenda other, int count) {
        clear();
        for (int position = 0; position < count; position++) {
            add(other.stage(position), other.step(position));
        }
        return this;
    }

    private void add(Stage stage, long step) {
        stages[end] = stage;
        steps[end++] = step;
    }
}
