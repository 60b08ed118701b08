package org.whirlmd.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.whirlmd.Observer;
import org.whirlmd.Simulation;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Units;

class VariablesTest implements AutoCloseable {
    private final Simulation simulation =
            new Simulation(Units.LJ, Execution.defaults().withBackend(Backend.HOST));
    private final Session session =
            new Session(simulation, new Log(_ -> {}, _ -> {}, Log.Echo.NONE), Progress.NONE, new Commands(), false);
    private final Variables variables = session.variables;

    @Override
    @AfterEach
    public void close() {
        simulation.close();
    }

    private void execute(String lines) {
        session.flow.run(Script.inline(Flow.NOWHERE, List.of(lines.split(";", -1))));
    }

    private void createAtoms(int cells) {
        execute("lattice sc 1;region r block 0 %d 0 %d 0 %d;create_box 1 r;create_atoms 1 box;mass 1 2"
                .formatted(cells, cells, cells));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            2*PI+v_text; true
            ramp(1,2)*swiggle(0,1,step+time+dt+elapsed+elaplong); true
            ternary(v_clock>5,stride(0,9,3),v_list[2]); true
            v_clock+v_hot; false
            vol; false
            random(0,1,5); false
            xcm(all,x); false
            x[1]; false
            v_each[1]; false
            c_thermo_temp; false
            v_undefined; false
            """)
    void tellsWhichVariablesDependOnlyOnTime(String formula, boolean expected) {
        execute("variable text index 3;variable clock equal step;variable list vector [1,2];variable hot equal temp;"
                + "variable each atom 1;variable f equal " + formula);
        assertThat(variables.dependsOnlyOnTime("f")).isEqualTo(expected);
    }

    @Test
    void valuesWorkedOutAheadAreThoseThatTheStepsGet() {
        createAtoms(2);
        execute("variable g equal ramp(1,3)+time;variable f equal v_g*cwiggle(1,2,0.1)+elapsed*elaplong;"
                + "run 3;timestep 0.0037");
        List<Double> ahead = new ArrayList<>(), met = new ArrayList<>();
        session.state.runHooks.add(new RunHook() {
            @Override
            public void starting(RunClock run) {
                LongStream.rangeClosed(3, 10).forEach(step -> ahead.add(variables.valueAt("f", step)));
            }
        });
        simulation.addObserver(Observer.every(1, _ -> met.add(variables.value("v_f"))));
        execute("run 7 start 1 stop 20");
        assertThat(met).hasSize(8).doesNotHaveDuplicates().isEqualTo(ahead);
    }

    @Test
    void atomFormulasGiveEachAtomItsValueAndSpareThoseOutsideTheGroup() {
        createAtoms(30);
        execute("region off block 0.5 INF INF INF INF INF;group off region off;variable f atom mass*y+id/x");
        Atoms atoms = simulation.system().atoms();
        double[] positions = atoms.positions();
        assertThat(variables.perAtom("f", simulation.system().group("off")))
                .isEqualTo(IntStream.range(0, 27_000)
                        .mapToDouble(atom -> positions[3 * atom] == 0
                                ? 0
                                : 2 * positions[3 * atom + 1] + atoms.ids()[atom] / positions[3 * atom])
                        .toArray());
        assertThatThrownBy(() -> variables.perAtom("f")).hasMessageContaining("/ 0.0, which has no finite value");
    }

    private static String chain(int length, String link) {
        return IntStream.range(0, length)
                .mapToObj(n -> "variable a" + (n + 1) + " " + link.replace("#", "a" + n) + ";")
                .collect(Collectors.joining());
    }

    @Test
    void chainsOfVariablesTakeTimeInProportionToTheirLengthUpToTheLimit() {
        execute("variable a0 equal 1;" + chain(200, "equal v_#+v_#"));
        assertThat(variables.value("v_a199")).isEqualTo(0x1p199);
        assertThat(variables.dependsOnlyOnTime("a199")).isTrue();
        assertThatThrownBy(() -> variables.value("v_a200")).hasMessageContaining("at most 200 levels");
    }

    @Test
    void textsThatMultiplyAreRefused() {
        execute("variable a0 index '';" + chain(60, "index '${#}${#}'"));
        assertThatThrownBy(() -> variables.substitute("${a60}")).hasMessageContaining("at most 10000000 characters");
    }

    /** A formula with as few parentheses as precedence allows, and the value of its tree. */
    record Expression(String text, int precedence, double value) {
        private static final List<String> OPERATORS = List.of("||", "&&", "==", "<", "-", "*");

        Expression join(int operator, Expression right) {
            double result = switch (operator) {
                case 0 -> value != 0 || right.value != 0 ? 1 : 0;
                case 1 -> value != 0 && right.value != 0 ? 1 : 0;
                case 2 -> value == right.value ? 1 : 0;
                case 3 -> value < right.value ? 1 : 0;
                case 4 -> value - right.value;
                default -> value * right.value;
            };
            return new Expression(
                    within(operator) + OPERATORS.get(operator) + right.within(operator + 1), operator, result);
        }

        private String within(int outer) {
            return precedence < outer ? "(" + text + ")" : text;
        }
    }

    @Provide
    Arbitrary<Expression> expressions() {
        return Arbitraries.recursive(
                VariablesTest::numbers,
                part -> Combinators.combine(
                                part, Arbitraries.integers().between(0, 5), Arbitraries.oneOf(part, numbers()))
                        .as(Expression::join),
                1,
                4);
    }

    private static Arbitrary<Expression> numbers() {
        return Arbitraries.integers().between(-3, 3).map(n -> new Expression(n.toString(), Integer.MAX_VALUE, n));
    }

    @Property(tries = 300, seed = "11")
    void operatorsGroupByPrecedenceAndFromTheLeft(@ForAll("expressions") Expression expression) {
        execute("variable f equal " + expression.text());
        assertThat(variables.value("v_f") + 0.0).isEqualTo(expression.value() + 0.0);
    }
}
