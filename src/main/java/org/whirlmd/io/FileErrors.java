package org.whirlmd.io;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.whirlmd.model.WhirlException;

/**
 * Words a failed read or write for users.
 *
 * @hidden
 */
public final class FileErrors {
    private FileErrors() {}

    /** For example "Cannot write out.dump: No space left on device". */
    public static WhirlException cannot(String verb, Object file, IOException cause) {
        String reason = switch (cause) {
            case NoSuchFileException _ -> "No such file or directory";
            case AccessDeniedException _ -> "Permission denied";
            case FileSystemException failure -> failure.getReason();
            case EOFException _ -> "It ends too early";
            default -> cause.getMessage();
        };
        return new WhirlException("Cannot " + verb + " " + file + ": " + reason, cause);
    }

    /** Does something with what a file held. An error gets the file's name, unless it has that. */
    public static void about(Path file, Runnable use) {
        try {
            use.run();
        } catch (WhirlException e) {
            throw naming(file, e);
        }
    }

    public static WhirlException naming(Path file, WhirlException fault) {
        String message = String.valueOf(fault.getMessage());
        return message.contains(file + ":") ? fault : new WhirlException(file + ": " + message, fault);
    }
}
