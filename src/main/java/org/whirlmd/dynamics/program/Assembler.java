package org.whirlmd.dynamics.program;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.whirlmd.neighbor.Frame;

/**
 * Packs the instructions and passes of one routine into few stages. Instructions move ahead of the passes before them,
 * unless they need those passes' sums or overwrite their operands.
 */
final class Assembler {
    private final List<Integer> code;
    private final Registers registers;
    private final List<Stage> stages = new ArrayList<>();
    /** The next two stages. */
    private final List<Integer> instructions = new ArrayList<>();

    private final List<Pass> passes = new ArrayList<>();
    private final List<Integer> sums = new ArrayList<>();

    /** The bits of the groups that its passes cover. */
    int groups;

    Assembler(List<Integer> code, Registers registers) {
        this.code = code;
        this.registers = registers;
        registers.beginRoutine();
    }

    void add(int op, int target, int a, int b, int c, int column) {
        if (instructions.size() == Stage.MOST_INSTRUCTIONS * Op.WIDTH
                || !Collections.disjoint(sums, List.of(a, b, c))
                || passes.stream().anyMatch(pass -> pass.reads().contains(target))) {
            closeStages(false);
        }
        instructions.addAll(List.of(op, target, a, b, c, column));
    }

    void copy(int target, int source) {
        add(Op.FMA, target, source, registers.constant(1), registers.constant(0), 0);
    }

    void add(Pass pass) {
        if (!Collections.disjoint(sums, pass.reads())
                || sums.size() + pass.sums().size() > Stage.MOST_SUMS) {
            closeStages(false);
        }
        passes.add(pass);
        groups |= pass.groups();
        sums.addAll(pass.sums());
    }

    /** The last pass, if its stage is still open. */
    Optional<Pass> lastPass() {
        return passes.isEmpty() ? Optional.empty() : Optional.of(passes.getLast());
    }

    void removeLastPass() {
        passes.removeLast();
    }

    /** Makes all atoms finish the passes so far before any begins the next. */
    void meet() {
        if (!passes.isEmpty()) {
            closeStages(false);
        }
    }

    /** Ends a stage by making the sites follow the atoms. */
    void move() {
        if (!sums.isEmpty()) {
            // A device may stop right after a move, and must have no sums under way then.
            closeStages(false);
        }
        closeStages(true);
    }

    void computeForces() {
        closeAll();
        stages.add(Stage.FORCES);
    }

    /** Makes the last forces, if this routine has any, come with energies and virials. */
    void measureForces() {
        int last = Math.max(stages.lastIndexOf(Stage.FORCES), stages.lastIndexOf(Stage.MEASURED_FORCES));
        if (last >= 0) {
            stages.set(last, Stage.MEASURED_FORCES);
        }
    }

    List<Stage> closeAll() {
        while (!instructions.isEmpty() || !passes.isEmpty()) {
            closeStages(false);
        }
        return stages;
    }

    private void closeStages(boolean moves) {
        if (!instructions.isEmpty()) {
            stages.add(new Stage(Stage.Kind.GLOBAL, code.size(), code.size() + instructions.size()));
            code.addAll(instructions);
            instructions.clear();
        }
        int from = code.size(), opcodes = 0, firstSum = 0, maxima = 0, lightEnd = from, lightOpcodes = 0;
        for (Pass pass : passes) {
            code.addAll(List.of(pass.op(), pass.groups(), Op.BODY + pass.body().size(), firstSum));
            code.addAll(pass.body());
            if (opcodes == 0 && (pass.op() & Op.LIGHT) != 0) {
                lightOpcodes |= pass.op();
                lightEnd = code.size();
            } else {
                opcodes |= pass.op();
            }
            maxima |= pass.maxima() << firstSum;
            firstSum += pass.sums().size();
        }
        if (moves || !passes.isEmpty()) {
            stages.add(new Stage(
                    Stage.Kind.ATOMS, from, code.size(), opcodes, firstSum, maxima, moves, lightEnd, lightOpcodes));
        }
        List<Integer> targets = List.copyOf(sums);
        passes.clear();
        sums.clear();
        for (int sum = 0; sum < targets.size(); sum++) {
            copy(targets.get(sum), Frame.SUMS + sum);
        }
    }
}
