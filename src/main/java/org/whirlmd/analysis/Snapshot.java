package org.whirlmd.analysis;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Body;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;
import org.whirlmd.model.Shares;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;

/**
 * A system at one step. It fetches only what is asked for, and remembers each quantity that it has measured, so it is
 * valid only until the system changes.
 */
public final class Snapshot {
    /** What only a force computation knows. */
    public interface Forces {
        Thermo thermo();

        Shares shares();

        PairLaw pairs();
    }

    private record Key(Object owner, String form) {}

    private final AtomSystem system;
    private final long step;
    private final boolean running;
    private final Forces forces;
    private final Map<Key, Object> remembered = new HashMap<>();

    /** During a run, {@code forces} also knows the kinetic energy without looking at the atoms. */
    public Snapshot(AtomSystem system, long step, boolean running, Forces forces) {
        this.system = system;
        this.step = step;
        this.running = running;
        this.forces = forces;
    }

    public AtomSystem system() {
        return system;
    }

    /** During a run this may copy the atoms from a GPU. */
    public Atoms atoms() {
        return system.atoms();
    }

    public Box box() {
        return system.box();
    }

    public Units units() {
        return system.units();
    }

    public long step() {
        return step;
    }

    public boolean isRunning() {
        return running;
    }

    /** The mass of the atom with an index. Any thread may use the function. */
    public IntToDoubleFunction masses() {
        double[] byType = system.masses().stream().mapToDouble(mass -> mass).toArray();
        int[] types = atoms().types();
        return atom -> byType[types[atom] - 1];
    }

    /** Maps an atom's index to its position, with crossings of periodic boundaries undone. */
    IntFunction<Vec3> unwrapped() {
        Atoms atoms = atoms();
        Box box = box();
        return atom -> atoms.unwrapped(atom, box);
    }

    Body body(Group group) {
        return new Body(system, system.members(group));
    }

    public Thermo thermo() {
        return remember(this, "thermo", Thermo.class, forces::thermo);
    }

    public Shares shares() {
        return remember(this, "shares", Shares.class, forces::shares);
    }

    public PairLaw pairs() {
        return remember(this, "pairs", PairLaw.class, forces::pairs);
    }

    public double scalar(Quantity quantity) {
        return remember(quantity, "scalar", Double.class, () -> quantity.scalar(this));
    }

    public double[] vector(Quantity quantity) {
        return remember(quantity, "vector", double[].class, () -> quantity.vector(this));
    }

    /** The global array, as its columns. */
    public double[][] array(Quantity quantity) {
        return remember(quantity, "array", double[][].class, () -> quantity.array(this));
    }

    public double[][] perAtom(Quantity quantity) {
        return remember(quantity, "atoms", double[][].class, () -> quantity.perAtom(this));
    }

    public double[][] perTerm(Quantity quantity) {
        return remember(quantity, "terms", double[][].class, () -> quantity.perTerm(this));
    }

    /** Measuring one thing may remember others, which rules out {@code computeIfAbsent}. */
    <T> T remember(Object owner, String form, Class<T> type, Supplier<T> measure) {
        Key key = new Key(owner, form);
        Object value = remembered.get(key);
        if (value == null) {
            value = measure.get();
            remembered.put(key, value);
        }
        return type.cast(value);
    }
}
