package org.whirlmd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.whirlmd.dynamics.minimize.Minimization;
import org.whirlmd.dynamics.minimize.Norm;
import org.whirlmd.force.Coulomb;
import org.whirlmd.force.bonded.Coefficients;
import org.whirlmd.force.bonded.Law;
import org.whirlmd.force.bonded.ParametricPotential;
import org.whirlmd.model.Tensor;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Units;

/** The parts of the Java API that no command goes through do what the commands do. */
class ApiSettingsTest {
    private static Simulation fourAtoms() {
        Simulation simulation = new Simulation(Units.LJ);
        simulation.command("""
                atom_style full
                region cube block -5 5 -5 5 -5 5
                create_box 1 cube dihedral/types 1 extra/dihedral/per/atom 1
                create_atoms 1 single 0 1.1 0.2
                create_atoms 1 single 0 0 0
                create_atoms 1 single 1.2 0 0.1
                create_atoms 1 single 1.3 0.6 1.0
                mass 1 1
                set type 1 charge 0.5
                velocity all create 1 7
                pair_style lj/cut 2.5
                pair_coeff 1 1 1 1
                """);
        return simulation;
    }

    @Test
    void thePressureTensorHasTheThermoKeywords() {
        try (Simulation simulation = fourAtoms()) {
            simulation.run(0);
            Tensor pressure = simulation.thermo().pressureTensor();
            assertThat(pressure.xx()).isNotZero().isCloseTo(simulation.evaluate("pxx"), within(1e-14));
            assertThat(pressure.yz()).isNotZero().isCloseTo(simulation.evaluate("pyz"), within(1e-14));
        }
    }

    @Test
    void aMinimizationTakesTheNormAndTheLongestMove() {
        try (Simulation java = fourAtoms();
                Simulation script = fourAtoms()) {
            java.minimize(
                    Minimization.until(0, 0.5, 100, 1000).withNorm(Norm.INF).withMaxMove(0.01));
            script.command("min_modify norm inf dmax 0.01\nminimize 0 0.5 100 1000");
            assertThat(java.step()).isEqualTo(script.step());
            assertThat(java.positions()).containsExactly(script.positions(), within(1e-12));
        }
    }

    @Test
    void twoTypesGetTheirOwnCoulombCutoff() {
        try (Simulation java = fourAtoms();
                Simulation script = fourAtoms()) {
            java.setPairPotential(Coulomb.cut(3).setCutoff(1, 1, 1.4));
            java.run(0);
            script.command("pair_style coul/cut 1.4\npair_coeff 1 1\nrun 0");
            assertThat(java.forces()).containsExactly(script.forces(), within(1e-9));
        }
    }

    @Test
    void aTorsionFormulaGivesWhatTheBuiltInStyleDoes() {
        try (Simulation simulation = fourAtoms()) {
            simulation.command("""
                    dihedral_style harmonic
                    dihedral_coeff 1 2.0 1 3
                    create_bonds single/dihedral 1 1 2 3 4
                    run 0
                    """);
            double[] expected = simulation.forces();
            simulation.setBondedPotential(
                    new ParametricPotential(TermKind.DIHEDRAL, "threefold", "K") {
                        @Override
                        protected Law law(Coefficients given) {
                            return Law.ofTorsion(
                                    angle -> angle.multiply(3).cos().add(1).multiply(given.get(0)));
                        }
                    }.set(1, 2.0));
            simulation.run(0);
            assertThat(simulation.forces()).containsExactly(expected, within(1e-6));
        }
    }
}
