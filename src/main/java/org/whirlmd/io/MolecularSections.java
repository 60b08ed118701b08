package org.whirlmd.io;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.whirlmd.model.AtomStyle;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.Require;
import org.whirlmd.model.SpecialBonds;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Terms;
import org.whirlmd.model.Transfer;
import org.whirlmd.model.WhirlException;

/** The sections of a restart file that atom styles other than atomic add. */
final class MolecularSections {
    private MolecularSections() {}

    static void put(Sections sections, AtomSystem system) {
        Atoms atoms = system.atoms();
        if (atoms.style() == AtomStyle.ATOMIC) {
            return;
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
        sections.putShare(prefix + "type", terms.types(), terms.count());
        sections.putShare(
                prefix + "atoms", terms.atomIds(), terms.count() * terms.kind().atoms());
        List<String> words = new ArrayList<>(List.of(terms.style()));
        terms.coefficients().forEach((type, values) -> {
            words.addAll(List.of(type.toString(), Integer.toString(values.size())));
            words.addAll(values);
        });
        sections.putWords(prefix + "coefficients", words);
        int first = Math.toIntExact(sections.ranks.starts(terms.count())[sections.ranks.rank()]);
        int[] off = terms.switchedOff().stream().map(term -> first + term).toArray();
        sections.putShare(prefix + "off", off, off.length);
        sections.putWords(prefix + "potential", terms.potential());
    }

    /** 0 for any section that has no row for each term. */
    static int rowBytes(String name) {
        return TermKind.starting(name)
                .map(kind -> name.equals(kind.noun() + "s/atoms")
                        ? kind.atoms() * Integer.BYTES
                        : name.matches(kind.noun() + "s/(type|off)") ? Integer.BYTES : 0)
                .orElse(0);
    }

    static void read(Sections sections, AtomSystem system) {
        if (system.atoms().style() == AtomStyle.ATOMIC) {
            return;
        }
        system.setDielectric(sections.doubles("dielectric", 1)[0]);
        List<Double> special =
                Arrays.stream(sections.doubles("special", 8)).boxed().toList();
        system.topology()
                .setSpecialBonds(new SpecialBonds(
                        special.subList(0, 3), special.subList(3, 6), special.get(6) != 0, special.get(7) != 0));
        AtomFinder finder = new AtomFinder(system.atoms());
        for (TermKind kind : TermKind.values()) {
            String prefix = kind.noun() + "s/";
            if (sections.has(prefix + "label")) {
                List<String> labels = sections.words(prefix + "label");
                Terms terms = system.topology().define(kind, labels.size());
                IntStream.range(0, labels.size())
                        .filter(at -> !labels.get(at).isEmpty())
                        .forEach(at -> terms.labels().set(at + 1, labels.get(at)));
                readTerms(sections, prefix, terms);
                checkAtoms(sections.ranks, terms, finder);
                terms.setPotential(sections.words(prefix + "potential"));
                readCoefficients(sections, prefix + "coefficients", terms);
            }
        }
    }

    private static void readTerms(Sections sections, String prefix, Terms terms) {
        Ranks ranks = sections.ranks;
        long total = sections.countInts(prefix + "type");
        sections.requireBytes(prefix + "atoms", total * rowBytes(prefix + "atoms"));
        int[] types = sections.ints(prefix + "type"), off = sections.ints(prefix + "off");
        ranks.check(() -> {
            terms.extend(types.length);
            Arrays.setAll(terms.types(), term -> terms.labels().requireNumber(types[term]));
            if (Arrays.stream(off).anyMatch(term -> term < 0 || term >= total)) {
                throw Sections.malformed(prefix + "off");
            }
        });
        sections.read(prefix + "atoms", terms.atomIds(), total * terms.kind().atoms());
        long[] starts = ranks.starts(types.length);
        for (int term : new Transfer(ranks, off.length, at -> Ranks.holder(starts, off[at])).send(off, 1)) {
            terms.switchedOff().set((int) (term - starts[ranks.rank()]));
        }
    }

    private static void checkAtoms(Ranks ranks, Terms terms, AtomFinder finder) {
        int[] ids = terms.atomIds(), places = finder.placesOf(ids);
        int width = terms.kind().atoms();
        ranks.check(() -> {
            for (int at = 0; at < ids.length; at++) {
                if (places[at] < 0) {
                    throw new WhirlException("A bonded term names atom " + ids[at] + ", which does not exist");
                }
                for (int earlier = at - at % width; earlier < at; earlier++) {
                    if (ids[earlier] == ids[at]) {
                        throw new WhirlException("A bonded term names atom " + ids[at] + " twice");
                    }
                }
            }
        });
    }

    private static void readCoefficients(Sections sections, String name, Terms terms) {
        List<String> words = sections.words(name);
        for (int at = 1, end; at < words.size(); at = end) {
            if (at + 2 > words.size()) {
                throw Sections.malformed(name);
            }
            end = at
                    + 2
                    + Require.between(
                            Numbers.integer(words.get(at + 1)),
                            0,
                            words.size() - at - 2,
                            "In the section '" + name + "', a count");
            int type = Require.between(
                    Numbers.integer(words.get(at)), 1, terms.typeCount(), "In the section '" + name + "', a type");
            terms.setCoefficients(words.getFirst(), type, words.subList(at + 2, end));
        }
    }
}
