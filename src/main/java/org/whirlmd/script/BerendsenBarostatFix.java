package org.whirlmd.script;

import java.util.Optional;
import org.whirlmd.dynamics.BerendsenBarostat;
import org.whirlmd.dynamics.PressureTarget;
import org.whirlmd.dynamics.program.Fix;

/** {@code fix press/berendsen}. */
final class BerendsenBarostatFix implements FixAction {
    private static final String KEYWORDS = "iso aniso x y z couple dilate modulus";

    private final BerendsenBarostat barostat;
    private final FixGauges gauges;

    private BerendsenBarostatFix(Definition fix) {
        Arguments arguments = fix.arguments();
        PressureKeywords<PressureTarget> pressure = PressureKeywords.ramps(fix);
        double modulus = 10;
        while (arguments.hasNext()) {
            if (!pressure.read(arguments.choice("keyword", KEYWORDS.split(" ", -1)))) {
                modulus = arguments.real("modulus");
            }
        }
        barostat = new BerendsenBarostat(pressure.control(), modulus);
        gauges = FixGauges.pressure(fix);
    }

    static void register(Styles<FixAction> styles) {
        styles.add("press/berendsen", "`" + KEYWORDS + "`", BerendsenBarostatFix::new);
    }

    @Override
    public Optional<Fix> dynamics() {
        barostat.setBarometer(gauges.barometer());
        return Optional.of(barostat);
    }

    @Override
    public boolean changesBox() {
        return true;
    }

    @Override
    public boolean modify(String keyword, Arguments arguments) {
        return gauges.modify(keyword, arguments);
    }

    @Override
    public void remove() {
        gauges.remove();
    }
}
