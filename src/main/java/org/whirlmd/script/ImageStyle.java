package org.whirlmd.script;

import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.io.DumpColumn;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Require;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.WhirlException;
import org.whirlmd.picture.Canvas;
import org.whirlmd.picture.ColorMap;
import org.whirlmd.picture.Colors;
import org.whirlmd.picture.Scene;

/** What {@code dump image} and its {@code dump_modify} say about a picture. */
final class ImageStyle {
    static final String KEYWORDS =
            "`adiam atom axes bond box center shiny size ssao up view zoom`; with no effect `depthcue fsaa outline persp subbox`";
    static final String MODIFIERS =
            "`acolor adiam amap backcolor backcolor2 bcolor bdiam boxcolor color`; with no effect `axestrans boxtrans gamma"
                    + " lights specular subboxtrans`";

    /** Keywords for finer points of the look, with their numbers of values. They hide nothing and add nothing. */
    private static final Map<String, Integer> PASSED_KEYWORDS =
            Map.of("depthcue", 4, "fsaa", 1, "outline", 3, "persp", 1, "subbox", 2);

    private static final Map<String, Integer> PASSED_MODIFIERS =
            Map.of("axestrans", 1, "boxtrans", 1, "gamma", 1, "lights", 4, "specular", 1, "subboxtrans", 1);

    private final ScriptState state;
    private final ImageView view;
    private final ImageColors names = new ImageColors();
    private final TypeLooks atomTypes, bondTypes;
    private final DumpColumn color, diameter;
    private List<String> elements;
    private Canvas canvas = Canvas.DEFAULT;
    private ColorMap map = ColorMap.DEFAULT;
    private @Nullable DoubleSupplier commonDiameter;
    private boolean showsAtoms = true, hasGradient;
    private String bondColor = "atom", bondWidth = "";
    private double commonBondWidth = 0.5;
    private double boxThickness = 0.02, axesLength, axesThickness;
    private int boxColor = Colors.named("yellow");

    /** Reads what follows the file's name. */
    ImageStyle(ScriptState state, Arguments arguments) {
        this.state = state;
        AtomSystem system = state.system();
        view = new ImageView(state);
        atomTypes = new TypeLooks(system.labels(), 1);
        bondTypes = new TypeLooks(system.topology().of(TermKind.BOND).labels(), commonBondWidth);
        elements = IntStream.rangeClosed(1, system.types())
                .mapToObj(type -> system.labels().label(type).orElse("C"))
                .toList();
        color = DumpCommands.column(state, arguments.word("attribute for colours"));
        diameter = DumpCommands.column(state, arguments.word("attribute for diameters"));
        while (arguments.hasNext() && !arguments.peek().equals("modify")) {
            read(arguments.word("keyword"), arguments);
        }
        view.check();
    }

    private void read(String keyword, Arguments arguments) {
        switch (keyword) {
            case "atom" -> showsAtoms = arguments.flag("atom value");
            case "adiam" -> commonDiameter = ImageView.numberOrVariable(state, arguments.word("diameter"));
            case "bond" -> readBond(arguments);
            case "size" ->
                canvas = canvas.withSize(
                        arguments.integer("width", 1, Canvas.MAX_SIDE),
                        arguments.integer("height", 1, Canvas.MAX_SIDE));
            case "box" -> boxThickness = factor(arguments, keyword) * size(arguments, "box diameter");
            case "axes" -> {
                double shown = factor(arguments, keyword);
                axesLength = size(arguments, "axes length");
                axesThickness = shown * size(arguments, "axes diameter");
            }
            case "shiny" -> canvas = canvas.withShininess(arguments.real("shininess"));
            case "ssao" -> {
                double shown = factor(arguments, keyword);
                arguments.integer("seed");
                canvas = canvas.withOcclusion(shown * arguments.real("strength of shading"));
            }
            default -> {
                if (!view.read(keyword, arguments)) {
                    pass(keyword, PASSED_KEYWORDS, arguments);
                }
            }
        }
    }

    private void readBond(Arguments arguments) {
        bondColor = arguments.choice("bond colour", "atom", "type", "none");
        bondWidth = List.of("atom", "type", "none").contains(arguments.peek()) ? arguments.word("bond width") : "";
        if (bondWidth.isEmpty()) {
            commonBondWidth = Require.positive(arguments.real("bond width"), "The width of bonds");
        }
    }

    /** Reads a keyword of {@code dump_modify} that is not for every style. */
    void modify(String keyword, Arguments arguments) {
        switch (keyword) {
            case "acolor" -> atomTypes.readColors(arguments, names);
            case "adiam" -> atomTypes.readDiameter(arguments);
            case "bcolor" -> bondTypes.readColors(arguments, names);
            case "bdiam" -> bondTypes.readDiameter(arguments);
            case "amap" -> map = names.map(arguments);
            case "color" -> names.define(arguments);
            case "boxcolor" -> boxColor = names.one(arguments);
            case "backcolor" -> {
                int bottom = names.one(arguments);
                canvas = canvas.withBackground(bottom, hasGradient ? canvas.top() : bottom);
            }
            case "backcolor2" -> {
                hasGradient = !arguments.take("none");
                canvas = canvas.withBackground(canvas.bottom(), hasGradient ? names.one(arguments) : canvas.bottom());
            }
            case "element" -> elements = DumpModify.elements(state, arguments);
            case "sort" -> arguments.word("column");
            default -> pass(keyword, PASSED_MODIFIERS, arguments);
        }
    }

    Scene compose(AtomSystem system, int[] atoms) {
        IntUnaryOperator colors = colors(system, atoms);
        IntToDoubleFunction diameters = diameters(system);
        Scene scene = new Scene(canvas, view.now());
        if (showsAtoms) {
            scene.addAtoms(system, atoms, colors, diameters);
        }
        if (!bondColor.equals("none") && !bondWidth.equals("none")) {
            scene.addBonds(system, atoms, colors, diameters, bondLook());
        }
        return scene.collect(system.ranks())
                .addBox(system.box(), boxThickness, boxColor)
                .addAxes(system.box(), axesLength, axesThickness);
    }

    private IntUnaryOperator colors(AtomSystem system, int[] atoms) {
        if (!goesByType(color)) {
            return map.colors(system, atoms, color.values().apply(system));
        }
        int[] types = system.atoms().types();
        int[] byType = IntStream.rangeClosed(0, system.types())
                .map(type -> ofType(color, type, Colors.Element::color, atomTypes.colors[type]))
                .toArray();
        return atom -> byType[types[atom]];
    }

    private IntToDoubleFunction diameters(AtomSystem system) {
        if (commonDiameter != null) {
            double value = Require.positive(commonDiameter.getAsDouble(), "The diameter of atoms");
            return _ -> value;
        }
        if (!goesByType(diameter)) {
            return diameter.values().apply(system);
        }
        int[] types = system.atoms().types();
        double angstrom = system.units().angstrom();
        double[] byType = IntStream.rangeClosed(0, system.types())
                .mapToDouble(type ->
                        ofType(diameter, type, element -> angstrom * element.diameter(), atomTypes.diameters[type]))
                .toArray();
        return atom -> byType[types[atom]];
    }

    /** An unknown element looks like its type. */
    private <T> T ofType(DumpColumn attribute, int type, Function<Colors.Element, T> ofElement, T otherwise) {
        return type > 0 && attribute.kind() == DumpColumn.Kind.ELEMENT
                ? Colors.element(elements.get(type - 1)).map(ofElement).orElse(otherwise)
                : otherwise;
    }

    private Scene.BondLook bondLook() {
        return new Scene.BondLook() {
            @Override
            public int color(int bondType, int atomColor) {
                return bondColor.equals("type") ? bondTypes.colors[bondType] : atomColor;
            }

            @Override
            public double diameter(int bondType, double atomDiameter, double partnerDiameter) {
                return switch (bondWidth) {
                    case "type" -> bondTypes.diameters[bondType];
                    case "atom" -> Math.min(atomDiameter, partnerDiameter);
                    default -> commonBondWidth;
                };
            }
        };
    }

    private static boolean goesByType(DumpColumn attribute) {
        return List.of("type", "typelabel", "element").contains(attribute.name());
    }

    /** 0 for no. Every place for the axes, and every kind of shading, counts as yes. */
    private static double factor(Arguments arguments, String keyword) {
        List<String> variants = keyword.equals("axes")
                ? List.of("center", "lowerleft", "lowerright", "upperleft", "upperright")
                : keyword.equals("ssao") ? List.of("fast") : List.of();
        return variants.stream().anyMatch(arguments::take) || arguments.flag(keyword + " value") ? 1 : 0;
    }

    private static double size(Arguments arguments, String what) {
        return Require.notNegative(arguments.real(what), "The " + what);
    }

    private static void pass(String keyword, Map<String, Integer> passed, Arguments arguments) {
        Integer values = passed.get(keyword);
        if (values == null) {
            throw new WhirlException(arguments.unknown(keyword).getMessage() + " for a picture");
        }
        IntStream.range(0, values).forEach(_ -> arguments.word(keyword + " values"));
    }
}
