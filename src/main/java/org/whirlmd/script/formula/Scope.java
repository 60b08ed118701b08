package org.whirlmd.script.formula;

import org.whirlmd.model.RandomStream;

/** What the names in a formula stand for. */
public interface Scope {
    /** The value of {@code v_name}. */
    double variable(String name);

    /** The value of a thermo keyword. */
    double keyword(String name);

    /** The part of the current run that is done, from 0 to 1. */
    double runFraction();

    /** The one stream that all formulas share. The first seed given starts it. */
    RandomStream random(long seed);
}
