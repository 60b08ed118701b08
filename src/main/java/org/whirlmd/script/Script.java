package org.whirlmd.script;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.whirlmd.io.LineReader;
import org.whirlmd.model.WhirlException;

/** The commands of a file, a stream or a branch. They are kept once read, so that {@code jump} can return to them. */
final class Script {
    /** One command, with its continuation lines joined. Line 0 stands for no place in any file. */
    record Statement(String file, int line, String text) {
        /** Messages quote their input, which may be of any length. */
        private static final int ENDS = 1000;

        String locate(@Nullable String message) {
            String whole = String.valueOf(message);
            return (line == 0 ? "" : file + ":" + line + ": ")
                    + (whole.length() > 3 * ENDS
                            ? whole.substring(0, ENDS) + " ... " + whole.substring(whole.length() - ENDS)
                            : whole);
        }
    }

    /** Whether these are the arguments of a command, such as the branch of an {@code if}. */
    final boolean isInline;

    private final List<Statement> statements = new ArrayList<>();
    private final Map<String, Integer> labels = new HashMap<>();
    private @Nullable LineReader unread;

    private Script(@Nullable LineReader unread, boolean isInline) {
        this.unread = unread;
        this.isInline = isInline;
    }

    /** Reads no further than it must, since the writer of a stream may be waiting for results. */
    static Script streaming(LineReader reader) {
        return new Script(reader, false);
    }

    static Script load(LineReader reader) {
        Script script = streaming(reader);
        script.at(Integer.MAX_VALUE);
        return script;
    }

    static Script load(Path file) {
        try (LineReader reader = LineReader.open(file)) {
            return load(reader);
        }
    }

    /** Commands that messages place at the statement that holds them. */
    static Script inline(Statement holder, List<String> commands) {
        Script script = new Script(null, true);
        commands.forEach(text -> script.statements.add(new Statement(holder.file(), holder.line(), text)));
        return script;
    }

    /** The part that can be read without waiting. */
    Script arrived() {
        while (unread != null && unread.isReady()) {
            at(statements.size());
        }
        Script part = new Script(null, isInline);
        part.statements.addAll(statements);
        part.labels.putAll(labels);
        return part;
    }

    /** Null beyond the end. */
    @Nullable
    Statement at(int index) {
        while (index >= statements.size() && unread != null) {
            String line = unread.next();
            if (line == null) {
                unread = null;
            } else {
                add(new Statement(unread.name(), unread.number(), withContinuations(line, unread)));
            }
        }
        return index < statements.size() ? statements.get(index) : null;
    }

    /** The index of the first {@code label} command with this name. */
    int indexOf(String label) {
        while (!labels.containsKey(label)) {
            if (at(statements.size()) == null) {
                throw new WhirlException("There is no label '" + label + "' to jump to");
            }
        }
        return labels.get(label);
    }

    private void add(Statement statement) {
        Syntax.label(statement.text()).ifPresent(label -> labels.putIfAbsent(label, statements.size()));
        statements.add(statement);
    }

    /** Joins the lines that follow a final {@code &} or lie within triple quotes. */
    private static String withContinuations(String first, LineReader reader) {
        StringBuilder text = new StringBuilder();
        boolean quoted = false;
        for (String line = Syntax.plain(first); ; ) {
            String trimmed = line.stripTrailing();
            boolean continued = trimmed.endsWith("&");
            quoted ^= Syntax.togglesTripleQuotes(line);
            String next = continued || quoted ? reader.next() : null;
            if (next == null) {
                return text.append(line).toString();
            }
            text.append(continued ? trimmed.substring(0, trimmed.length() - 1) : line + "\n");
            line = Syntax.plain(next);
        }
    }
}
