package org.whirlmd.script;

import java.util.List;
import org.whirlmd.analysis.AtomAverage;
import org.whirlmd.analysis.AtomColumn;

/** {@code fix ave/atom}. */
final class AtomAverageFix {
    private AtomAverageFix() {}

    static void register(Styles<FixAction> styles) {
        styles.add("ave/atom", "", fix -> {
            AverageRequest request = new AverageRequest(fix);
            List<AtomColumn> columns = Inputs.atomColumns(fix, request.inputs(Inputs.COMPONENTS));
            return request.start(
                    new AtomAverage(request.sampling(), fix.state().system().atoms(), fix.group(), columns),
                    "",
                    now -> "",
                    "");
        });
    }
}
