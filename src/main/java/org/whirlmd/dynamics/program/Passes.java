package org.whirlmd.dynamics.program;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.whirlmd.model.Group;

/** Writes the passes that have kernels in {@code PassesMixed}, and merges each with the last where one can do for both. */
final class Passes {
    private final Assembler assembler;
    private final Statements statements;
    private final Registers registers;
    /** The operands of the last pass, where they are constants, and otherwise their registers. */
    private List<Scalar> lastOperands = List.of();

    Passes(Assembler assembler, Statements statements, Registers registers) {
        this.assembler = assembler;
        this.statements = statements;
        this.registers = registers;
    }

    void verlet(Group group, Scalar kicks, Scalar time) {
        Scalar allKicks = kicks;
        if (last(Op.VERLET, group).isPresent() && lastOperands.get(1).is(0)) {
            assembler.removeLastPass();
            allKicks = kicks.plus(lastOperands.getFirst());
        }
        add(Op.VERLET, group, List.of(allKicks, time), List.of(), 0);
    }

    void linear(Group group, int column, Triangle map, Vector shift) {
        Triangle whole = map;
        Vector wholeShift = shift;
        if (last(Op.LINEAR, group)
                .filter(pass -> pass.body().getLast() == column)
                .isPresent()) {
            assembler.removeLastPass();
            whole = map.times(Triangle.of(lastOperands::get));
            wholeShift =
                    map.times(Vector.of(axis -> lastOperands.get(6 + axis))).plus(shift);
        }
        add(Op.LINEAR, group, join(whole.components(), wholeShift.components()), List.of(column), 0);
    }

    /** The literals are the seed, the column of ids, and that of weights or zero. */
    void friction(Group group, Vector drag, Vector noise, Vector bias, List<Integer> literals) {
        add(Op.FRICTION, group, join(join(drag.components(), noise.components()), bias.components()), literals, 0);
    }

    List<Scalar> kinetic(Group group, Vector bias, int count) {
        return add(Op.KINETIC, group, bias.components(), List.of(count), count);
    }

    List<Scalar> shares(int firstColumn, int count, int others) {
        return add(Op.SHARES, Group.ALL, List.of(), List.of(firstColumn, count, others), count);
    }

    private Optional<Pass> last(int op, Group group) {
        return assembler.lastPass().filter(pass -> pass.op() == op && pass.groups() == group.bit());
    }

    private List<Scalar> add(int op, Group group, List<Scalar> operands, List<Integer> literals, int sumCount) {
        List<Integer> reads = operands.stream().map(statements::evaluate).toList();
        List<Integer> sums =
                Stream.generate(registers::temporary).limit(sumCount).toList();
        assembler.add(new Pass(op, group.bit(), join(reads, literals), reads, sums, 0));
        lastOperands = IntStream.range(0, reads.size())
                .mapToObj(index ->
                        operands.get(index).op == Scalar.CONSTANT ? operands.get(index) : new Cell(reads.get(index)))
                .toList();
        return sums.stream().<Scalar>map(Cell::new).toList();
    }

    private static <T> List<T> join(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
