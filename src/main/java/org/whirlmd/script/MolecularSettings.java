package org.whirlmd.script;

import java.util.List;
import org.whirlmd.model.AtomStyle;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Require;
import org.whirlmd.model.SpecialBonds;

/** {@code atom_style}, {@code special_bonds} and {@code dielectric}, which may all come before there is a system. */
final class MolecularSettings {
    private final ScriptState state;
    private AtomStyle style = AtomStyle.ATOMIC;
    private SpecialBonds specialBonds = SpecialBonds.DEFAULT;
    private double dielectric = 1;

    private MolecularSettings(ScriptState state) {
        this.state = state;
    }

    static MolecularSettings of(ScriptState state) {
        return state.part(MolecularSettings.class, MolecularSettings::new);
    }

    static void register(Commands commands) {
        commands.add("atom_style", (state, arguments) -> {
                    state.requireNoBox();
                    of(state).style = arguments.choice("style", AtomStyle.class);
                })
                .styles(0, "atomic", "charge", "bond", "angle", "molecular", "full");
        commands.add("special_bonds", (state, arguments) -> {
                    of(state).specialBonds = specialBonds(arguments);
                    of(state).apply();
                })
                .keywords("`amber charmm dreiding fene lj/coul lj coul angle dihedral`, `one/five no`");
        commands.add("dielectric", (state, arguments) -> {
            of(state).dielectric = Require.positive(arguments.real("value"), "The dielectric constant");
            of(state).apply();
        });
    }

    AtomStyle style() {
        return style;
    }

    /** Gives the settings to the system, if there is one. */
    void apply() {
        if (state.simulation.hasBox()) {
            state.system().topology().setSpecialBonds(specialBonds);
            state.system().setDielectric(dielectric);
        }
    }

    /** Takes the settings of a restored system. A dielectric constant that the script has set stays. */
    void adopt(AtomSystem system) {
        style = system.atoms().style();
        state.activeStyles.put("atom_style", style.spelling());
        specialBonds = system.topology().specialBonds();
        dielectric = dielectric == 1 ? system.dielectric() : dielectric;
        apply();
    }

    /** Each command starts from the defaults. */
    private static SpecialBonds specialBonds(Arguments arguments) {
        List<Double> vanDerWaals = SpecialBonds.DEFAULT.vanDerWaals();
        List<Double> coulomb = SpecialBonds.DEFAULT.coulomb();
        boolean needsAngle = false;
        boolean needsDihedral = false;
        do {
            String keyword = arguments.choice(
                    "keyword", "amber charmm dreiding fene lj/coul lj coul angle dihedral one/five".split(" ", -1));
            switch (keyword) {
                case "angle" -> needsAngle = arguments.flag("angle value");
                case "dihedral" -> needsDihedral = arguments.flag("dihedral value");
                case "one/five" -> arguments.choice("one/five value", "no", "off", "false", "0");
                case "lj" -> vanDerWaals = weights(keyword, arguments);
                case "coul" -> coulomb = weights(keyword, arguments);
                case "amber" -> {
                    vanDerWaals = List.of(0.0, 0.0, 0.5);
                    coulomb = List.of(0.0, 0.0, 5.0 / 6);
                }
                default -> {
                    vanDerWaals = weights(keyword, arguments);
                    coulomb = vanDerWaals;
                }
            }
        } while (arguments.hasNext());
        return new SpecialBonds(vanDerWaals, coulomb, needsAngle, needsDihedral);
    }

    private static List<Double> weights(String keyword, Arguments arguments) {
        return switch (keyword) {
            case "charmm" -> List.of(0.0, 0.0, 0.0);
            case "dreiding" -> List.of(0.0, 0.0, 1.0);
            case "fene" -> SpecialBonds.FENE.vanDerWaals();
            default -> List.of(arguments.real("weight"), arguments.real("weight"), arguments.real("weight"));
        };
    }
}
