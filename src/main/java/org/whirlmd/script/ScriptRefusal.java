package org.whirlmd.script;

import java.io.Serial;
import java.util.List;
import org.whirlmd.model.WhirlException;

/** The check has found that a script cannot reach its end. Nothing of the script has been run. */
public final class ScriptRefusal extends WhirlException {
    @Serial
    private static final long serialVersionUID = 1L;

    private final String[] problems;

    ScriptRefusal(List<String> problems) {
        super(String.join("\n", problems));
        this.problems = problems.toArray(String[]::new);
    }

    /** Each starts with its file and line. */
    public List<String> problems() {
        return List.of(problems);
    }
}
