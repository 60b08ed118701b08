package org.whirlmd.dynamics.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.whirlmd.dynamics.program.Stage.Kind.ATOMS;
import static org.whirlmd.dynamics.program.Stage.Kind.FORCES;
import static org.whirlmd.dynamics.program.Stage.Kind.GLOBAL;
import static org.whirlmd.dynamics.program.Stage.Kind.MEASURED_FORCES;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.whirlmd.dynamics.BoxControl;
import org.whirlmd.dynamics.Course;
import org.whirlmd.dynamics.Deform;
import org.whirlmd.dynamics.Langevin;
import org.whirlmd.dynamics.NoseHoover;
import org.whirlmd.dynamics.Piston;
import org.whirlmd.dynamics.PressureTarget;
import org.whirlmd.dynamics.Verlet;
import org.whirlmd.model.AtomCreator;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;
import org.whirlmd.model.Lattice;
import org.whirlmd.model.UnitCell;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;
import org.whirlmd.neighbor.Accounts;

/** What an ordinary step of the common ensembles costs on a device, where each stage is a task. */
class StagesTest {
    private static final Box BOX = Box.periodic(Vec3.ZERO, new Vec3(5, 5, 5));
    private static final PressureTarget PRESSURE = new PressureTarget(1, 1, 1);

    @Test
    void nvtTakesFourStages() {
        List<Stage> stages = stages(BOX, NoseHoover.nvt(Group.ALL, Value.of(1), 0.5));
        assertThat(stages).extracting(Stage::kind).containsExactly(FORCES, ATOMS, GLOBAL, ATOMS);
        assertThat(stages.get(1).sums()).isEqualTo(3);
        assertThat(instructions(stages.get(2))).isLessThanOrEqualTo(66);
    }

    @Test
    void nptTakesFourStages() {
        List<Stage> stages = stages(BOX, npt(BoxControl.isotropic(BOX, PRESSURE)));
        assertThat(stages).extracting(Stage::kind).containsExactly(MEASURED_FORCES, ATOMS, GLOBAL, ATOMS);
        assertThat(stages.get(1).sums()).isEqualTo(6);
        assertThat(instructions(stages.get(2))).isLessThanOrEqualTo(206);
    }

    @Test
    void soDoTiltsAndATensileTest() {
        Box tilted = BOX.withTilt(1, 0, 0);
        BoxControl<PressureTarget> sides = new BoxControl<>(
                Map.of(1, PRESSURE, 2, PRESSURE, 5, PRESSURE), Set.of(), Set.of(3), Vec3.ZERO, Group.ALL);
        assertThat(stages(
                        tilted,
                        npt(sides),
                        new Deform(Group.ALL, tilted, Map.of(0, new Course.EngineeringRate(0.1)), 1)))
                .extracting(Stage::kind)
                .containsExactly(MEASURED_FORCES, ATOMS, GLOBAL, ATOMS);
    }

    @Test
    void langevinTakesTwo() {
        assertThat(stages(BOX, new Verlet(Group.ALL), new Langevin(Group.ALL, Value.of(1), 0.5, 7)))
                .extracting(Stage::kind)
                .containsExactly(FORCES, ATOMS);
    }

    private static Fix npt(BoxControl<PressureTarget> control) {
        return NoseHoover.npt(Group.ALL, Value.of(1), 0.5, new Piston(control, 3).setDeviatoric(control.tilts()));
    }

    private static int instructions(Stage stage) {
        return (stage.to() - stage.from()) / Op.WIDTH;
    }

    /** None of them interprets a formula for each atom. */
    private static List<Stage> stages(Box box, Fix... fixes) {
        AtomSystem system = new AtomSystem(Units.LJ, box, 1);
        new AtomCreator(system).fill(Lattice.atDensity(UnitCell.FCC, 0.8), 1);
        Dynamics dynamics = new Dynamics(Units.LJ, 0.005, List.of(fixes), 0, 100, 0);
        List<Stage> stages = new Program(dynamics, box, system.atoms(), 1, Accounts.PAIRS, 0).through.stages();
        assertThat(stages).allMatch(stage -> (stage.opcodes() & Op.FORMULA) == 0);
        return stages;
    }
}
