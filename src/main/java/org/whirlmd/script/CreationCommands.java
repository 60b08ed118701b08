package org.whirlmd.script;

import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.function.ObjIntConsumer;
import org.whirlmd.io.CFormat;
import org.whirlmd.model.AtomCreator;
import org.whirlmd.model.AtomStyle;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Bounds;
import org.whirlmd.model.Box;
import org.whirlmd.model.MoleculeCreator;
import org.whirlmd.model.Region;
import org.whirlmd.model.Require;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Terms;
import org.whirlmd.model.Topology;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** {@code create_box} and {@code create_atoms}. */
final class CreationCommands {
    private static final int DEFAULT_TRIES = 1000;

    private CreationCommands() {}

    static void register(Commands commands) {
        commands.add("create_box", CreationCommands::createBox)
                .keywords(
                        "`bond/types angle/types dihedral/types improper/types`; with no effect `extra/.../per/atom`");
        commands.add("create_atoms", CreationCommands::createAtoms)
                .styles(1)
                .style("box", "`basis ratio subset var set`")
                .style("region", "As `box`")
                .style("single", "`remap`")
                .style("random", "`overlap maxtry var set`")
                .keywords("`units mol rotate`");
    }

    private static void createBox(ScriptState state, Arguments arguments) {
        state.requireNoBox();
        int types = arguments.integer("number of atom types", 1, AtomSystem.MAX_TYPES);
        Region region = state.region(arguments).now();
        AtomStyle style = MolecularSettings.of(state).style();
        Topology topology = new Topology(style);
        while (arguments.hasNext()) {
            readMolecularCount(arguments.word("keyword"), arguments, topology::define);
        }
        Bounds bounds = region instanceof Region.Prism prism ? prism.block() : region.bounds();
        if (bounds.size().norm() >= Bounds.FAR / 2) {
            throw new WhirlException("A box needs a region with finite bounds");
        }
        Box box = new Box(bounds.lo(), bounds.hi(), Vec3.ZERO, false, state.boundaries, state.dimension);
        if (region instanceof Region.Prism prism) {
            box = box.withTilt(prism.tilt().x(), prism.tilt().y(), prism.tilt().z());
        }
        if (state.dimension == 2 && !(box.lo().z() < 0 && box.hi().z() > 0)) {
            throw new WhirlException("The z bounds of a 2-D box must lie on either side of 0");
        }
        AtomSystem system = new AtomSystem(state.simulation.units(), box, types, new Atoms(style), () -> {});
        system.setTopology(topology);
        state.simulation.adopt(system);
        MolecularSettings.of(state).apply();
        state.log.line("Created " + describe(box));
        ProcessCommands.layOut(state);
    }

    /** Reads the value of a keyword that counts types of bonded terms. Room for each atom's terms needs no reserving. */
    static void readMolecularCount(String keyword, Arguments arguments, ObjIntConsumer<TermKind> types) {
        if (keyword.matches("(bond|angle|dihedral|improper)/types")) {
            types.accept(
                    TermKind.starting(keyword).orElseThrow(),
                    arguments.integer(keyword + " value", 0, Terms.MAX_TYPES));
        } else if (keyword.matches("extra/(bond|angle|dihedral|improper|special)/per/atom")) {
            arguments.integer(keyword + " value", 0, Integer.MAX_VALUE);
        } else {
            throw arguments.unknown(keyword);
        }
    }

    private static void createAtoms(ScriptState state, Arguments arguments) {
        AtomSystem system = state.system();
        AtomCreator creator = new AtomCreator(system);
        // With a molecule the type is an offset.
        int type = arguments.take("0") ? 0 : arguments.type("atom type", system.types());
        int added = switch (arguments.choice("style", "box", "region", "single", "random")) {
            case "box" -> fill(state, arguments, creator, type, Region.EVERYWHERE);
            case "region" -> fill(state, arguments, creator, type, state.region(arguments));
            case "single" -> single(state, arguments, creator, type);
            default -> scatter(state, arguments, creator, type);
        };
        state.log.line("Created " + added + " atoms");
    }

    private static int fill(ScriptState state, Arguments arguments, AtomCreator creator, int type, Region region) {
        int[] types = new int[state.lattice.cell().basis().size()];
        MoleculeKeywords molecules = new MoleculeKeywords(state, type);
        SiteTest test = new SiteTest(state);
        IntToLongFunction kept = null;
        int seed = 0;
        while (arguments.hasNext()) {
            String keyword =
                    arguments.choice("keyword", "basis", "ratio", "subset", "var", "set", "units", "mol", "rotate");
            switch (keyword) {
                case "mol", "rotate" -> molecules.read(keyword, arguments);
                case "basis" ->
                    types[arguments.integer("basis index", 1, types.length) - 1] =
                            arguments.type("basis type", state.system().types());
                case "ratio" -> {
                    double fraction = Selections.fraction(arguments);
                    kept = sites -> (long) (fraction * sites);
                    seed = arguments.seed();
                }
                case "subset" -> {
                    long count = arguments.integer("number of atoms");
                    kept = _ -> count;
                    seed = arguments.seed();
                }
                case "var", "set" -> test.read(keyword, arguments);
                // These styles take no lengths, so either unit gives the same atoms.
                default -> state.lengthUnits(arguments);
            }
        }
        IntToLongFunction share = kept;
        int shareSeed = seed;
        return molecules.create(usual -> {
            int added = creator.where(test.predicate())
                    .fill(state.lattice, region, site -> types[site] > 0 ? types[site] : usual);
            return share == null ? added : creator.thin(added, share.applyAsLong(added), shareSeed);
        });
    }

    private static int single(ScriptState state, Arguments arguments, AtomCreator creator, int type) {
        Vec3 position = arguments.vector("position");
        Vec3 unit = state.lattice.spacing();
        boolean wrap = false;
        MoleculeKeywords molecules = new MoleculeKeywords(state, type);
        while (arguments.hasNext()) {
            String keyword = arguments.choice("keyword", "units", "remap", "mol", "rotate");
            switch (keyword) {
                case "units" -> unit = state.lengthUnits(arguments);
                case "remap" -> wrap = arguments.flag("remap value");
                default -> molecules.read(keyword, arguments);
            }
        }
        Vec3 point = position.times(unit);
        boolean wraps = wrap;
        int added = molecules.create(usual -> creator.single(usual, point, wraps));
        if (added == 0) {
            state.log.line("WARNING: The position (" + describe(point) + ") is outside the box");
        }
        return added;
    }

    private static int scatter(ScriptState state, Arguments arguments, AtomCreator creator, int type) {
        long count = arguments.integer("number of atoms");
        int seed = arguments.seed();
        Region region = arguments.take("NULL") ? Region.EVERYWHERE : state.region(arguments);
        Vec3 unit = state.lattice.spacing();
        double clearance = 0;
        int tries = DEFAULT_TRIES;
        SiteTest test = new SiteTest(state);
        MoleculeKeywords molecules = new MoleculeKeywords(state, type);
        while (arguments.hasNext()) {
            String keyword = arguments.choice("keyword", "overlap", "maxtry", "var", "set", "units", "mol", "rotate");
            switch (keyword) {
                case "var", "set" -> test.read(keyword, arguments);
                case "mol", "rotate" -> molecules.read(keyword, arguments);
                case "overlap" ->
                    clearance = Require.positive(arguments.real("overlap distance"), "The overlap distance");
                case "maxtry" -> tries = arguments.integer("number of tries", 1, Integer.MAX_VALUE);
                default -> unit = state.lengthUnits(arguments);
            }
        }
        AtomCreator placer = creator.where(test.predicate());
        Optional<MoleculeCreator> copies = molecules.creator();
        int added = copies.isPresent()
                ? placer.scatter(copies.get(), count, seed, region, clearance * unit.x(), tries)
                : placer.scatter(type, count, seed, region, clearance * unit.x(), tries);
        if (added < count) {
            state.log.line("WARNING: Only " + added + " of " + count + (copies.isPresent() ? " molecules" : " atoms")
                    + " found a place");
        }
        return added * copies.map(MoleculeCreator::size).orElse(1);
    }

    static String describe(Box box) {
        String corners = " box = (" + describe(box.lo()) + ") to (" + describe(box.hi()) + ")";
        return box.triclinic()
                ? "triclinic" + corners + " with tilt (" + describe(box.tilt()) + ")"
                : "orthogonal" + corners;
    }

    static String describe(Vec3 vector) {
        CFormat format = new CFormat("%.8g");
        return format.format(vector.x()) + " " + format.format(vector.y()) + " " + format.format(vector.z());
    }
}
