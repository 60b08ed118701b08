package org.whirlmd.model;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** Names for the types of atoms or of bonded terms, which scripts and data files may use in place of numbers. */
public final class TypeLabels {
    private final int types;
    private final String title;
    private final String anyType;
    private final Map<String, Integer> typeByLabel = new HashMap<>();
    private final Map<Integer, String> labelByType = new HashMap<>();

    /** For atom types. */
    public TypeLabels(int types) {
        this(types, "Atom");
    }

    TypeLabels(int types, String title) {
        this.types = types;
        this.title = title;
        anyType = ("AI".indexOf(title.charAt(0)) < 0 ? "A " : "An ") + title.toLowerCase(Locale.ROOT) + " type";
    }

    /** How many types there are, with a label or without. */
    public int types() {
        return types;
    }

    /** What has these types, such as "Atom" or "Bond". */
    public String title() {
        return title;
    }

    /** The {@link #title()} in lower case. */
    public String noun() {
        return title.toLowerCase(Locale.ROOT);
    }

    /** Such as "An atom type", to begin a message. */
    public String anyType() {
        return anyType;
    }

    /** Returns the type if there is one with this number. */
    public int requireNumber(long type) {
        return Require.between(type, 1, types, anyType);
    }

    /** Whether a word has the form of a label, and so cannot be a number or a range. */
    public static boolean isLabel(String word) {
        return !word.isEmpty()
                && "0123456789*#".indexOf(word.charAt(0)) < 0
                && word.chars().noneMatch(Character::isWhitespace);
    }

    /** Names a type, in place of any label that it had. */
    public void set(int type, String label) {
        requireNumber(type);
        if (!isLabel(label)) {
            throw new WhirlException(
                    "A type label has no blanks and does not start with a digit, * or #, unlike '" + label + "'");
        }
        if (type(label).orElse(type) != type) {
            throw new WhirlException(
                    "The label '" + label + "' belongs to " + noun() + " type " + typeByLabel.get(label));
        }
        typeByLabel.remove(labelByType.put(type, label));
        typeByLabel.put(label, type);
    }

    /** Takes over all labels of another set. */
    public void setAll(TypeLabels others) {
        others.labelByType.forEach(this::set);
    }

    public OptionalInt type(String label) {
        Integer type = typeByLabel.get(label);
        return type == null ? OptionalInt.empty() : OptionalInt.of(type);
    }

    /** The type with this label, which must exist. */
    public int requireType(String label) {
        return type(label)
                .orElseThrow(() -> new WhirlException("No " + noun() + " type has the label '" + label + "'"));
    }

    public Optional<String> label(int type) {
        return Optional.ofNullable(labelByType.get(type));
    }

    /** The label of this type, which must have one. */
    public String requireLabel(int type) {
        return label(type).orElseThrow(() -> new WhirlException(title + " type " + type + " has no label"));
    }

    public boolean isEmpty() {
        return labelByType.isEmpty();
    }

    /** Whether every type has a label. */
    public boolean isComplete() {
        return labelByType.size() == types;
    }

    public void clear() {
        typeByLabel.clear();
        labelByType.clear();
    }
}
