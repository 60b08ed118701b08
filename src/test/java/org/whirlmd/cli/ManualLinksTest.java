package org.whirlmd.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ManualLinksTest {
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)#?([^)]*)\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

    @Test
    void linksLeadToFilesAndHeadings() {
        assertThat(Manual.pages())
                .allSatisfy(page -> assertThat(LINK.matcher(Manual.read(page)).results())
                        .filteredOn(link -> !exists(
                                link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1)), link.group(2)))
                        .extracting(link -> link.group())
                        .isEmpty());
    }

    @Test
    void theReadmeListsEveryPage() {
        assertThat(Manual.read(Path.of("README.md")))
                .contains(Manual.files("docs", ".md").stream()
                        .map(page -> "](" + page + ") |")
                        .toList());
    }

    private static boolean exists(Path file, String anchor) {
        return Files.exists(file) && (anchor.isEmpty() || anchors(file).contains(anchor));
    }

    /** As GitHub makes them. */
    private static List<String> anchors(Path page) {
        return HEADING.matcher(Manual.read(page))
                .results()
                .map(heading -> heading.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }
}
