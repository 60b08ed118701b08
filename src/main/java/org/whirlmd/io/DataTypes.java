package org.whirlmd.io;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Require;
import org.whirlmd.model.TypeLabels;
import org.whirlmd.model.WhirlException;

/** From the type numbers and labels of a data file to the types of the system that it is read for. */
final class DataTypes {
    private final int count;

    private final boolean adding;
    private final int[] byNumber;
    private final TypeLabels known;
    private final Map<Integer, String> defined = new HashMap<>();
    private final boolean[] hasLabel;
    private final Set<String> names = new HashSet<>();

    /** Where the search goes on for a type to give a new label. */
    private int lowestFree;

    /** Takes the labels that the system has so far, and adds the file's to them. */
    DataTypes(int inFile, TypeLabels known, int offset, boolean adding) {
        this.known = known;
        lowestFree = offset + 1;
        this.adding = adding;
        count = known.types();
        byNumber = IntStream.rangeClosed(offset + 1, offset + inFile).toArray();
        hasLabel = new boolean[inFile];
    }

    static DataTypes ofAtoms(int inFile, DataReader settings) {
        AtomSystem target = settings.target;
        TypeLabels known = new TypeLabels(
                target != null
                        ? target.types()
                        : Require.between(
                                (long) inFile + settings.extraTypes,
                                1,
                                AtomSystem.MAX_TYPES,
                                "The number of atom types"));
        if (target != null) {
            known.setAll(target.labels());
        }
        return new DataTypes(inFile, known, settings.typeOffset, target != null);
    }

    /** How many types the system has. */
    int count() {
        return count;
    }

    /** The labels of the file, by the system's types. */
    Map<Integer, String> labels() {
        return Map.copyOf(defined);
    }

    /** Reads a line of the section of labels. In an added file the label, not the number, decides on the type. */
    void define(Fields fields) {
        fields.require(fields.count() == 2, "a type and its label");
        int index = fields.integer(0, 1, byNumber.length, known.anyType()) - 1;
        String label = fields.text(1);
        if (hasLabel[index] || !names.add(label)) {
            throw new WhirlException(
                    known.title() + " type " + (index + 1) + " or the label '" + label + "' appears twice");
        }
        hasLabel[index] = true;
        if (adding) {
            byNumber[index] = known.type(label)
                    .orElseGet(() -> IntStream.rangeClosed(lowestFree, count)
                            .filter(type -> known.label(type).isEmpty())
                            .findFirst()
                            .orElseThrow(
                                    () -> new WhirlException("No %s type is left for the label '%s': use extra/%s/types"
                                            .formatted(known.noun(), label, known.noun()))));
        }
        lowestFree = known.type(label).isPresent() ? lowestFree : byNumber[index] + 1;
        known.set(byNumber[index], label);
        defined.put(byNumber[index], label);
    }

    /** The type that a field names. */
    int of(Fields fields, int field) {
        if (!fields.isNumeric(field)) {
            return known.requireType(fields.text(field));
        }
        int type = byNumber[fields.integer(field, 1, byNumber.length, known.anyType()) - 1];
        if (type > count) {
            throw new WhirlException("This would be " + known.noun() + " type " + type + ", but the system has only "
                    + count + ": use extra/" + known.noun() + "/types with the first file");
        }
        return type;
    }
}
