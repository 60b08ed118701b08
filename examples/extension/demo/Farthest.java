package demo;

import java.util.Arrays;
import org.whirlmd.analysis.Layout;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.analysis.Snapshot;
import org.whirlmd.model.Group;

/** The greatest distance of a group's atoms from the origin. */
public record Farthest(Group group) implements Quantity {
    @Override
    public Layout layout() {
        return Layout.SCALAR;
    }

    @Override
    public double scalar(Snapshot now) {
        return Arrays.stream(now.system().members(group))
                .mapToDouble(atom -> now.atoms().unwrapped(atom, now.box()).norm())
                .max()
                .orElse(0);
    }
}
