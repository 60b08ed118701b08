package org.whirlmd.io;

import java.io.File;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.whirlmd.model.WhirlException;
import org.whirlmd.world.World;

/** What file names mean: a {@code *} stands for a step, and {@code .gz} for compression. Folders mean only themselves. */
public final class FileNames {
    private FileNames() {}

    /** Replaces the first {@code *} by the step, with leading zeros up to this many digits. */
    public static Path atStep(String pattern, long step, int digits) {
        String number = Long.toString(step);
        return Path.of(replace(pattern, '*', "0".repeat(Math.max(0, digits - number.length())) + number));
    }

    /** Whether the name has a place for the step. */
    public static boolean isSeries(String pattern) {
        return find(pattern, '*') >= 0;
    }

    /** Replaces the first {@code %}, which stands for the process that writes. */
    public static String ofProcess(String pattern, String process) {
        return replace(pattern, '%', process);
    }

    private static String replace(String pattern, char wildcard, String text) {
        int at = find(pattern, wildcard);
        return at < 0 ? pattern : pattern.substring(0, at) + text + pattern.substring(at + 1);
    }

    private static int find(String pattern, char wildcard) {
        return pattern.indexOf(wildcard, pattern.lastIndexOf(File.separatorChar) + 1);
    }

    /** The existing file whose {@code *} stands for the highest step. A name without one stands for itself. */
    public static Path latest(String pattern) {
        return World.path(() -> findLatest(pattern));
    }

    private static Path findLatest(String pattern) {
        String name = new File(pattern).getName();
        int star = name.indexOf('*');
        if (star < 0) {
            return Path.of(pattern);
        }
        Pattern numbered = Pattern.compile("^" + Pattern.quote(name.substring(0, star)) + "(\\d+)"
                + Pattern.quote(name.substring(star + 1)) + "$");
        Path folder = folder(pattern);
        try (Stream<Path> files = Files.list(folder)) {
            return files.flatMap(
                            file -> numbered.matcher(file.toFile().getName()).results())
                    .max(Comparator.comparing((MatchResult match) -> new BigInteger(match.group(1))))
                    .map(match -> folder.resolve(match.group()))
                    .orElseThrow(() -> new WhirlException("No file has a name like " + pattern));
        } catch (IOException e) {
            throw FileErrors.cannot("read", pattern, e);
        }
    }

    /** Fails now if later output could not be written because its folder is missing or closed to this user. */
    public static void requireFolder(String pattern) {
        if (!World.isFirst()) {
            return;
        }
        Path folder = folder(pattern);
        if (!Files.isDirectory(folder)) {
            throw FileErrors.cannot("write", pattern, new NoSuchFileException(folder.toString()));
        }
        if (!Files.isWritable(folder)) {
            throw FileErrors.cannot("write", pattern, new AccessDeniedException(folder.toString()));
        }
    }

    static boolean isCompressed(String name) {
        if (Stream.of(".zst", ".bz2", ".xz", ".lzma", ".lz4").anyMatch(name::endsWith)) {
            throw new WhirlException("The only supported compression is gzip, with the ending .gz, unlike " + name);
        }
        return name.endsWith(".gz");
    }

    private static Path folder(String name) {
        return Path.of(Objects.requireNonNullElse(new File(name).getParent(), ""));
    }
}
