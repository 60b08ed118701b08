package org.whirlmd.model;

import java.util.Arrays;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Adds copies of a {@link Molecule} to a system, each turned about its geometric centre. Charges and molecule ids are
 * kept if the atom style has them. The system must get no other atoms while it is in use.
 */
public final class MoleculeCreator {
    private final AtomSystem system;
    private final Molecule template;
    private final int typeOffset;
    private final Vec3 center;
    private final int moleculesInTemplate;
    private final Ranmar random;
    private final @Nullable Rotation rotation;
    private int highestId;
    private int highestMolecule;

    /**
     * Checks that the system has the template's types.
     *
     * @param typeOffset is added to the template's atom types
     * @param rotation about the origin, for every copy; or null for a random one each
     */
    public MoleculeCreator(
            AtomSystem system, Molecule template, int typeOffset, int seed, @Nullable Rotation rotation) {
        this.system = system;
        this.template = template;
        this.typeOffset = typeOffset;
        this.rotation = rotation;
        Atoms model = template.atoms();
        Arrays.stream(model.types(), 0, model.count()).forEach(type -> system.requireType((long) type + typeOffset));
        for (Terms terms : template.topology().all()) {
            int needed = Arrays.stream(terms.types(), 0, terms.count()).max().orElse(0);
            system.atoms().style().requireTypes(terms.kind(), needed);
            int present = system.topology().of(terms.kind()).typeCount();
            if (needed > present) {
                throw new WhirlException("The molecule has %s type %s, but the system has only %s such types"
                        .formatted(terms.kind().noun(), needed, present));
            }
        }
        if (system.dimension() == 2
                && ((rotation != null && !rotation.isPlanar())
                        || model.indices().anyMatch(atom -> model.positions()[3 * atom + 2] != 0))) {
            throw new WhirlException("In 2-D, a molecule must lie at z = 0 and turn about z");
        }
        center = template.center();
        moleculesInTemplate = model.highestMolecule();
        random = new Ranmar(seed);
        highestId = system.atoms().highestId();
        highestMolecule = system.atoms().highestMolecule();
    }

    /** The number of atoms in one copy. */
    public int size() {
        return template.atoms().count();
    }

    /** Replaces each of the system's last atoms by a copy that is centred on it. Returns the atoms in the copies. */
    public int replaceLast(int sites) {
        Atoms atoms = system.atoms();
        Ranks ranks = system.ranks();
        int others = atoms.total() - sites, shift = atoms.firstPlace() - others;
        Require.roomForAtoms(others + (double) sites * size(), ranks.size());
        Require.between(highestId + (long) sites * size(), 0, Integer.MAX_VALUE, "The highest atom id");
        Require.between(
                highestMolecule + (long) sites * moleculesInTemplate, 0, Integer.MAX_VALUE, "The highest molecule id");
        double[] centers = new Rearrangement(
                        ranks,
                        atoms.indices().map(atom -> Math.max(-1, shift + atom)).toArray())
                .move(atoms.positions(), 3);
        atoms.removeIf(atom -> shift + atom >= 0);
        int own = centers.length / 3, before = (int) ranks.evenStart(sites, ranks.rank());
        atoms.reserve(atoms.count() + own * size());
        dealing(() -> ranks.agree(() -> {
            skip(before);
            IntStream.range(0, own).forEach(site -> add(Vec3.at(centers, site), _ -> true, true));
            skip(sites - before - own);
            return own;
        }));
        system.fitBox();
        return sites * size();
    }

    /** Passes over the ids and the random numbers of copies that other processes add. */
    private void skip(int copies) {
        random.skip(rotation != null ? 0 : copies * (system.dimension() == 2 ? 1L : 4L));
        highestId += copies * size();
        highestMolecule += copies * moleculesInTemplate;
    }

    /** Does work that adds this process's copies, and then deals them out. */
    <T> T dealing(Supplier<T> work) {
        int first = system.atoms().count();
        int[] firstTerms = system.topology().counts();
        T result = work.get();
        system.atoms().dealFrom(first);
        system.topology().dealFrom(system.ranks(), firstTerms);
        return result;
    }

    /** Adds a copy that is centred on a point, if the places of all its atoms pass the test. Returns whether they did. */
    public boolean add(Vec3 point, Predicate<Vec3> isFree) {
        return dealing(
                () -> add(point, isFree, system.ranks().rank() == system.ranks().size() - 1));
    }

    /** Unless this process keeps the copy, it only counts it. */
    boolean add(Vec3 point, Predicate<Vec3> isFree, boolean keeps) {
        Atoms model = template.atoms();
        Box box = system.box();
        Rotation turn = rotation == null ? randomRotation() : rotation;
        double[] positions = new double[3 * size()];
        int[] images = new int[3 * size()];
        for (int atom = 0; atom < size(); atom++) {
            Vec3 position =
                    point.plus(turn.apply(Vec3.at(model.positions(), atom).minus(center)));
            if (!box.holds(position)) {
                throw new WhirlException("A new molecule would reach through a fixed boundary of the box");
            }
            position.store(positions, atom);
            box.admit(positions, images, atom);
            if (!isFree.test(Vec3.at(positions, atom))) {
                return false;
            }
        }
        int lastId = Require.between((long) highestId + size(), 0, Integer.MAX_VALUE, "The highest atom id");
        int lastMolecule = Require.between(
                (long) highestMolecule + moleculesInTemplate, 0, Integer.MAX_VALUE, "The highest molecule id");
        if (keeps) {
            append(positions, images);
        }
        highestId = lastId;
        highestMolecule = lastMolecule;
        return true;
    }

    private Rotation randomRotation() {
        Vec3 axis = system.dimension() == 2
                ? new Vec3(0, 0, 1)
                : new Vec3(random.uniform() - 0.5, random.uniform() - 0.5, random.uniform() - 0.5);
        return new Rotation(Vec3.ZERO, axis, 2 * Math.PI * random.uniform());
    }

    private void append(double[] positions, int[] images) {
        Atoms model = template.atoms();
        Atoms atoms = system.atoms();
        for (int source = 0; source < size(); source++) {
            int atom =
                    atoms.add(highestId + source + 1, model.types()[source] + typeOffset, Vec3.at(positions, source));
            System.arraycopy(images, 3 * source, atoms.images(), 3 * atom, 3);
            if (atoms.style().hasCharges()) {
                atoms.charges()[atom] = model.charges()[source];
            }
            if (atoms.style().hasMolecules()) {
                atoms.molecules()[atom] = highestMolecule + model.molecules()[source];
            }
        }
        system.topology().addAll(template.topology(), highestId);
    }
}
