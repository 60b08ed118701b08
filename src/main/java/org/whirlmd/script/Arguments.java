package org.whirlmd.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.whirlmd.io.Numbers;
import org.whirlmd.model.Require;
import org.whirlmd.model.TypeLabels;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** The words after a command's name, taken from left to right. Each {@code what} names the word in messages. */
final class Arguments {
    private final String command;
    private final List<String> words;
    private final TypeLabels atomLabels;
    private int next;

    Arguments(String command, List<String> words, TypeLabels atomLabels) {
        this.atomLabels = atomLabels;
        this.command = command;
        this.words = words;
    }

    boolean hasNext() {
        return next < words.size();
    }

    /** The next word without taking it, or an empty string. */
    String peek() {
        return hasNext() ? words.get(next) : "";
    }

    /** Takes the next word if it is this one. */
    boolean take(String word) {
        boolean found = hasNext() && peek().equals(word);
        next += found ? 1 : 0;
        return found;
    }

    String word(String what) {
        if (!hasNext()) {
            throw new WhirlException("The " + command + " command is missing its " + what);
        }
        return words.get(next++);
    }

    /** All remaining words; at least one. */
    List<String> rest(String what) {
        List<String> rest = new ArrayList<>();
        do {
            rest.add(word(what));
        } while (hasNext());
        return rest;
    }

    double real(String what) {
        return Numbers.real(word(what));
    }

    Vec3 vector(String what) {
        return new Vec3(real(what), real(what), real(what));
    }

    long integer(String what) {
        return Numbers.integer(word(what));
    }

    int integer(String what, int min, int max) {
        return Require.between(integer(what), min, max, "The " + what + " of " + command);
    }

    int seed() {
        return integer("seed", 1, Integer.MAX_VALUE - 1);
    }

    boolean flag(String what) {
        String word = choice(what, "yes", "no", "on", "off", "true", "false", "1", "0");
        return List.of("yes", "on", "true", "1").contains(word);
    }

    /** One of the given words. A "style" may have an accelerator suffix. */
    String choice(String what, String... allowed) {
        String word = what.equals("style") ? AcceleratorCommands.plain(word(what)) : word(what);
        if (!List.of(allowed).contains(word)) {
            throw new WhirlException(
                    unsupported(what, word).getMessage() + "; supported: " + String.join(", ", allowed));
        }
        return word;
    }

    /** A constant of an enum, by its lower-case name. */
    <E extends Enum<E>> E choice(String what, Class<E> type) {
        String[] names =
                Stream.of(type.getEnumConstants()).map(Arguments::spelling).toArray(String[]::new);
        return Enum.valueOf(type, choice(what, names).toUpperCase(Locale.ROOT));
    }

    /** How a script writes a constant of an enum. */
    static String spelling(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }

    /** x, y or z as 0, 1 or 2. */
    int axis(String what) {
        return choice(what, "x", "y", "z").charAt(0) - 'x';
    }

    /** One atom type from 1 to max, by its number or its label. */
    int type(String what, int max) {
        return Require.between(Numbers.integer(numbered(word(what))), 1, max, "The " + what + " of " + command);
    }

    /** The number of the atom type with this label, or else the word itself. */
    String numbered(String word) {
        return atomLabels.type(word).stream()
                .mapToObj(Integer::toString)
                .findAny()
                .orElse(word);
    }

    /**
     * A number from 1 to max, or a range of them: {@code *}, {@code *n}, {@code m*} or {@code m*n}. Where {@code what}
     * ends in "type", also the label of an atom type.
     */
    Range range(String what, int max) {
        String word = what.endsWith("type") ? numbered(word(what)) : word(what);
        int star = word.indexOf('*');
        long first = star == 0 ? 1 : Numbers.integer(star < 0 ? word : word.substring(0, star));
        long last = star < 0 ? first : star == word.length() - 1 ? max : Numbers.integer(word.substring(star + 1));
        int checkedFirst = Require.between(first, 1, max, "The " + what + " of " + command);
        return new Range(checkedFirst, Require.between(last, checkedFirst, max, "The last " + what + " of " + command));
    }

    /** Both ends belong to it. */
    record Range(int first, int last) {
        boolean contains(int value) {
            return value >= first && value <= last;
        }

        IntStream stream() {
            return IntStream.rangeClosed(first, last);
        }
    }

    /** Refuses any word that is left. */
    void end() {
        if (hasNext()) {
            throw unknown(peek());
        }
    }

    WhirlException unknown(String keyword) {
        return unsupported("keyword", keyword);
    }

    WhirlException unsupported(String what, String word) {
        return new WhirlException("Unknown or unsupported " + command + " " + what + " '" + word + "'");
    }
}
