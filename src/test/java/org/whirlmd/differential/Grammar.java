package org.whirlmd.differential;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rules from which scripts are composed. The head of {@code script.rules} explains their notation. */
final class Grammar {
    sealed interface Part {}

    record Text(String text) implements Part {}

    /** A number from a range, as a multiple of a unit such as {@code energy/length}. */
    record Draw(String low, String high, String unit) implements Part {}

    record Call(String rule) implements Part {}

    /** The text that a rule last gave. */
    record Repeat(String rule) implements Part {}

    /** Text that is put on a list, for later. */
    record Defer(String list, List<Part> parts) implements Part {}

    /** Empties a list, last entry first. */
    record Flush(String list) implements Part {}

    record Choice(List<Option> options) implements Part {}

    record Option(int weight, List<String> conditions, List<String> effects, List<Part> parts) {}

    private static final List<String> FILES = List.of("script", "systems", "forces", "fixes", "measures", "changes");
    private static final Pattern RULE = Pattern.compile("(?ms)^([\\w-]+) =(.*?)(?=^\\S|\\z)"),
            HEAD = Pattern.compile("\\s*([-+!\\w./* ]+) \\?\\s*"),
            LIST = Pattern.compile("\\{([<>])(\\w+) ?"),
            CALL = Pattern.compile("@(@?)(\\w[\\w-]*)"),
            DRAW = Pattern.compile("<(-?\\d+(?:\\.\\d+)?)(?:\\.\\.(-?\\d+(?:\\.\\d+)?))?(?: ([a-z*/^\\d]+))?>");

    static final Grammar OF_SCRIPTS = new Grammar(String.join(
            "\n", FILES.stream().map(name -> Folder.resource(name + ".rules")).toList()));

    private final Map<String, Choice> rules = new HashMap<>();

    Grammar(String text) {
        RULE.matcher(text.replaceAll("(?m)^ *#.*\n", "")).results().forEach(rule -> {
            Parser parser = new Parser(rule.group(2).strip().replaceFirst("^\\|", "") + "}");
            if (rules.put(rule.group(1), parser.choice()) != null || parser.at < parser.text.length()) {
                throw new IllegalArgumentException("Defined twice, or with a stray brace: " + rule.group(1));
            }
        });
    }

    Choice rule(String name) {
        return Objects.requireNonNull(rules.get(name), () -> "There is no rule " + name);
    }

    /** All options of all rules, with those nested in them. */
    List<Option> options() {
        List<Option> all = new ArrayList<>();
        collect(List.copyOf(rules.values()), all);
        return all;
    }

    private static void collect(List<Part> parts, List<Option> all) {
        for (Part part : parts) {
            if (part instanceof Choice(List<Option> options)) {
                all.addAll(options);
                options.forEach(option -> collect(option.parts(), all));
            } else if (part instanceof Defer deferred) {
                collect(deferred.parts(), all);
            }
        }
    }

    private static final class Parser {
        private final String text;
        private final Matcher matcher;
        private int at;

        Parser(String text) {
            this.text = text.replaceAll("\\s*\n\\s*\\|", "|");
            matcher = HEAD.matcher(this.text);
        }

        /** Reads options up to and including the closing brace. */
        Choice choice() {
            List<Option> options = new ArrayList<>();
            do {
                options.add(option());
            } while (text.charAt(at++) == '|');
            return new Choice(options);
        }

        private Option option() {
            int weight = 1;
            List<String> conditions = new ArrayList<>(), effects = new ArrayList<>();
            for (String word : takes(HEAD) ? List.of(matcher.group(1).strip().split(" +", -1)) : List.<String>of()) {
                if (word.matches("\\d+")) {
                    weight = Integer.parseInt(word);
                } else {
                    (word.matches("[-+].*") ? effects : conditions).add(word);
                }
            }
            return new Option(weight, conditions, effects, parts());
        }

        private List<Part> parts() {
            List<Part> parts = new ArrayList<>();
            while (text.charAt(at) != '|' && text.charAt(at) != '}') {
                parts.add(part());
            }
            return parts;
        }

        private Part part() {
            if (takes(DRAW)) {
                return new Draw(
                        matcher.group(1),
                        Objects.requireNonNullElse(matcher.group(2), matcher.group(1)),
                        Objects.requireNonNullElse(matcher.group(3), ""));
            }
            if (takes(CALL)) {
                return matcher.group(1).isEmpty() ? new Call(matcher.group(2)) : new Repeat(matcher.group(2));
            }
            if (takes(LIST)) {
                Part part = matcher.group(1).equals("<")
                        ? new Flush(matcher.group(2))
                        : new Defer(matcher.group(2), parts());
                at++;
                return part;
            }
            char next = text.charAt(at++);
            return next == '{' ? choice() : new Text(String.valueOf(next));
        }

        private boolean takes(Pattern pattern) {
            boolean found =
                    matcher.usePattern(pattern).region(at, text.length()).lookingAt();
            at = found ? matcher.end() : at;
            return found;
        }
    }
}
