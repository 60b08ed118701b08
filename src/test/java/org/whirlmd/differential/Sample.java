package org.whirlmd.differential;

import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * A generated script.
 *
 * @param facts what the rules noted about it
 * @param columnUnits the unit of each column that it prints or dumps
 */
record Sample(int seed, String script, Set<String> facts, Scale scale, Map<String, String> columnUnits) {
    /** The keywords behind the headings of thermo output, where they are not the same word. */
    private static final Map<String, String> KEYWORDS = Map.of(
            "PotEng", "pe", "KinEng", "ke", "E_vdwl", "evdwl", "E_coul", "ecoul", "E_long", "elong", "E_bond", "ebond",
            "E_angle", "eangle", "E_dihed", "edihed", "E_impro", "eimp");

    boolean has(String fact) {
        return facts.contains(fact);
    }

    /** Whether LAMMPS should give the same numbers. */
    boolean isLikeLammps() {
        return !has("unlike-lammps");
    }

    String unitOf(String heading) {
        String column = KEYWORDS.getOrDefault(heading, heading.toLowerCase(Locale.ROOT));
        String wildcard = column.replaceFirst("\\[\\d+]$", "[*]");
        return Objects.requireNonNull(columnUnits.get(columnUnits.containsKey(column) ? column : wildcard), column);
    }
}
