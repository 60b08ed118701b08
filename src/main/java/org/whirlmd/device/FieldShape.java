package org.whirlmd.device;

import java.util.List;
import org.whirlmd.engine.Setup;
import org.whirlmd.force.Field;
import org.whirlmd.neighbor.Accounts;

/**
 * The part of a {@link Shape} that is for molecules and charges.
 *
 * @param omissionRoom room for the table of omitted pairs
 */
record FieldShape(Accounts accounts, int omissionRoom, List<AddendShape> addends) {
    static FieldShape of(Setup setup) {
        Field field = setup.job().field();
        return new FieldShape(
                setup.program().accounts(),
                field.omissions().table().length,
                field.addends().stream()
                        .map(addend -> AddendShape.of(addend, setup))
                        .toList());
    }

    FieldShape roomy() {
        return new FieldShape(
                accounts, omissionRoom == 1 ? 1 : Math.max(1 << 16, omissionRoom + omissionRoom / 16), addends);
    }

    boolean serves(FieldShape other) {
        return accounts.equals(other.accounts)
                && omissionRoom >= other.omissionRoom
                && AddendShape.serve(addends, other.addends);
    }

    /** How many tasks addends add to a step. The light passes may need one of their own too. */
    int tasks() {
        return addends.stream().mapToInt(AddendShape::tasks).sum() + (runsPasses() ? 0 : 1);
    }

    /** Whether the last task that computes forces also runs the light passes. */
    boolean runsPasses() {
        return addends.isEmpty() || addends.getLast().runsPasses();
    }
}
