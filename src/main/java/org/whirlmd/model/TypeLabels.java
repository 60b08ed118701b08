package org.whirlmd.model;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** Names for atom types, which scripts and data files may use in place of numbers. */
public final class TypeLabels {
    private final int types;
    private final Map<String, Integer> typeByLabel = new HashMap<>();
    private final Map<Integer, String> labelByType = new HashMap<>();

    public TypeLabels(int types) {
        this.types = types;
    }

    /** Whether a word has the form of a label, and so cannot be a number or a range. */
    public static boolean isLabel(String word) {
        return !word.isEmpty()
                && "0123456789*#".indexOf(word.charAt(0)) < 0
                && word.chars().noneMatch(Character::isWhitespace);
    }

    /** Names a type, in place of any label that it had. */
    public void set(int type, String label) {
        Require.between(type, 1, types, "An atom type");
        if (!isLabel(label)) {
            throw new WhirlException(
                    "A type label has no blanks and does not start with a digit, * or #, unlike '" + label + "'");
        }
        if (type(label).orElse(type) != type) {
            throw new WhirlException("The label '" + label + "' belongs to atom type " + typeByLabel.get(label));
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
        return type(label).orElseThrow(() -> new WhirlException("No atom type has the label '" + label + "'"));
    }

    public Optional<String> label(int type) {
        return Optional.ofNullable(labelByType.get(type));
    }

    /** The label of this type, which must have one. */
    public String requireLabel(int type) {
        return label(type).orElseThrow(() -> new WhirlException("Atom type " + type + " has no label"));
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
