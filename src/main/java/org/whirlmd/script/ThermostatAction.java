package org.whirlmd.script;

import java.util.Map;
import java.util.Optional;
import org.whirlmd.analysis.Layout;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.analysis.Snapshot;
import org.whirlmd.dynamics.Thermostat;
import org.whirlmd.dynamics.program.Fix;

/** What all thermostats do in a script. Their scalar is the energy that they have handed to the bath. */
class ThermostatAction implements FixAction, Quantity {
    final FixGauges gauges;
    private final Thermostat thermostat;

    ThermostatAction(Thermostat thermostat, FixGauges gauges) {
        this.thermostat = thermostat;
        this.gauges = gauges;
    }

    @Override
    public Optional<Fix> dynamics() {
        thermostat.setThermometer(gauges.thermometer());
        return Optional.of(thermostat);
    }

    @Override
    public boolean modify(String keyword, Arguments arguments) {
        return gauges.modify(keyword, arguments);
    }

    @Override
    public double coupledEnergy(Snapshot now) {
        return thermostat.coupledEnergy();
    }

    @Override
    public Quantity values() {
        return this;
    }

    @Override
    public Layout layout() {
        return Layout.SCALAR;
    }

    @Override
    public double scalar(Snapshot now) {
        return thermostat.coupledEnergy();
    }

    @Override
    public boolean isExtensive(int index) {
        return index == 0;
    }

    @Override
    public Map<String, double[]> save() {
        return thermostat.state();
    }

    @Override
    public void restore(Map<String, double[]> saved) {
        thermostat.resume(saved);
    }

    @Override
    public void remove() {
        gauges.remove();
    }
}
