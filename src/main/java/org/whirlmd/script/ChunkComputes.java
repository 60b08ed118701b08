package org.whirlmd.script;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.whirlmd.analysis.BodyProperty;
import org.whirlmd.analysis.ChunkDisplacement;
import org.whirlmd.analysis.ChunkSpread;
import org.whirlmd.analysis.ChunkTable;
import org.whirlmd.analysis.Chunks;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.analysis.Reduce;

/** The computes that have a row for each chunk of a {@code chunk/atom} compute, or hand such rows back to the atoms. */
final class ChunkComputes {
    private ChunkComputes() {}

    static void register(Styles<Quantity> styles) {
        addBodies(styles, "com/chunk", BodyProperty.CENTER);
        addBodies(styles, "vcm/chunk", BodyProperty.VELOCITY);
        addBodies(styles, "inertia/chunk", BodyProperty.INERTIA);
        addBodies(styles, "angmom/chunk", BodyProperty.ANGULAR_MOMENTUM);
        addBodies(styles, "omega/chunk", BodyProperty.ANGULAR_VELOCITY);
        addBodies(styles, "torque/chunk", BodyProperty.TORQUE);
        styles.add(
                "gyration/chunk",
                "`tensor`",
                compute -> ChunkTable.ofBodies(
                        compute.group(),
                        Inputs.chunks(compute),
                        compute.arguments().take("tensor")
                                ? BodyProperty.GYRATION_TENSOR
                                : BodyProperty.GYRATION_RADIUS));
        styles.add(
                "dipole/chunk",
                "`mass geometry`",
                compute -> ChunkTable.ofBodies(
                        compute.group(),
                        Inputs.chunks(compute),
                        AtomComputes.isDipoleAboutMass(compute) ? BodyProperty.DIPOLE : BodyProperty.GEOMETRIC_DIPOLE));
        styles.add("msd/chunk", "", compute -> new ChunkDisplacement(compute.group(), Inputs.chunks(compute)));
        styles.add("property/chunk", "`count id coord1 coord2 coord3`", ChunkComputes::attributes);
        styles.add("reduce/chunk", "The modes of `reduce`", ChunkComputes::reduce);
        styles.add("chunk/spread/atom", "", ChunkComputes::spread);
    }

    private static void addBodies(Styles<Quantity> styles, String style, BodyProperty property) {
        styles.add(style, "", compute -> ChunkTable.ofBodies(compute.group(), Inputs.chunks(compute), property));
    }

    private static Quantity attributes(Definition compute) {
        Supplier<Chunks> chunks = Inputs.chunks(compute);
        List<ChunkTable.Attribute> attributes = new ArrayList<>();
        do {
            attributes.add(compute.arguments().choice("property", ChunkTable.Attribute.class));
        } while (compute.arguments().hasNext());
        return ChunkTable.describing(compute.group(), chunks, attributes);
    }

    private static Quantity reduce(Definition compute) {
        Arguments arguments = compute.arguments();
        return ChunkTable.reducing(
                compute.group(),
                Inputs.chunks(compute),
                arguments.choice("mode", Reduce.Mode.class),
                Inputs.atomColumns(compute, Inputs.words(arguments, Inputs.COMPONENTS)));
    }

    private static Quantity spread(Definition compute) {
        ScriptState state = compute.state();
        return new ChunkSpread(
                compute.group(),
                Inputs.chunks(compute),
                References.expand(state, Inputs.words(compute.arguments(), List.of()), References.Over.COLUMNS).stream()
                        .map(word -> References.vector(state, word))
                        .toList());
    }
}
