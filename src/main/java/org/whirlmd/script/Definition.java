package org.whirlmd.script;

import org.whirlmd.model.Group;

/** A {@code compute} or {@code fix} command, read up to and including its style. */
record Definition(ScriptState state, String id, Group group, String style, Arguments arguments) {
    Analysis analysis() {
        return Analysis.of(state);
    }
}
