package org.whirlmd.script.formula;

import java.util.Locale;

/** The functions whose arguments are words, not formulas. A script spells them in lower case. */
public enum Query {
    COUNT(1, 2),
    MASS(1, 2),
    CHARGE(1, 2),
    KE(1, 2),
    GYRATION(1, 2),
    XCM(2, 3),
    VCM(2, 3),
    FCM(2, 3),
    BOUND(2, 3),
    ANGMOM(2, 3),
    TORQUE(2, 3),
    INERTIA(2, 3),
    OMEGA(2, 3),
    GMASK(1, 1),
    RMASK(1, 1),
    GRMASK(2, 2),
    NEXT(1, 1),
    IS_FILE(1, 1),
    IS_OS(1, 1),
    IS_TIMEOUT(0, 0),
    EXTRACT_SETTING(1, 1),
    LABEL2TYPE(2, 2),
    IS_TYPELABEL(2, 2),
    IS_AVAILABLE(2, 2),
    IS_ACTIVE(2, 2),
    IS_DEFINED(2, 2);

    final int fewest;
    final int most;

    Query(int fewest, int most) {
        this.fewest = fewest;
        this.most = most;
    }

    public String spelling() {
        return name().toLowerCase(Locale.ROOT);
    }

    public int fewestWords() {
        return fewest;
    }

    /** Whether this measures a group, whose name comes first. A region's name may come last. */
    public boolean measuresGroup() {
        return most > fewest;
    }
}
