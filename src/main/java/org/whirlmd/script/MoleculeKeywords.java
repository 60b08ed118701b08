package org.whirlmd.script;

import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.Molecule;
import org.whirlmd.model.MoleculeCreator;
import org.whirlmd.model.Rotation;
import org.whirlmd.model.Vec3;

/** The keywords {@code mol} and {@code rotate} of {@code create_atoms}, which turn its type into an offset. */
final class MoleculeKeywords {
    private final ScriptState state;
    private final int type;
    private @Nullable Molecule template;
    private @Nullable Rotation rotation;
    private int seed;

    MoleculeKeywords(ScriptState state, int type) {
        this.state = state;
        this.type = type;
    }

    void read(String keyword, Arguments arguments) {
        if (keyword.equals("mol")) {
            template =
                    ScriptState.find(MoleculeCommand.templates(state), "molecule template", arguments.word("template"));
            seed = arguments.seed();
        } else {
            double angle = Math.toRadians(arguments.real("angle"));
            rotation = new Rotation(Vec3.ZERO, arguments.vector("axis"), angle);
        }
    }

    /** Present if molecules are to be created. Ask once, before anything is added. */
    Optional<MoleculeCreator> creator() {
        if (template == null) {
            return Optional.empty();
        }
        if (template.isCharged() && !state.system().atoms().style().hasCharges()) {
            state.log.line("WARNING: The atom style has no charges, so those of the molecule are dropped");
        }
        return Optional.of(new MoleculeCreator(state.system(), template, type, seed, rotation));
    }

    /**
     * Returns the number of new atoms.
     *
     * @param atoms creates atoms of a type and counts them; each stands for a molecule if there is a template
     */
    int create(IntUnaryOperator atoms) {
        return creator()
                .map(molecules -> molecules.replaceLast(atoms.applyAsInt(1)))
                .orElseGet(() -> atoms.applyAsInt(type));
    }
}
