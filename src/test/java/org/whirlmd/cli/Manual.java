package org.whirlmd.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads README.md and the pages under docs/. */
final class Manual {
    private static final Pattern GIVEN_OR_BLOCK =
            Pattern.compile("(?ms)^<!-- given: ([\\w-]+) -->|^ *```(\\w*)\n(.*?)^ *```");

    /**
     * A fenced block.
     *
     * @param given the fixture that the last comment {@code <!-- given: NAME -->} above it on its page names, or "nothing"
     */
    record Block(Path page, long line, String language, String given, String text) {
        String place() {
            return page + ":" + line;
        }
    }

    private Manual() {}

    static List<Path> pages() {
        return Stream.concat(Stream.of(Path.of("README.md"), Path.of("CHANGELOG.md")), files("docs", ".md").stream())
                .toList();
    }

    static List<Block> blocks(Path page) {
        String text = read(page), given = "nothing";
        List<Block> blocks = new ArrayList<>();
        for (Matcher found = GIVEN_OR_BLOCK.matcher(text); found.find(); ) {
            if (found.group(1) != null) {
                given = found.group(1);
            } else {
                long line = text.substring(0, found.start()).lines().count() + 1;
                blocks.add(new Block(page, line, found.group(2), given, found.group(3)));
            }
        }
        return blocks;
    }

    /** The files in and below a folder whose names end so. */
    static List<Path> files(String folder, String ending) {
        try (Stream<Path> all = Files.walk(Path.of(folder))) {
            return all.filter(
                            file -> Files.isRegularFile(file) && file.toString().endsWith(ending))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
