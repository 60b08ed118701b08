package org.whirlmd.dynamics.program;

import java.util.IdentityHashMap;
import java.util.List;

/** Turns formulas for single numbers into instructions. */
final class Statements {
    private final Assembler assembler;
    private final Registers registers;
    /** The formulas that have been evaluated since a cell last changed. */
    private final IdentityHashMap<Scalar, Integer> known = new IdentityHashMap<>();

    Statements(Assembler assembler, Registers registers) {
        this.assembler = assembler;
        this.registers = registers;
    }

    /** A register that holds the formula's value now. */
    int evaluate(Scalar formula) {
        if (formula.perAtom) {
            throw new IllegalArgumentException("A formula for each atom cannot stand for a single number");
        }
        if (formula.op == Scalar.CONSTANT) {
            return registers.constant(formula.value);
        }
        if (formula.op == Scalar.REGISTER) {
            return formula.index;
        }
        Integer register = known.get(formula);
        if (register == null) {
            register = compute(formula, registers.temporary());
            known.put(formula, register);
        }
        return register;
    }

    Scalar let(Scalar formula) {
        if (formula.op != Scalar.REGISTER) {
            return formula.op == Scalar.CONSTANT ? formula : new Cell(evaluate(formula));
        }
        Cell copy = new Cell(registers.temporary());
        assembler.copy(copy.index, formula.index);
        return copy;
    }

    void set(Cell cell, Scalar formula) {
        if (formula.operands.isEmpty() || formula.perAtom || known.containsKey(formula)) {
            assembler.copy(cell.index, evaluate(formula));
        } else {
            compute(formula, cell.index);
        }
        known.clear();
    }

    /** Adds an instruction that has one operand and a column, and returns its result. */
    Cell special(int op, Scalar operand, int column) {
        int source = evaluate(operand), target = registers.temporary();
        assembler.add(op, target, source, source, source, column);
        return new Cell(target);
    }

    private int compute(Scalar formula, int target) {
        List<Integer> operands = formula.operands.stream().map(this::evaluate).toList();
        assembler.add(formula.op, target, operands.get(0), operands.get(1), operands.get(2), 0);
        return target;
    }
}
