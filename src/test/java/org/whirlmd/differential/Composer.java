package org.whirlmd.differential;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.whirlmd.differential.Grammar.Call;
import org.whirlmd.differential.Grammar.Choice;
import org.whirlmd.differential.Grammar.Defer;
import org.whirlmd.differential.Grammar.Draw;
import org.whirlmd.differential.Grammar.Flush;
import org.whirlmd.differential.Grammar.Option;
import org.whirlmd.differential.Grammar.Part;
import org.whirlmd.differential.Grammar.Repeat;
import org.whirlmd.differential.Grammar.Text;
import org.whirlmd.model.Units;

/** Expands the grammar into the script of one seed. */
final class Composer {
    private static final Pattern COLUMN = Pattern.compile("(\\S+)~(\\S+)");
    private static final MathContext DIGITS = new MathContext(5);

    private final Random random;
    private final Consumer<Option> onChoice;
    private final Set<String> facts = new HashSet<>();
    private final Map<String, String> lastTexts = new HashMap<>();
    private final Map<String, List<String>> lists = new HashMap<>();
    private int ids;

    private Composer(int seed, Consumer<Option> onChoice) {
        // The first draws of neighbouring seeds would be alike.
        random = new Random(new SplittableRandom(seed).nextLong());
        this.onChoice = onChoice;
    }

    static Sample compose(int seed) {
        return compose(seed, _ -> {});
    }

    static Sample compose(int seed, Consumer<Option> onChoice) {
        Composer composer = new Composer(seed, onChoice);
        String text = composer.expand(new Call("script"));
        Map<String, String> columnUnits = new HashMap<>();
        COLUMN.matcher(text.replace(';', '\n'))
                .results()
                .forEach(column -> columnUnits.put(column.group(1), column.group(2)));
        String script = COLUMN.matcher(text.replace(';', '\n'))
                .replaceAll("$1")
                .lines()
                .map(line -> line.strip().replaceAll(" +", " "))
                .filter(line -> !line.isEmpty())
                .collect(Collectors.joining("\n", "", "\n"));
        return new Sample(seed, script, Set.copyOf(composer.facts), composer.scale(), columnUnits);
    }

    private String expand(List<Part> parts) {
        return parts.stream().map(this::expand).collect(Collectors.joining());
    }

    private String expand(Part part) {
        return switch (part) {
            case Text(String text) -> text;
            case Draw draw -> number(draw);
            case Choice choice -> choose(choice);
            case Repeat(String rule) -> Objects.requireNonNull(lastTexts.get(rule), rule);
            case Call(String rule) -> {
                String text = rule.equals("id")
                        ? "n" + ++ids
                        : choose(Grammar.OF_SCRIPTS.rule(rule)).strip();
                lastTexts.put(rule, text);
                yield text;
            }
            case Defer(String list, List<Part> parts) -> {
                String text = expand(parts);
                lists.computeIfAbsent(list, _ -> new ArrayList<>()).addFirst(text);
                yield "";
            }
            case Flush(String list) -> String.join(" ", Objects.requireNonNullElse(lists.remove(list), List.of()));
        };
    }

    private String choose(Choice choice) {
        List<Option> open = choice.options().stream()
                .filter(option -> option.conditions().stream().allMatch(this::holds))
                .toList();
        int lot = random.nextInt(
                Math.max(1, open.stream().mapToInt(Option::weight).sum()));
        for (Option option : open) {
            lot -= option.weight();
            if (lot < 0) {
                onChoice.accept(option);
                option.effects().forEach(this::apply);
                return expand(option.parts());
            }
        }
        return "";
    }

    private boolean holds(String condition) {
        return Arrays.stream(condition.split("/", -1))
                .anyMatch(fact -> fact.startsWith("!") != facts.contains(fact.replace("!", "")));
    }

    private void apply(String effect) {
        String name = effect.substring(1);
        if (effect.startsWith("+")) {
            facts.add(name);
        } else {
            facts.removeIf(fact -> name.endsWith("*") ? fact.startsWith(name.replace("*", "")) : fact.equals(name));
        }
    }

    private String number(Draw draw) {
        if (draw.unit().isEmpty() && !(draw.low() + draw.high()).contains(".")) {
            int low = Integer.parseInt(draw.low());
            return Integer.toString(low + random.nextInt(Integer.parseInt(draw.high()) - low + 1));
        }
        double low = Double.parseDouble(draw.low()), high = Double.parseDouble(draw.high());
        double value = (low + (high - low) * random.nextDouble()) * scale().sizeOf(draw.unit());
        return Double.toString(new BigDecimal(value, DIGITS).doubleValue()).replace('E', 'e');
    }

    /** That of the units whose name is a fact. */
    private Scale scale() {
        return Scale.of(
                Arrays.stream(Units.values())
                        .filter(units -> facts.contains(units.name().toLowerCase(Locale.ROOT)))
                        .findFirst()
                        .orElseThrow(),
                facts.contains("2d") ? 2 : 3);
    }
}
