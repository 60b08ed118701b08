package org.whirlmd.script;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.WhirlException;
import org.whirlmd.script.Courses.Course;
import org.whirlmd.script.formula.Condition;
import org.whirlmd.world.World;

/**
 * The check before a run. It rehearses a script: variables, branches, loops and includes act as they would, and all
 * other commands are only looked up. Where the way depends on results of the simulation, it follows every way. The
 * script is refused only if each of them meets a problem.
 */
final class Check {
    private static final int MAX_STATEMENTS = 1_000_000;

    /** A file with more is hardly a script. */
    private static final int MAX_PROBLEMS = 100;

    private static final Set<String> STEERING = Set.of("variable", "if", "next", "jump", "include", "quit", "shell");
    private static final Set<String> STYLES_SET_BY_RUNNING = Set.of("file", "atomfile", "getenv", "timer", "internal");
    /** The words after which commands name a text file that they write. */
    private static final Set<String> BEFORE_OUTPUT = Set.of("file", "append", "write", "log", "write_coeff");
    /** Among the written files, this stands for all. */
    private static final String ANY_FILE = Unknowable.TEXT;

    private static final Pattern DEFINITION = Pattern.compile("\\s*variable\\s+(\\w+)\\s");

    private final Session rehearsal;
    private final Flow flow;
    private final @Nullable Script unfinished;
    private final Map<Path, Script> files = new HashMap<>();
    private final Courses courses = new Courses();
    private final Deque<Course> pending = new ArrayDeque<>();
    private final Set<String> problems = new LinkedHashSet<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Set<String> written = new HashSet<>();
    private boolean faultless = true;
    private boolean mayFinish;
    private boolean mayFail;
    private boolean mayRepeat;
    /** Set once commands have been passed over that could define anything. */
    private boolean blind;

    private int statements;

    private Check(Session session, @Nullable Script unfinished) {
        Log log = new Log(this::noteWarning, _ -> {}, Log.Echo.NONE);
        this.rehearsal = new Session(session.simulation, log, Progress.NONE, session.commands, true);
        this.flow = rehearsal.flow;
        this.unfinished = unfinished;
        flow.loader = file -> files.computeIfAbsent(identity(file), _ -> Script.load(file));
        flow.skipsJump = session.flow.skipsJump;
        rehearsal.folder = session.folder;
        rehearsal.allowsShell = session.allowsShell;
        session.variables
                .all()
                .forEach((name, variable) -> rehearsal.variables.define(
                        name,
                        STYLES_SET_BY_RUNNING.contains(Arguments.spelling(variable.style()))
                                ? new Variable.Unknown()
                                : variable));
    }

    /**
     * Logs warnings, or throws a {@link ScriptRefusal}.
     *
     * @param complete false if more of the script may yet arrive
     */
    static void inspect(Session session, Script script, @Nullable Path file, boolean complete) {
        World.onFirst(() -> inspectAlone(session, script, file, complete));
        World.meet();
    }

    private static void inspectAlone(Session session, Script script, @Nullable Path file, boolean complete) {
        Check check = new Check(session, complete ? null : script);
        if (file != null) {
            check.files.put(identity(file), script);
        }
        check.flow.enter(script);
        check.fork();
        while (!check.pending.isEmpty()) {
            check.follow(check.pending.pop());
        }
        // A script that loops for ever, until it is stopped from outside, has no end to reach.
        if (!check.problems.isEmpty() && !check.mayFinish && (check.mayFail || !check.mayRepeat)) {
            throw new ScriptRefusal(List.copyOf(check.problems));
        }
        check.warnings.forEach(warning -> session.log.line("WARNING: " + warning));
        check.problems.forEach(
                problem -> session.log.line("WARNING: " + problem + " (the script stops if it gets there)"));
    }

    private void follow(Course course) {
        restore(course);
        while (flow.advance(0)) {
            if (++statements > MAX_STATEMENTS || problems.size() >= MAX_PROBLEMS) {
                break;
            }
            try {
                if (!rehearse(
                        Syntax.words(rehearsal.variables.substitute(Syntax.withoutComment(flow.current.text()))))) {
                    return;
                }
            } catch (WhirlException | InvalidPathException e) {
                if (!blind) {
                    fault(e.getMessage());
                }
                // Later uses of a variable that could not be defined are no problems of their own.
                Matcher definition = DEFINITION.matcher(flow.current.text());
                if (definition.lookingAt()) {
                    rehearsal.variables.forget(definition.group(1));
                }
                if (flow.depth() == Flow.MAX_DEPTH) {
                    break;
                }
            } catch (StackOverflowError e) {
                loseSight();
            } catch (OutOfMemoryError e) {
                throw new WhirlException(flow.current.locate(WhirlException.describe(e)), e);
            }
        }
        noteEnd();
    }

    private void noteEnd() {
        mayFinish |= faultless;
        mayFail |= !faultless;
    }

    /** Returns false if the course has joined one that was followed before. */
    private boolean rehearse(List<String> words) {
        if (words.isEmpty()) {
            return true;
        }
        if (Unknowable.isIn(words.getFirst())) {
            loseSight();
            return true;
        }
        Optional<String> unsupported = rehearsal.commands.whyUnsupported(words);
        if (unsupported.isPresent()) {
            fault(unsupported.get());
            if (words.getFirst().equals("variable")) {
                rehearsal.variables.forget(words.get(1));
            }
            return true;
        }
        switch (words.getFirst()) {
            case "if" -> {
                return choose(words);
            }
            case "next" -> {
                return next(words);
            }
            case "jump" -> {
                return open(words) && arrive();
            }
            case "include" -> open(words);
            case "quit" -> flow.quit(0);
            case "variable" -> define(words);
            case "shell" -> shell(words);
            case "run" -> repeat(words);
            default -> noteOutput(words);
        }
        if (words.size() > 1 && words.getFirst().equals("print")) {
            rehearsal.variables.substitute(words.get(1));
        }
        return true;
    }

    private boolean choose(List<String> words) {
        boolean forked = false;
        for (FlowCommands.Branch branch : FlowCommands.branches(rehearsal.commands.arguments(rehearsal.state, words))) {
            String condition = rehearsal.variables.substitute(branch.condition());
            if (Unknowable.isIn(condition)) {
                if (!forked && !arrive()) {
                    return false;
                }
                forked = true;
                Flow.Place after = flow.place;
                flow.enter(branch.commands());
                fork();
                flow.place = after;
            } else if (Condition.holds(condition)) {
                flow.enter(branch.commands());
                break;
            }
        }
        return true;
    }

    private boolean next(List<String> words) {
        List<String> names = words.subList(1, words.size());
        if (names.stream().anyMatch(Unknowable::isIn)) {
            loseSight();
        } else if (!blind
                && names.stream().noneMatch(name -> rehearsal.variables.get(name) instanceof Variable.Unknown)) {
            execute(words);
            return true;
        }
        names.forEach(rehearsal.variables::forget);
        if (!arrive()) {
            return false;
        }
        fork();
        flow.skipsJump = true;
        return true;
    }

    /** Follows an include or a jump. Returns false if that cannot be done. */
    private boolean open(List<String> words) {
        if (words.size() < 2 || (flow.skipsJump && words.getFirst().equals("jump"))) {
            execute(words);
            return true;
        }
        String name = rehearsal.variables.substitute(words.get(1));
        if (Unknowable.isIn(name) || words.stream().anyMatch(Unknowable::isIn)) {
            loseSight();
            return false;
        }
        if (!name.equals("SELF") && mayBeWritten(rehearsal.state.path(name))) {
            loseSight();
        }
        try {
            execute(words);
            return true;
        } catch (WhirlException e) {
            if (name.equals("SELF") && flow.self().equals(unfinished)) {
                loseSight();
                return false;
            }
            throw e;
        }
    }

    private boolean mayBeWritten(Path file) {
        // Scripts jump to themselves by name, and do not rewrite themselves.
        return !flow.self().equals(files.get(identity(file)))
                && (written.contains(ANY_FILE) || written.contains(String.valueOf(file.getFileName())));
    }

    private void define(List<String> words) {
        if (words.size() > 1 && Unknowable.isIn(words.get(1))) {
            loseSight();
        } else if (words.size() > 2
                && (STYLES_SET_BY_RUNNING.contains(words.get(2))
                        || words.stream().anyMatch(Unknowable::isIn))) {
            rehearsal.variables.forget(words.get(1));
        } else {
            execute(words);
        }
    }

    private void shell(List<String> words) {
        ShellCommand.requireAllowed(rehearsal);
        String action = words.size() > 1 ? words.get(1) : "";
        if (action.equals("cd") && words.size() == 3 && isFolder(words.get(2))) {
            execute(words);
        } else if (action.equals("cd") || !ShellCommand.WRITING_NOTHING.contains(action)) {
            written.add(ANY_FILE);
        }
    }

    private boolean isFolder(String name) {
        return !Unknowable.isIn(name) && Files.isDirectory(rehearsal.state.path(name));
    }

    /** The commands of {@code run every} are followed once, which is too few if they steer the script. */
    private void repeat(List<String> words) {
        int every = words.indexOf("every");
        List<String> commands = every < 0 ? List.of() : words.subList(Math.min(every + 2, words.size()), words.size());
        if (commands.stream().anyMatch(line -> STEERING.contains(line.strip().split("\\s", 2)[0]))) {
            loseSight();
        }
        if (!commands.equals(RunRequest.NO_COMMANDS)) {
            flow.enter(commands);
        }
    }

    private void noteOutput(List<String> words) {
        for (int at = 1; at < words.size(); at++) {
            if (BEFORE_OUTPUT.contains(words.get(at - 1))) {
                String name = words.get(at);
                written.add(Unknowable.isIn(name) ? ANY_FILE : name.substring(name.lastIndexOf('/') + 1));
            }
        }
    }

    private void execute(List<String> words) {
        rehearsal.commands.execute(rehearsal.state, words);
    }

    /** From here the script could do anything, and so it might well end without fault. */
    private void loseSight() {
        noteEnd();
        blind = true;
    }

    private void fault(@Nullable String message) {
        problems.add(flow.current.locate(message));
        faultless = false;
    }

    private void noteWarning(String line) {
        warnings.add(flow.current.locate(line.strip().replaceFirst("^WARNING: ", "")));
    }

    /** Leaves a copy of the course to be followed later. */
    private void fork() {
        pending.push(course());
    }

    private boolean arrive() {
        Optional<Course> onward = courses.arrive(course());
        onward.ifPresent(this::restore);
        mayRepeat |= faultless && onward.isEmpty();
        return onward.isPresent();
    }

    private Course course() {
        // Copies cost time and memory too.
        statements += rehearsal.variables.count() + written.size();
        return new Course(
                new Courses.Position(flow.place, flow.skipsJump, rehearsal.folder, faultless),
                new Courses.Facts(rehearsal.variables.all(), Set.copyOf(written)));
    }

    private void restore(Course course) {
        flow.place = course.position().place();
        flow.skipsJump = course.position().skipsJump();
        rehearsal.folder = course.position().folder();
        faultless = course.position().faultless();
        rehearsal.variables.replaceAll(course.facts().variables());
        written.clear();
        written.addAll(course.facts().written());
    }

    private static Path identity(Path file) {
        return file.toAbsolutePath().normalize();
    }
}
