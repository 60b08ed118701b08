package org.whirlmd.script;

import static org.whirlmd.script.ForceAction.Output.ENERGY;
import static org.whirlmd.script.ForceAction.Output.FORCES;
import static org.whirlmd.script.ForceAction.Output.VIRIAL;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.whirlmd.dynamics.AddForce;
import org.whirlmd.dynamics.AverageForce;
import org.whirlmd.dynamics.ElectricField;
import org.whirlmd.dynamics.PartialVector;
import org.whirlmd.dynamics.SelfSpring;
import org.whirlmd.dynamics.SetForce;
import org.whirlmd.dynamics.Spring;
import org.whirlmd.dynamics.Viscous;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.io.Numbers;
import org.whirlmd.model.Group;
import org.whirlmd.model.Origins;
import org.whirlmd.model.Region;
import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;

/** The fixes that set, add or average forces, and springs and drag. */
final class ForceFixes {
    private ForceFixes() {}

    static void register(Styles<FixAction> styles) {
        styles.add(
                "setforce",
                "`region`",
                fix -> new ForceAction(new SetForce(fix.group(), force(fix), region(fix)), FORCES));
        styles.add(
                "aveforce",
                "`region`",
                fix -> new ForceAction(new AverageForce(fix.group(), force(fix), region(fix)), FORCES));
        styles.add("addforce", "`every region`", ForceFixes::addForce);
        styles.add("efield", "`region`", ForceFixes::electricField);
        styles.add("spring", "`tether couple`", ForceFixes::spring);
        styles.add("spring/self", "`xyz xy xz yz x y z`", ForceFixes::selfSpring);
        styles.add("viscous", "`scale`", ForceFixes::viscous);
    }

    private static PartialVector force(Definition fix) {
        return FixValues.vector(fix.arguments(), () -> FixValues.read(fix.state(), fix.arguments(), "force"));
    }

    private static Region region(Definition fix) {
        return fix.arguments().take("region") ? fix.state().region(fix.arguments()) : Region.EVERYWHERE;
    }

    private static FixAction addForce(Definition fix) {
        Arguments arguments = fix.arguments();
        PartialVector force = PartialVector.of(_ -> Optional.of(FixValues.read(fix.state(), arguments, "force")));
        Region region = Region.EVERYWHERE;
        int interval = 1;
        while (arguments.hasNext()) {
            if (arguments.choice("keyword", "every", "region").equals("every")) {
                interval = arguments.integer("interval", 1, Integer.MAX_VALUE);
            } else {
                region = fix.state().region(arguments);
            }
        }
        return new ForceAction(new AddForce(fix.group(), force, region, interval), ENERGY, FORCES, VIRIAL);
    }

    private static FixAction electricField(Definition fix) {
        if (!fix.state().system().atoms().style().hasCharges()) {
            throw new WhirlException("Fix efield needs an atom style with charges");
        }
        PartialVector field = PartialVector.of(_ -> Optional.of(FixValues.read(fix.state(), fix.arguments(), "field")));
        return new ForceAction(new ElectricField(fix.group(), field, region(fix)), ENERGY, FORCES, VIRIAL);
    }

    private static FixAction spring(Definition fix) {
        Arguments arguments = fix.arguments();
        boolean couples = arguments.choice("kind of spring", "tether", "couple").equals("couple");
        Group partner = couples ? fix.state().group(arguments) : fix.group();
        double stiffness = arguments.real("spring constant");
        PartialVector place = FixValues.numbers(arguments, "coordinate");
        double length = arguments.real("spring length");
        return new ForceAction(
                couples
                        ? Spring.couple(fix.group(), partner, stiffness, place, length)
                        : Spring.tether(fix.group(), stiffness, place, length),
                ENERGY,
                FORCES);
    }

    private static FixAction selfSpring(Definition fix) {
        Arguments arguments = fix.arguments();
        if (arguments.hasNext() && !arguments.peek().startsWith("v_")) {
            Require.positive(Numbers.real(arguments.peek()), "A spring constant");
        }
        Value stiffness = FixValues.read(fix.state(), arguments, "spring constant");
        String axes =
                arguments.hasNext() ? arguments.choice("direction", "xyz", "xy", "xz", "yz", "x", "y", "z") : "xyz";
        PartialVector along =
                PartialVector.of(axis -> Optional.of(stiffness).filter(_ -> axes.indexOf('x' + axis) >= 0));
        Origins origins = FixValues.origins(fix);
        return new ForceAction(new SelfSpring(fix.group(), along, origins), ENERGY) {
            @Override
            public Map<String, double[]> save() {
                return origins.save();
            }

            @Override
            public void restore(Map<String, double[]> saved) {
                origins.restore(saved);
            }

            @Override
            public void close() {
                origins.close();
            }
        };
    }

    private static FixAction viscous(Definition fix) {
        Arguments arguments = fix.arguments();
        double gamma = arguments.real("drag coefficient");
        Map<Integer, Double> scales = new HashMap<>();
        while (arguments.take("scale")) {
            scales.put(arguments.type("atom type", fix.state().system().types()), arguments.real("scale factor"));
        }
        return new ForceAction(new Viscous(fix.group(), gamma, scales));
    }
}
