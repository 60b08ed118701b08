package org.whirlmd.analysis;

import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.whirlmd.model.Group;
import org.whirlmd.model.Region;
import org.whirlmd.model.Vec3;

/** The part of the atoms' motion that a {@link Temperature} leaves out. */
public interface Bias {
    /** All motion is thermal. */
    Bias NONE = (now, group) -> velocities(now);

    /** Maps an atom's index to its velocity less the group's bias. Any thread may use the function. */
    IntFunction<Vec3> thermalVelocities(Snapshot now, Group group);

    /** The degrees of freedom that remain of a group of this many atoms, if constraints take {@code removed}. */
    default double freedom(Snapshot now, Group group, int atoms, double removed) {
        return (double) now.system().dimension() * atoms - removed;
    }

    /** Whether constrained bonds and rigid bodies count as removed freedom. */
    default boolean allowsForConstraints() {
        return true;
    }

    private static IntFunction<Vec3> velocities(Snapshot now) {
        double[] velocities = now.atoms().velocities();
        return atom -> Vec3.at(velocities, atom);
    }

    /** Only the chosen components are thermal. Constraints are shared equally among all components. */
    record Components(boolean x, boolean y, boolean z) implements Bias {
        @Override
        public IntFunction<Vec3> thermalVelocities(Snapshot now, Group group) {
            IntFunction<Vec3> velocities = velocities(now);
            Vec3 kept = kept();
            return atom -> velocities.apply(atom).times(kept);
        }

        @Override
        public double freedom(Snapshot now, Group group, int atoms, double removed) {
            return kept().dot(kept()) * (atoms - removed / now.system().dimension());
        }

        private Vec3 kept() {
            return new Vec3(x ? 1 : 0, y ? 1 : 0, z ? 1 : 0);
        }
    }

    /** The velocity of the group's centre of mass. */
    record Drift() implements Bias {
        @Override
        public IntFunction<Vec3> thermalVelocities(Snapshot now, Group group) {
            IntFunction<Vec3> velocities = velocities(now);
            Vec3 drift = now.body(group).velocity();
            return atom -> velocities.apply(atom).minus(drift);
        }
    }

    /** All motion of the atoms outside a region, which also have no degrees of freedom. */
    record Outside(Supplier<Region> region) implements Bias {
        @Override
        public IntFunction<Vec3> thermalVelocities(Snapshot now, Group group) {
            IntFunction<Vec3> velocities = velocities(now);
            IntPredicate inside = inside(now);
            return atom -> inside.test(atom) ? velocities.apply(atom) : Vec3.ZERO;
        }

        @Override
        public double freedom(Snapshot now, Group group, int atoms, double removed) {
            IntPredicate inside = inside(now);
            int count = (int) Sums.over(now.atoms(), group, 1, (atom, sums) -> sums[0] += inside.test(atom) ? 1 : 0)[0];
            return count == 0 ? 0 : Bias.super.freedom(now, group, count, removed);
        }

        /** A molecule may be partly inside. */
        @Override
        public boolean allowsForConstraints() {
            return false;
        }

        private IntPredicate inside(Snapshot now) {
            return now.system().within(region.get());
        }
    }
}
