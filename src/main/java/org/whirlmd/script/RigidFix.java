package org.whirlmd.script;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.analysis.Layout;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.analysis.Snapshot;
import org.whirlmd.dynamics.constraint.Rigid;
import org.whirlmd.dynamics.constraint.Rotor;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.model.AtomIndex;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.AtomValues;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Excerpt;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Terms;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** {@code fix rigid}, {@code rigid/nve} and {@code rigid/nvt}, and their {@code /small} forms, which are the same here. */
final class RigidFix implements FixAction, Quantity {
    /** Centre, velocity, force, torque and image flags. */
    private static final int COLUMNS = 15;

    private final Definition fix;
    private final Arguments arguments;
    private final AtomSystem system;
    private final Rigid rigid;
    private final int count;
    private Optional<Value> temperature = Optional.empty();
    private double damping;
    /** For custom bodies, each atom's, counted from 1. */
    private @Nullable AtomValues customBodies;

    private int links = 10, loops = 1;

    private RigidFix(Definition fix) {
        this.fix = fix;
        arguments = fix.arguments();
        system = fix.state().system();
        rigid = divide().setRotor(fix.style().contains("/nv") ? Rotor.SPLITTING : Rotor.RICHARDSON);
        count = rigid.count();
        if (count == 0) {
            throw new WhirlException("Fix " + fix.style() + " has no atoms to make bodies of");
        }
        boolean thermostat = fix.style().contains("/nvt");
        while (arguments.hasNext()) {
            read(
                    thermostat
                            ? arguments.choice("keyword", "force", "torque", "mol", "reinit", "temp", "tparam")
                            : arguments.choice("keyword", "force", "torque", "mol", "reinit", "langevin"));
        }
        if (thermostat) {
            rigid.setThermostat(
                    temperature.orElseThrow(() -> new WhirlException("Fix " + fix.style() + " needs the keyword temp")),
                    damping,
                    links,
                    loops);
        }
        BitSet held = rigid.heldAtoms();
        fix.state()
                .log
                .line("%d rigid bodies with %d atoms"
                        .formatted(count, system.ranks().sum(held.cardinality())));
        warnOfTornBonds(held);
    }

    static void register(Styles<FixAction> styles) {
        for (String style : List.of("rigid", "rigid/nve", "rigid/nvt")) {
            String keywords = "`single molecule custom group force torque mol "
                    + (style.endsWith("nvt") ? "temp tparam" : "langevin") + "`, `reinit yes`";
            styles.add(style, keywords, RigidFix::new);
            styles.add(style + "/small", keywords, RigidFix::new);
        }
    }

    @Override
    public Optional<Fix> dynamics() {
        if (fix.state().isMinimizing()) {
            fix.state().log.line("WARNING: A minimisation does not keep the bodies of fix '" + fix.id() + "' rigid");
        }
        // Until a run has made the atoms' motion rigid, they have all their degrees of freedom.
        if (!system.constraints().contains(rigid)) {
            system.constraints().add(rigid);
        }
        return Optional.of(rigid);
    }

    @Override
    public boolean modify(String keyword, Arguments values) {
        switch (keyword) {
            case "virial" -> rigid.setCountsVirial(values.flag("virial value"));
            case "bodyforces" ->
                rigid.setSumsEarly(
                        values.choice("bodyforces value", "early", "late").equals("early"));
            default -> {
                return false;
            }
        }
        return true;
    }

    @Override
    public double coupledEnergy(Snapshot now) {
        return rigid.coupledEnergy();
    }

    @Override
    public Map<String, double[]> save() {
        return rigid.state();
    }

    @Override
    public void restore(Map<String, double[]> saved) {
        rigid.resume(saved);
    }

    @Override
    public void remove() {
        system.constraints().remove(rigid);
        if (customBodies != null) {
            customBodies.close();
        }
    }

    @Override
    public Quantity values() {
        return this;
    }

    @Override
    public Layout layout() {
        return Layout.SCALAR.withArray(COLUMNS);
    }

    @Override
    public double scalar(Snapshot now) {
        return temperature.isPresent() ? rigid.coupledEnergy() : rigid.temperature();
    }

    @Override
    public boolean isExtensive(int index) {
        return temperature.isPresent();
    }

    @Override
    public double[][] array(Snapshot now) {
        return rigid.tabulate(COLUMNS, body -> {
            double[] center = new double[3];
            int[] images = new int[3];
            body.center().store(center, 0);
            now.box().wrap(center, images, 0);
            List<Vec3> parts = List.of(
                    Vec3.at(center, 0),
                    body.velocity(),
                    body.force(),
                    body.torque(),
                    new Vec3(images[0], images[1], images[2]));
            return IntStream.range(0, COLUMNS)
                    .mapToDouble(column -> parts.get(column / 3).get(column % 3))
                    .toArray();
        });
    }

    private Rigid divide() {
        return switch (arguments.choice("kind of body", "single", "molecule", "custom", "group")) {
            case "single" -> Rigid.single(system, fix.group());
            case "molecule" -> Rigid.byMolecule(system, fix.group());
            case "custom" -> custom(arguments.word("variable"));
            default -> {
                List<Group> parts = Stream.generate(
                                () -> system.requireStatic(fix.state().group(arguments), "A rigid body"))
                        .limit(arguments.integer("number of groups", 1, Integer.SIZE))
                        .toList();
                Rigid divided = Rigid.byGroups(system, fix.group(), parts);
                if (divided.count() < parts.size()) {
                    throw new WhirlException(
                            "Each group of fix " + fix.style() + " must have atoms of the fix's group");
                }
                yield divided;
            }
        };
    }

    /** The variable is read once, and atoms that come later are in no body. */
    private Rigid custom(String variable) {
        if (!variable.startsWith("v_")) {
            throw new WhirlException("Custom bodies need a per-atom variable as v_name, not '" + variable + "'");
        }
        double[] values = fix.state().variables.perAtom(variable.substring(2), fix.group());
        int[] members = system.members(fix.group());
        double least = system.ranks()
                .min(Arrays.stream(members)
                        .mapToDouble(atom -> values[atom])
                        .min()
                        .orElse(Double.POSITIVE_INFINITY));
        AtomValues bodies = system.atoms().attach(1);
        customBodies = bodies;
        system.ranks().check(() -> {
            for (int atom : members) {
                bodies.values()[atom] = Require.between(
                                (long) (values[atom] - least), 0, Integer.MAX_VALUE - 1, "The range of " + variable)
                        + 1;
            }
        });
        return Rigid.byLabels(system, fix.group(), atom -> (int) bodies.values()[atom] - 1);
    }

    /** A file without image flags gives a molecule across a face a shape as wide as the box. */
    private void warnOfTornBonds(BitSet held) {
        Terms bonds = system.topology().of(TermKind.BOND);
        Excerpt ends = Excerpt.ofIds(system, Arrays.copyOf(bonds.atomIds(), 2 * bonds.count()), Excerpt.Retinue.NONE);
        int[] isHeld = ends.fetch(
                system.atoms().indices().map(atom -> held.get(atom) ? 1 : 0).toArray(), 1);
        Atoms atoms = ends.system().atoms();
        Box box = system.box();
        AtomIndex index = new AtomIndex(atoms);
        int[] torn = system.ranks()
                .concatenate(system.ranks()
                        .agree(() -> IntStream.range(0, bonds.count())
                                .filter(bond -> {
                                    int first = index.ofBonded(bonds.atomIds()[2 * bond]),
                                            second = index.ofBonded(bonds.atomIds()[2 * bond + 1]);
                                    Vec3 apart = atoms.unwrapped(first, box).minus(atoms.unwrapped(second, box));
                                    return isHeld[first] + isHeld[second] == 2
                                            && box.nearestImage(apart).norm() < apart.norm();
                                })
                                .limit(1)
                                .flatMap(bond -> Arrays.stream(bonds.atomsOf(bond)))
                                .toArray()));
        if (torn.length > 0) {
            fix.state()
                    .log
                    .line(("WARNING: The image flags put the bonded atoms %d and %d of fix '%s' in different"
                                    + " images of the box, so their body may have the wrong shape")
                            .formatted(torn[0], torn[1], fix.id()));
        }
    }

    private void read(String keyword) {
        switch (keyword) {
            case "force" -> readMask(rigid::maskForce);
            case "torque" -> readMask(rigid::maskTorque);
            case "langevin" -> rigid.setLangevin(ramp(), arguments.real("damping time"), arguments.seed());
            case "temp" -> {
                temperature = Optional.of(ramp());
                damping = arguments.real("damping time");
            }
            case "tparam" -> {
                links = arguments.integer("length of a chain", 1, Integer.MAX_VALUE);
                loops = arguments.integer("number of iterations", 1, Integer.MAX_VALUE);
                arguments.choice("order", "3", "5");
            }
            // Bodies are made anew for each run, so molecules that are added later need no template.
            case "mol" ->
                ScriptState.find(
                        MoleculeCommand.templates(fix.state()), "molecule template", arguments.word("template"));
            default -> arguments.choice("reinit value", "yes", "on", "true", "1");
        }
    }

    private Value ramp() {
        return Value.ramp(
                Require.notNegative(arguments.real("first temperature"), "The first temperature"),
                Require.notNegative(arguments.real("last temperature"), "The last temperature"));
    }

    /** A range with an open end also covers bodies that are added later. */
    private void readMask(BiConsumer<IntPredicate, Vec3> mask) {
        boolean open = arguments.peek().endsWith("*");
        Arguments.Range range = arguments.range("body", count);
        mask.accept(body -> range.contains(body + 1) || (open && body >= count), new Vec3(flag(), flag(), flag()));
    }

    private int flag() {
        return arguments.flag("flag") ? 1 : 0;
    }
}
