package demo;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.whirlmd.Extension;
import org.whirlmd.PairStyles;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.force.bonded.ParametricPotential;

/** Adds one style of each kind. */
public final class DemoStyles implements Extension {
    @Override
    public Map<String, PairStyles.Style> pairStyles() {
        return Map.of("hertz", PairStyles.Style.ofNumbers("hertz", "cutoff; epsilon [cutoff]", a -> new Hertz(a[0])));
    }

    @Override
    public List<Supplier<ParametricPotential>> bondedStyles() {
        return List.of(QuarticWellBond::new, QuarticWellAngle::new);
    }

    @Override
    public Map<String, Function<Request, Fix>> fixes() {
        return Map.of("bowl", request -> new Bowl(request.group(), request.value("stiffness")));
    }

    @Override
    public Map<String, Function<Request, Quantity>> computes() {
        return Map.of("farthest", request -> new Farthest(request.group()));
    }
}
