package org.whirlmd.io;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.whirlmd.model.AtomIndex;
import org.whirlmd.model.AtomStyle;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.SpecialBonds;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Terms;

/** The sections of a restart file that atom styles other than atomic add. */
final class MolecularSections {
    private static final String STYLE = "atoms/style";

    private MolecularSections() {}

    static void put(Sections sections, AtomSystem system) {
        Atoms atoms = system.atoms();
        if (atoms.style() == AtomStyle.ATOMIC) {
            return;
        }
        sections.putWords(STYLE, List.of(atoms.style().spelling()));
        if (atoms.style().hasCharges()) {
            sections.putDoubles("atoms/charge", atoms.charges(), atoms.count());
        }
        if (atoms.style().hasMolecules()) {
            sections.putInts("atoms/molecule", atoms.molecules(), atoms.count());
        }
        sections.putDoubles("dielectric", system.dielectric());
        SpecialBonds special = system.topology().specialBonds();
        sections.putDoubles(
                "special",
                Stream.of(
                                special.vanDerWaals(),
                                special.coulomb(),
                                List.of(special.needsAngle() ? 1.0 : 0.0, special.needsDihedral() ? 1.0 : 0.0))
                        .flatMap(List::stream)
                        .mapToDouble(Double::doubleValue)
                        .toArray());
        system.topology().all().stream().filter(terms -> terms.typeCount() > 0).forEach(terms -> put(sections, terms));
    }

    private static void put(Sections sections, Terms terms) {
        String prefix = terms.kind().noun() + "s/";
        sections.putWords(
                prefix + "label",
                IntStream.rangeClosed(1, terms.typeCount())
                        .mapToObj(type -> terms.labels().label(type).orElse(""))
                        .toList());
        sections.putInts(prefix + "type", terms.types(), terms.count());
        sections.putInts(
                prefix + "atoms", terms.atomIds(), terms.count() * terms.kind().atoms());
        List<String> words = new ArrayList<>(List.of(terms.style()));
        terms.coefficients().forEach((type, values) -> {
            words.addAll(List.of(type.toString(), Integer.toString(values.size())));
            words.addAll(values);
        });
        sections.putWords(prefix + "coefficients", words);
        int[] off = terms.switchedOff().stream().toArray();
        sections.putInts(prefix + "off", off, off.length);
        sections.putWords(prefix + "potential", terms.potential());
    }

    static AtomStyle style(Sections sections) {
        return sections.has(STYLE)
                ? AtomStyle.valueOf(sections.words(STYLE).get(0).toUpperCase(Locale.ROOT))
                : AtomStyle.ATOMIC;
    }

    static void read(Sections sections, AtomSystem system) {
        Atoms atoms = system.atoms();
        if (atoms.style() == AtomStyle.ATOMIC) {
            return;
        }
        if (atoms.style().hasCharges()) {
            sections.read("atoms/charge", atoms.charges(), atoms.count());
        }
        if (atoms.style().hasMolecules()) {
            sections.read("atoms/molecule", atoms.molecules(), atoms.count());
        }
        system.setDielectric(sections.doubles("dielectric")[0]);
        List<Double> special =
                Arrays.stream(sections.doubles("special")).boxed().toList();
        system.topology()
                .setSpecialBonds(new SpecialBonds(
                        special.subList(0, 3), special.subList(3, 6), special.get(6) != 0, special.get(7) != 0));
        AtomIndex index = new AtomIndex(atoms);
        for (TermKind kind : TermKind.values()) {
            if (sections.has(kind.noun() + "s/label")) {
                Arrays.stream(read(sections, system, kind).atomIds()).forEach(index::ofBonded);
            }
        }
    }

    private static Terms read(Sections sections, AtomSystem system, TermKind kind) {
        String prefix = kind.noun() + "s/";
        List<String> labels = sections.words(prefix + "label");
        Terms terms = system.topology().define(kind, labels.size());
        IntStream.range(0, labels.size())
                .filter(at -> !labels.get(at).isEmpty())
                .forEach(at -> terms.labels().set(at + 1, labels.get(at)));
        int[] types = sections.ints(prefix + "type");
        terms.extend(types.length);
        Arrays.setAll(terms.types(), term -> terms.labels().requireNumber(types[term]));
        sections.read(prefix + "atoms", terms.atomIds(), types.length * kind.atoms());
        for (int term : sections.ints(prefix + "off")) {
            terms.switchedOff().set(Objects.checkIndex(term, terms.count()));
        }
        terms.setPotential(sections.words(prefix + "potential"));
        List<String> words = sections.words(prefix + "coefficients");
        int at = 1;
        while (at < words.size()) {
            int end = at + 2 + Integer.parseInt(words.get(at + 1));
            terms.setCoefficients(words.get(0), Integer.parseInt(words.get(at)), words.subList(at + 2, end));
            at = end;
        }
        return terms;
    }
}
