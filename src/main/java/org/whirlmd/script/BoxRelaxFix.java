package org.whirlmd.script;

import java.util.Optional;
import org.whirlmd.analysis.Layout;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.analysis.Snapshot;
import org.whirlmd.dynamics.minimize.BoxRelaxation;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.model.Contribution;

/** {@code fix box/relax}. */
final class BoxRelaxFix implements FixAction, Quantity {
    private final BoxRelaxation relaxation;
    private final FixGauges gauges;

    private BoxRelaxFix(Definition fix) {
        Arguments arguments = fix.arguments();
        PressureKeywords<Double> keywords = new PressureKeywords<>(fix, () -> arguments.real("pressure"), _ -> 0.0);
        double maxStrain = BoxRelaxation.DEFAULT_MAX_STRAIN;
        int resetInterval = 0;
        while (arguments.hasNext()) {
            String keyword = arguments.word("keyword");
            if (keyword.equals("vmax")) {
                maxStrain = arguments.real("vmax value");
            } else if (keyword.equals("nreset")) {
                resetInterval = arguments.integer("nreset value", 0, Integer.MAX_VALUE);
            } else if (!keywords.read(keyword)) {
                throw arguments.unknown(keyword);
            }
        }
        relaxation = new BoxRelaxation(keywords.control(), maxStrain, resetInterval);
        gauges = FixGauges.pressure(fix, Contribution.potential());
    }

    static void register(Styles<FixAction> styles) {
        styles.add(
                "box/relax",
                "`iso aniso tri x y z xy xz yz couple nreset vmax dilate scalexy scalexz scaleyz fixedpoint`",
                BoxRelaxFix::new);
    }

    @Override
    public boolean changesBox() {
        return true;
    }

    @Override
    public Optional<Fix> dynamics() {
        return Optional.of(relaxation);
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
    public boolean isExtensive(int index) {
        return true;
    }

    @Override
    public double scalar(Snapshot now) {
        return relaxation.energy(now.box());
    }

    /** The pressure has no kinetic part, so a temperature changes nothing. */
    @Override
    public boolean modify(String keyword, Arguments arguments) {
        return keyword.equals("temp") && gauges.modify(keyword, arguments);
    }

    @Override
    public void remove() {
        gauges.remove();
    }
}
