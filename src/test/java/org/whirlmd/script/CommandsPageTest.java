package org.whirlmd.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Keeps the page of commands equal to the registry, and writes it on request. */
class CommandsPageTest {
    private static final Path PAGE = Path.of("docs/commands.md");
    private static final String UPDATE = "bin/test -Dtest=CommandsPageTest -Dwhirl.docs.update=true";

    @Test
    void thePageListsTheRegistry() throws IOException {
        String page = page(new Commands().all());
        if (Boolean.getBoolean("whirl.docs.update")) {
            Files.writeString(PAGE, page);
        }
        assertThat(PAGE).as("Out of date: run " + UPDATE).hasContent(page);
    }

    private static String page(Map<String, Commands.Entry> commands) {
        StringBuilder page = new StringBuilder("""
                # Commands

                <!-- Generated from the registry of commands by: %s -->

                The commands, styles and keywords that Whirl accepts. Each means what the
                [LAMMPS manual](https://docs.lammps.org/Commands_all.html) says; [scripts.md](scripts.md) has the language.
                A style may carry an accelerator suffix such as `/gpu` or `/kk`.

                | Command | Styles | Keywords |
                |---|---|---|
                """.formatted(UPDATE));
        StringBuilder sections = new StringBuilder();
        commands.forEach((name, entry) -> {
            String styles = entry.keywordsByStyle.keySet().stream().collect(Collectors.joining(" ", "`", "`"));
            if (entry.keywordsByStyle.values().stream().anyMatch(keywords -> !keywords.isEmpty())) {
                styles = "[Below](#" + name + ")";
                sections.append("\n## " + name + "\n\n| Style | Keywords |\n|---|---|\n");
                new TreeMap<>(entry.keywordsByStyle)
                        .forEach((style, keywords) -> sections.append(row(style, keywords)));
            }
            page.append(row(name, entry.keywordsByStyle.isEmpty() ? "" : styles, entry.keywords));
        });
        return page.append(sections).toString();
    }

    private static String row(String name, String... cells) {
        return "| `" + name + "` | " + String.join(" | ", cells) + " |\n";
    }
}
