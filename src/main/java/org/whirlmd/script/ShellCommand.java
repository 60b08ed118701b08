package org.whirlmd.script;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Set;
import org.whirlmd.io.FileErrors;
import org.whirlmd.model.WhirlException;
import org.whirlmd.world.World;

/** {@code shell}. As in LAMMPS, an action that fails is a warning, and only the first process acts. */
final class ShellCommand {
    /** The actions that cannot put new text under a file's name. */
    static final Set<String> WRITING_NOTHING = Set.of("cd", "mkdir", "rm", "rmdir", "putenv");

    @FunctionalInterface
    private interface Action {
        void apply(Path path) throws IOException;
    }

    private ShellCommand() {}

    static void register(Commands commands) {
        commands.add("shell", ShellCommand::execute)
                .keywords("`cd mkdir mv rm rmdir putenv`, or any other command line");
    }

    static void requireAllowed(Session session) {
        if (!session.allowsShell) {
            throw new WhirlException("The shell command is switched off");
        }
    }

    private static void execute(ScriptState state, Arguments arguments) {
        Session session = state.session;
        requireAllowed(session);
        World.onFirst(() -> act(state, arguments));
        while (!World.isFirst() && arguments.hasNext()) {
            arguments.word("argument");
        }
        session.folder = World.path(() -> session.folder);
    }

    private static void act(ScriptState state, Arguments arguments) {
        Session session = state.session;
        if (arguments.take("cd")) {
            attempt(state, "enter", List.of(arguments.word("folder")), folder -> {
                requireKind(folder, true);
                session.folder = folder.toRealPath();
            });
        } else if (arguments.take("mkdir")) {
            attempt(state, "create", arguments.rest("folder"), Files::createDirectories);
        } else if (arguments.take("rmdir")) {
            attempt(state, "remove", arguments.rest("folder"), folder -> Files.delete(requireKind(folder, true)));
        } else if (arguments.take("rm")) {
            Action removal = arguments.take("-f") ? Files::deleteIfExists : Files::delete;
            attempt(state, "remove", arguments.rest("file name"), file -> removal.apply(requireKind(file, false)));
        } else if (arguments.take("mv")) {
            String source = arguments.word("file name");
            Path target = state.path(arguments.word("new name"));
            arguments.end();
            attempt(state, "move", List.of(source), file -> move(file, target));
        } else if (arguments.take("putenv")) {
            for (String setting : arguments.rest("setting")) {
                String[] parts = setting.split("=", 2);
                session.exported.put(parts[0], parts.length > 1 ? parts[1] : "1");
            }
        } else {
            runProgram(session, String.join(" ", arguments.rest("command")));
        }
    }

    private static void move(Path file, Path target) throws IOException {
        Files.move(
                file,
                Files.isDirectory(target) ? target.resolve(file.getFileName()) : target,
                StandardCopyOption.REPLACE_EXISTING);
    }

    private static Path requireKind(Path path, boolean folder) throws IOException {
        if (Files.exists(path) && Files.isDirectory(path) != folder) {
            throw new IOException(folder ? "Not a directory" : "Is a directory");
        }
        return path;
    }

    private static void attempt(ScriptState state, String verb, List<String> names, Action action) {
        for (String name : names) {
            try {
                action.apply(state.path(name));
            } catch (IOException e) {
                state.log.line("WARNING: " + FileErrors.cannot(verb, name, e).getMessage());
            }
        }
    }

    private static void runProgram(Session session, String commandLine) {
        // Standard input may hold the rest of the script, so the program gets none.
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", commandLine)
                .directory(session.folder.toAbsolutePath().toFile())
                .redirectOutput(ProcessBuilder.Redirect.INHERIT)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        try {
            builder.environment().putAll(session.exported);
            Process process = builder.start();
            process.getOutputStream().close();
            int status = process.onExit().join().exitValue();
            if (status != 0) {
                session.log.line("WARNING: The shell command '" + commandLine + "' ended with status " + status);
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new WhirlException("Cannot run '" + commandLine + "': " + e.getMessage(), e);
        }
    }
}
