package org.whirlmd.differential;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.whirlmd.script.PotentialFiles;

/** Where scripts run. Each run has a folder of its own inside, and finds molecules and potentials one level up. */
record Folder(Path path) {
    private static final List<String> INPUTS =
            List.of("dimer.mol", "water.mol", "star.mol", "branched.mol", "ring.mol", "terms.table");

    static Folder prepare(Path path) throws IOException {
        PotentialFiles.writeAll(Files.createDirectories(path));
        for (String name : INPUTS) {
            Files.writeString(path.resolve(name), resource(name));
        }
        return new Folder(path.toAbsolutePath());
    }

    /** An empty folder but for the script, which is {@code test.in}. */
    Path roomFor(Sample sample, Runner runner) throws IOException {
        Path room = Files.createDirectories(path.resolve(sample.seed() + "-" + runner.name()));
        empty(room);
        Files.writeString(room.resolve("test.in"), sample.script());
        return room;
    }

    static void remove(Path room) throws IOException {
        empty(room);
        Files.delete(room);
    }

    private static void empty(Path room) throws IOException {
        try (Stream<Path> files = Files.list(room)) {
            for (Path file : files.toList()) {
                Files.delete(file);
            }
        }
    }

    static String resource(String name) {
        try (InputStream stream = Objects.requireNonNull(Folder.class.getResourceAsStream(name), name)) {
            return new String(stream.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
