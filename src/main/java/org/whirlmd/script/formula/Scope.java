package org.whirlmd.script.formula;

import java.util.List;
import org.whirlmd.model.RandomStream;

/** What the names in a formula stand for. */
public interface Scope {
    /** What a formula must give. It decides whether {@code c_ID} means a scalar, a vector or per-atom values. */
    enum Shape {
        SCALAR,
        VECTOR,
        PER_ATOM
    }

    /**
     * The present step.
     *
     * @param runFraction the part of the way from the run's start step to its stop step; 0 between runs
     * @param runTime the simulated time since the start step of the run, or between runs since step 0
     */
    record Moment(long step, double runFraction, double runTime) {}

    Shape shape();

    Scope withShape(Shape shape);

    /** A thermo keyword, an attribute of atoms such as {@code vx}, or a reference such as {@code c_ID}. */
    Term lookUp(String name, List<Long> indices);

    Term query(Query query, List<String> words);

    Moment moment();

    /** The stream for formulas of this shape. The first seed that is given starts it. */
    RandomStream random(long seed);
}
