package org.whirlmd.script;

import java.util.ArrayList;
import java.util.List;
import org.whirlmd.model.Lattice;
import org.whirlmd.model.UnitCell;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** {@code lattice}. */
final class LatticeCommand {
    private static final List<String> STYLES =
            List.of("none", "sc", "bcc", "fcc", "hcp", "diamond", "sq", "sq2", "hex", "custom");

    private LatticeCommand() {}

    static void register(Commands commands) {
        commands.add("lattice", (state, arguments) -> {
                    String style = arguments.choice("style", STYLES.toArray(String[]::new));
                    double scale = arguments.real("scale");
                    state.lattice = style.equals("none") ? none(scale) : crystal(state, style, scale, arguments);
                    state.log.line("Lattice spacing in x,y,z = " + CreationCommands.describe(state.lattice.spacing()));
                })
                .styles(0, STYLES.toArray(String[]::new))
                .style("custom", "`a1 a2 a3 basis`")
                .keywords("`origin orient spacing`");
    }

    /** A lattice that only sets a unit of length. */
    static Lattice none(double spacing) {
        return Lattice.of(new UnitCell(3, UnitCell.SC.a1(), UnitCell.SC.a2(), UnitCell.SC.a3(), List.of()), spacing);
    }

    private static Lattice crystal(ScriptState state, String style, double scale, Arguments arguments) {
        Vec3[] edges = {UnitCell.SC.a1(), UnitCell.SC.a2(), UnitCell.SC.a3()};
        Vec3[] orient = edges.clone();
        List<Vec3> basis = new ArrayList<>();
        Vec3 origin = Vec3.ZERO;
        Vec3 spacing = null;
        while (arguments.hasNext()) {
            String keyword = style.equals("custom")
                    ? arguments.choice("keyword", "origin", "orient", "spacing", "a1", "a2", "a3", "basis")
                    : arguments.choice(style + " keyword", "origin", "orient", "spacing");
            switch (keyword) {
                case "origin" -> origin = arguments.vector("origin");
                case "orient" ->
                    orient[arguments.axis("orient axis")] =
                            new Vec3(index(arguments), index(arguments), index(arguments));
                case "spacing" -> spacing = arguments.vector("spacing");
                case "basis" -> basis.add(arguments.vector("basis site"));
                default -> edges[keyword.charAt(1) - '1'] = arguments.vector(keyword);
            }
        }
        UnitCell cell = switch (style) {
            case "sc" -> UnitCell.SC;
            case "bcc" -> UnitCell.BCC;
            case "fcc" -> UnitCell.FCC;
            case "hcp" -> UnitCell.HCP;
            case "diamond" -> UnitCell.DIAMOND;
            case "sq" -> UnitCell.SQ;
            case "sq2" -> UnitCell.SQ2;
            case "hex" -> UnitCell.HEX;
            default -> new UnitCell(state.dimension, edges[0], edges[1], edges[2], basis);
        };
        if (cell.basis().isEmpty()) {
            throw new WhirlException("A custom lattice needs at least one basis site");
        }
        if (cell.dimension() != state.dimension) {
            throw new WhirlException("The lattice " + style + " needs dimension " + cell.dimension());
        }
        Lattice lattice =
                state.simulation.units() == Units.LJ ? Lattice.atDensity(cell, scale) : Lattice.of(cell, scale);
        lattice = lattice.oriented(orient[0], orient[1], orient[2]).withOrigin(origin);
        return spacing == null ? lattice : lattice.withSpacing(spacing);
    }

    private static int index(Arguments arguments) {
        return arguments.integer("orient direction", -Integer.MAX_VALUE, Integer.MAX_VALUE);
    }
}
