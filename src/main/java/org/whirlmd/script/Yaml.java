package org.whirlmd.script;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lines of a table in YAML, as thermo output and {@code fix ave/time} write them. */
final class Yaml {
    private Yaml() {}

    static String keywords(Stream<String> titles) {
        return "keywords: " + sequence(titles.map(title -> "'" + title.replace("'", "''") + "'"));
    }

    static String row(Stream<String> values) {
        return "  - " + sequence(values);
    }

    private static String sequence(Stream<String> items) {
        return items.map(item -> item + ", ").collect(Collectors.joining("", "[", "]"));
    }
}
