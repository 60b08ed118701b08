package org.whirlmd.script;

import java.io.IOException;
import java.nio.file.Files;
import java.util.function.Supplier;
import org.whirlmd.Observer;
import org.whirlmd.analysis.Snapshot;
import org.whirlmd.io.FileErrors;
import org.whirlmd.model.WhirlException;
import org.whirlmd.world.World;

/** {@code fix halt}. The first step of a run is not tested. */
final class HaltFix implements FixAction {
    private static final String KEYWORDS = "error message path universe";

    private final ScriptState state;
    private final String id;
    private final int interval;
    private final Supplier<Double> attribute;
    private final String operator;
    private final double threshold;
    private String error = "soft";
    private boolean announces = true;
    private String disk = ".";
    private long firstStep;

    private HaltFix(Definition fix) {
        Arguments arguments = fix.arguments();
        state = fix.state();
        id = fix.id();
        interval = arguments.integer("interval", 1, Integer.MAX_VALUE);
        if (arguments.peek().startsWith("v_")) {
            attribute = References.scalar(state, arguments.word("variable")).value();
        } else {
            attribute = arguments.choice("attribute", "tlimit", "diskfree").equals("tlimit")
                    ? () -> state.run().seconds(state.simulation.step())
                    : () -> World.real(this::freeMebibytes);
        }
        operator = arguments.choice("operator", "<", "<=", ">", ">=", "==", "!=", "|^");
        threshold = arguments.real("value");
        while (arguments.hasNext()) {
            switch (arguments.choice("keyword", KEYWORDS.split(" ", -1))) {
                case "error" -> error = arguments.choice("error value", "hard", "soft", "continue");
                case "message" -> announces = arguments.flag("message value");
                case "path" -> disk = arguments.word("path");
                // There is one partition, so it makes no difference.
                default -> arguments.flag("universe value");
            }
        }
    }

    static void register(Styles<FixAction> styles) {
        styles.add("halt", "`tlimit diskfree` or `v_name`; `" + KEYWORDS + "`", HaltFix::new);
    }

    @Override
    public void starting(RunClock run) {
        firstStep = run.firstStep;
    }

    @Override
    public boolean observesMinimization() {
        return true;
    }

    @Override
    public long nextStep(long from) {
        return Observer.nextMultiple(Math.max(from, firstStep + 1), interval);
    }

    @Override
    public void observe(Snapshot now) {
        double value = attribute.get();
        if (!isMet(value)) {
            return;
        }
        String message = "Fix halt condition for fix-id " + id + " met on step " + now.step() + " with value "
                + ReportRows.exact(value);
        if (error.equals("hard")) {
            throw new WhirlException(message);
        }
        if (announces) {
            state.log.line(message);
        }
        state.skipsRuns |= error.equals("soft");
        state.simulation.stop();
    }

    private boolean isMet(double value) {
        return switch (operator) {
            case "<" -> value < threshold;
            case "<=" -> value <= threshold;
            case ">" -> value > threshold;
            case ">=" -> value >= threshold;
            case "==" -> value == threshold;
            case "!=" -> value != threshold;
            default -> (value == 0) != (threshold == 0);
        };
    }

    private double freeMebibytes() {
        try {
            return Files.getFileStore(state.path(disk)).getUsableSpace() / 0x1p20;
        } catch (IOException e) {
            throw FileErrors.cannot("find the free space of", disk, e);
        }
    }
}
