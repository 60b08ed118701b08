package org.whirlmd.io;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Terms;
import org.whirlmd.model.Topology;
import org.whirlmd.model.WhirlException;

/** Reads the sections that a data file may have for one kind of bonded terms. */
final class DataTerms {
    /** The sections of the class2 styles, with a row for each type of a kind. */
    private static final Map<TermKind, String> CROSS_TERMS = Map.of(
            TermKind.ANGLE, "BondBond|BondAngle",
            TermKind.DIHEDRAL, "MiddleBondTorsion|EndBondTorsion|AngleTorsion|AngleAngleTorsion|BondBond13",
            TermKind.IMPROPER, "AngleAngle");

    /** Finishes rows that name so many atoms each, and refuses the ids of atoms that the file has not listed. */
    interface AtomCheck {
        void finish(DataRows rows, int[] ids, int width);
    }

    private final TermKind kind;
    private final DataLines lines;
    private final int count;
    private final int typesInFile;
    private final boolean skipsCoefficients;
    private final DataTypes types;
    private final Terms terms;

    DataTerms(TermKind kind, DataHeader header, DataReader settings, DataLines lines, Topology topology) {
        this.kind = kind;
        this.lines = lines;
        count = header.terms.getOrDefault(kind, 0);
        typesInFile = header.termTypes.getOrDefault(kind, 0);
        if (count > 0 && typesInFile == 0) {
            throw new WhirlException("The header counts " + kind.noun() + "s, but no " + kind.noun() + " types");
        }
        skipsCoefficients = settings.skipsCoefficients;
        AtomSystem target = settings.target;
        int own = typesInFile + settings.extraTermTypes.getOrDefault(kind, 0);
        terms = topology.define(
                kind, target == null ? own : target.topology().of(kind).typeCount());
        if (target != null) {
            terms.labels().setAll(target.topology().of(kind).labels());
        }
        types = new DataTypes(typesInFile, terms.labels(), settings.termOffsets.getOrDefault(kind, 0), target != null);
    }

    /**
     * Reads a section, and returns whether it is one of them.
     */
    boolean read(String section, AtomCheck atoms) {
        if (section.equals(kind.title() + " Type Labels")) {
            lines.rows(section, typesInFile, (fields, _) -> types.define(fields));
        } else if (section.equals(kind.title() + " Coeffs")) {
            coefficients(section);
        } else if (section.matches("(" + CROSS_TERMS.getOrDefault(kind, "") + ") Coeffs")) {
            if (!skipsCoefficients) {
                throw new WhirlException(
                        "The cross terms of '" + section + "' are not supported; nocoeff skips all coefficients");
            }
            coefficients(section);
        } else if (section.equals(kind.title() + "s")) {
            DataRows rows = lines.share(section, count, terms::extend, (fields, row) -> {
                readAtoms(fields, terms, row, _ -> {});
                terms.types()[row] = types.of(fields, 1);
            });
            atoms.finish(rows, Arrays.copyOf(terms.atomIds(), rows.count() * kind.atoms()), kind.atoms());
        } else {
            return false;
        }
        return true;
    }

    void requireComplete() {
        if (lines.ranks.sum((long) terms.count()) < count) {
            throw new WhirlException("The header counts %s %ss, but there is no %ss section"
                    .formatted(count, kind.noun(), kind.title()));
        }
    }

    private void coefficients(String section) {
        String style = lines.fields.comment();
        Set<Integer> given = new HashSet<>();
        lines.rows(section, typesInFile, (fields, _) -> {
            if (!skipsCoefficients) {
                int type = types.of(fields, 0);
                if (!given.add(type)) {
                    throw new WhirlException(
                            kind.title() + " type " + fields.text(0) + " has two sets of coefficients");
                }
                List<String> words = IntStream.range(1, fields.count())
                        .mapToObj(fields::text)
                        .toList();
                terms.setCoefficients(style, type, words);
                lines.noteCoefficients(List.of(kind, type));
            }
        });
    }

    /** Fills in a term's atoms from a line of its number, its type and their ids. */
    static void readAtoms(Fields fields, Terms terms, int term, IntConsumer requireAtom) {
        int width = terms.kind().atoms();
        fields.require(fields.count() == 2 + width, "a number, a type and the id of each atom");
        fields.integer(0);
        int[] ids = terms.atomIds();
        for (int place = 0; place < width; place++) {
            int id = fields.integer(2 + place, 1, Integer.MAX_VALUE, "An atom id");
            requireAtom.accept(id);
            for (int earlier = 0; earlier < place; earlier++) {
                if (ids[width * term + earlier] == id) {
                    throw new WhirlException("This " + terms.kind().noun() + " names atom " + id + " twice");
                }
            }
            ids[width * term + place] = id;
        }
    }
}
