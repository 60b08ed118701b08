package org.whirlmd.io;

import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.whirlmd.model.AtomStyle;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Box;
import org.whirlmd.model.Orientation;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.Require;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Terms;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** The counts and the box that a data file starts with. */
final class DataHeader {
    private static final int SHORTEST_ATOM_LINE = "1 1 0 0 0".length();
    private static final int SHORTEST_TERM_LINE = "1 1 1 2".length();
    /** Writers list these with a count of zero even for systems that have none. */
    private static final String OTHER_STYLES_COUNT =
            "(bond|angle|dihedral|improper)(s| types)|ellipsoids|lines|triangles|bodies";

    private static final String RESERVE = "extra (bond|angle|dihedral|improper|special) per atom";

    /** Other words may follow these. */
    private static final Pattern KEYWORD =
            Pattern.compile("((atom|bond|angle|dihedral|improper)(s| types)|xlo xhi|ylo yhi|zlo zhi|xy xz yz)(?= )");

    int atoms;
    int types;
    final Map<TermKind, Integer> terms = new EnumMap<>(TermKind.class);
    final Map<TermKind, Integer> termTypes = new EnumMap<>(TermKind.class);

    private final long fileBytes;
    private final AtomStyle style;
    private final Ranks ranks;
    private final Set<String> seen = new HashSet<>();
    private final Vec3[] edges = {new Vec3(1, 0, 0), new Vec3(0, 1, 0), new Vec3(0, 0, 1)};
    private Vec3 origin = Vec3.ZERO;
    private Vec3 lo = new Vec3(-0.5, -0.5, -0.5);
    private Vec3 hi = new Vec3(0.5, 0.5, 0.5);
    private Vec3 tilt = Vec3.ZERO;

    DataHeader(long fileBytes, AtomStyle style, Ranks ranks) {
        this.ranks = ranks;
        this.style = style;
        this.fileBytes = fileBytes;
    }

    void read(Fields fields) {
        int values = 1;
        while (values < fields.count() && !fields.isWord(values)) {
            values++;
        }
        Matcher known = KEYWORD.matcher(fields.textFrom(values));
        String keyword = known.lookingAt() ? known.group() : fields.textFrom(values);
        int expected = keyword.matches("xy xz yz|.vec|abc origin") ? 3 : keyword.endsWith("hi") ? 2 : 1;
        switch (values == expected ? keyword : "") {
            case "atoms" -> {
                long count = fields.integer(0);
                if (count < 0 || count > fileBytes / SHORTEST_ATOM_LINE) {
                    throw new WhirlException("This file cannot hold " + count + " atoms");
                }
                atoms = ranks.agree(() -> Require.roomForAtoms((double) count, ranks.size()));
            }
            case "atom types" -> types = fields.integer(0, 1, AtomSystem.MAX_TYPES, "The number of atom types");
            case "xlo xhi", "ylo yhi", "zlo zhi" -> {
                lo = lo.with(keyword.charAt(0) - 'x', fields.real(0));
                hi = hi.with(keyword.charAt(0) - 'x', fields.real(1));
            }
            case "xy xz yz" -> tilt = fields.vector(0);
            case "avec", "bvec", "cvec" -> edges[keyword.charAt(0) - 'a'] = fields.vector(0);
            case "abc origin" -> origin = fields.vector(0);
            default -> {
                if (values != 1
                        || !(readTermCount(keyword, fields)
                                || keyword.matches(RESERVE)
                                || (keyword.matches(OTHER_STYLES_COUNT) && fields.integer(0) == 0))) {
                    throw new WhirlException("Unknown or unsupported header line for atom style " + style.spelling()
                            + ": '" + fields.textFrom(0) + "'");
                }
            }
        }
        if (!seen.add(keyword)) {
            throw new WhirlException("'" + keyword + "' appears twice");
        }
    }

    /** Returns whether the line counts bonded terms that the atom style has, or their types. */
    private boolean readTermCount(String keyword, Fields fields) {
        TermKind kind = TermKind.starting(keyword).filter(style::has).orElse(null);
        if (kind == null) {
            return false;
        }
        if (keyword.equals(kind.noun() + " types")) {
            termTypes.put(kind, fields.integer(0, 0, Terms.MAX_TYPES, "The number of " + keyword));
        } else if (keyword.equals(kind.noun() + "s")) {
            int most = Math.clamp(fileBytes / SHORTEST_TERM_LINE, 0, Integer.MAX_VALUE);
            terms.put(kind, fields.integer(0, 0, most, "In a file of this size, the number of " + keyword));
        } else {
            return false;
        }
        return true;
    }

    /** Present if the box is given by general edges. */
    Optional<Orientation> orientation() {
        if (Stream.of("avec", "bvec", "cvec", "abc origin").noneMatch(seen::contains)) {
            return Optional.empty();
        }
        if (Stream.of("xlo xhi", "ylo yhi", "zlo zhi", "xy xz yz").anyMatch(seen::contains)) {
            throw new WhirlException("The header gives the box both by edge vectors and by bounds");
        }
        return Optional.of(Orientation.ofEdges(edges[0], edges[1], edges[2]));
    }

    /** The box that the atoms go into. */
    Box box(DataReader settings) {
        Box own = orientation()
                .map(orientation -> turned(orientation, settings))
                .orElseGet(() ->
                        new Box(lo, hi, tilt, seen.contains("xy xz yz"), settings.boundaries, settings.dimension));
        AtomSystem target = settings.target;
        if (target == null) {
            return own;
        }
        Box present = target.box();
        if (own.triclinic() != present.triclinic()
                || own.tilt().minus(present.tilt()).norm() > 0
                || !orientation().equals(target.orientation())) {
            throw new WhirlException(
                    "An added file must have the same kind of box, with the same tilts or edge vectors");
        }
        if (orientation().isPresent() && settings.shift.norm() > 0) {
            throw new WhirlException("A box that is given by edge vectors cannot be shifted");
        }
        return present.withBounds(
                present.lo().min(own.lo().plus(settings.shift)),
                present.hi().max(own.hi().plus(settings.shift)));
    }

    private Box turned(Orientation orientation, DataReader settings) {
        Vec3 b = orientation.toBox(edges[1]);
        Vec3 c = orientation.toBox(edges[2]);
        Vec3 corner = settings.dimension == 2 && !seen.contains("abc origin") ? origin.with(2, -0.5) : origin;
        Vec3 lengths = new Vec3(edges[0].norm(), b.y(), c.z());
        return new Box(
                corner,
                corner.plus(lengths),
                new Vec3(b.x(), c.x(), c.y()),
                true,
                settings.boundaries,
                settings.dimension);
    }
}
