package org.whirlmd.script;

import org.whirlmd.analysis.Snapshot;
import org.whirlmd.io.TextFile;

/** {@code fix print}. */
final class PrintFix implements FixAction {
    private static final String KEYWORDS = "file append screen title";

    private final ScriptState state;
    private final OutputInterval schedule;
    private final String text;
    private final TextFile file;
    private boolean toScreen = true;
    private long nextStep = Long.MAX_VALUE;

    private PrintFix(Definition fix) {
        Arguments arguments = fix.arguments();
        state = fix.state();
        schedule = OutputInterval.ofSteps(state, arguments);
        text = arguments.word("text");
        String name = null, title = "# Fix print output for fix " + fix.id();
        boolean append = false;
        while (arguments.hasNext()) {
            String keyword = arguments.choice("keyword", KEYWORDS.split(" ", -1));
            switch (keyword) {
                case "screen" -> toScreen = arguments.flag("screen value");
                case "title" -> title = arguments.word("title");
                default -> {
                    name = arguments.word("file name");
                    append = keyword.equals("append");
                }
            }
        }
        file = name == null ? TextFile.none() : TextFile.open(state.path(name), append);
        file.write(title + "\n");
    }

    static void register(Styles<FixAction> styles) {
        styles.add("print", "An interval or `v_name`; `" + KEYWORDS + "`", PrintFix::new);
    }

    /** With an interval, a run's first step is printed even if the run before ended with it. */
    @Override
    public void starting(RunClock run) {
        nextStep = schedule.isDue(state.simulation) ? run.firstStep : schedule.after(state.simulation);
    }

    @Override
    public long nextStep(long from) {
        return nextStep;
    }

    @Override
    public void observe(Snapshot now) {
        String line = state.variables.substitute(text);
        nextStep = schedule.after(state.simulation);
        if (toScreen) {
            state.log.line(line);
        }
        file.write(line + "\n");
    }

    @Override
    public void close() {
        file.close();
    }
}
