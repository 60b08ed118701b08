package org.whirlmd.dynamics;

import org.whirlmd.dynamics.program.Fix;

/** A fix that couples atoms to a heat bath. */
public interface Thermostat extends Fix {
    /** Chooses the temperature that it controls. The part of the motion that this leaves out stays as it is. */
    void setThermometer(Thermometer thermometer);

    /** The energy that it has handed to the bath so far. With the system's own, that is conserved. */
    double coupledEnergy();
}
