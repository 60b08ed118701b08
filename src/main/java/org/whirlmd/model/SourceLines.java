package org.whirlmd.model;

import java.util.HashMap;
import java.util.Map;

/** The lines on which a file gave its coefficients, for the errors of a style that gets them only later. */
public final class SourceLines {
    /** For coefficients that come from no file of lines. */
    public static final SourceLines NONE = new SourceLines("", Map.of());

    private final String file;
    private final Map<Object, Integer> lines;

    /** The keys are whatever tells one set of coefficients from the others. */
    public SourceLines(String file, Map<?, Integer> lines) {
        this.file = file;
        this.lines = new HashMap<>(lines);
    }

    /** Does something with one set of coefficients. An error gets their file and line. */
    public void about(Object key, Runnable use) {
        try {
            use.run();
        } catch (WhirlException e) {
            Integer line = lines.get(key);
            throw line == null ? e : new WhirlException(file + ":" + line + ": " + e.getMessage(), e);
        }
    }
}
