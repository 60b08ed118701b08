package org.whirlmd.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.whirlmd.model.Velocities.Distribution;
import org.whirlmd.model.Velocities.Draw;
import org.whirlmd.model.Velocities.Seeding;

class CreationTest {
    private static final Box TILTED = Box.periodic(Vec3.ZERO, new Vec3(6, 7, 8)).withTilt(2, -1, 3);

    @Property(seed = "1", tries = 100)
    void wholeCellsGetEachSiteOnce(
            @ForAll @DoubleRange(min = 0.1, max = 5) double density,
            @ForAll @IntRange(min = 1, max = 4) int cells,
            @ForAll @IntRange(min = -1000, max = 1000) int offset,
            @ForAll @IntRange(min = -1, max = 1) int tilt) {
        Lattice lattice = Lattice.atDensity(UnitCell.HCP, density);
        Vec3 spacing = lattice.spacing();
        Box box = Box.periodic(spacing.times(offset), spacing.times(offset + cells))
                .withTilt(tilt * spacing.x(), 0, tilt * spacing.y());
        assertThat(new AtomCreator(new AtomSystem(Units.LJ, box, 1)).fill(lattice, 1))
                .isEqualTo(4 * cells * cells * cells);
    }

    @Property(seed = "2", tries = 20)
    void scatteredAtomsKeepTheirDistanceAcrossBoundaries(@ForAll @IntRange(min = 1, max = 1_000_000) int seed) {
        AtomSystem system = new AtomSystem(Units.LJ, TILTED, 1);
        assertThat(new AtomCreator(system).scatter(1, 60, seed, Region.EVERYWHERE, 1.2, 1000))
                .isEqualTo(60);
        double[] positions = system.atoms().positions();
        double closest = Double.MAX_VALUE;
        for (int i = 0; i < 60; i++) {
            for (int j = 0; j < i; j++) {
                for (int image = 0; image < 27; image++) {
                    int a = image % 3 - 1, b = image / 3 % 3 - 1, c = image / 9 - 1;
                    Vec3 apart =
                            Vec3.at(positions, i).minus(Vec3.at(positions, j)).plus(TILTED.span(new Vec3(a, b, c)));
                    closest = Math.min(closest, apart.norm());
                }
            }
        }
        assertThat(closest).isGreaterThanOrEqualTo(1.2);
    }

    @Property(seed = "3", tries = 100)
    void velocitiesHaveTheTemperatureAndNoNetMotion(
            @ForAll @IntRange(min = 1, max = 1_000_000) int seed,
            @ForAll @IntRange(min = 1, max = 20) int heavyAtoms,
            @ForAll Distribution distribution,
            @ForAll Seeding seeding) {
        AtomSystem system = new AtomSystem(Units.LJ, TILTED, 2).setMass(1, 1).setMass(2, 5);
        new AtomCreator(system).scatter(1, 1, seed, Region.EVERYWHERE, 0, 1000);
        new AtomCreator(system).scatter(2, heavyAtoms, seed + 1, Region.EVERYWHERE, 0, 1000);
        new Velocities(system, Group.ALL).create(2.5, seed, new Draw(distribution, seeding, true, true));
        Atoms atoms = system.atoms();
        Vec3 momentum = Vec3.ZERO;
        Vec3 angularMomentum = Vec3.ZERO;
        double twiceKinetic = 0;
        for (int atom = 0; atom < atoms.count(); atom++) {
            Vec3 velocity = Vec3.at(atoms.velocities(), atom);
            Vec3 own = velocity.times(system.mass(atoms.types()[atom]));
            momentum = momentum.plus(own);
            angularMomentum =
                    angularMomentum.plus(Vec3.at(atoms.positions(), atom).cross(own));
            twiceKinetic += own.dot(velocity);
        }
        assertThat(twiceKinetic / (3 * heavyAtoms)).isCloseTo(2.5, within(1e-12));
        assertThat(momentum.norm()).isLessThan(1e-10);
        assertThat(angularMomentum.norm()).isLessThan(1e-9);
    }
}
