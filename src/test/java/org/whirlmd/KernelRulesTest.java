package org.whirlmd;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.LineNumber;
import java.lang.constant.DirectMethodHandleDesc;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/**
 * Looks through every method that a device task can reach for what TornadoVM miscompiles on some back end, which tests
 * on another would never show.
 */
@EnabledIf("org.whirlmd.engine.Target#hasTornado")
class KernelRulesTest {
    private static final Map<Opcode, String> BANNED = Map.of(
            Opcode.IUSHR, ">>>",
            Opcode.LUSHR, ">>>",
            Opcode.D2L, "a cast to long",
            Opcode.F2L, "a cast to long",
            Opcode.TABLESWITCH, "switch",
            Opcode.LOOKUPSWITCH, "switch");

    /** How javac leaves a loop whose condition is {@code <}. With another, PTX may fall through to the loop's exit. */
    private static final Set<Opcode> LEAVING_LESS_THAN = Set.of(Opcode.IF_ICMPGE, Opcode.IFGE);

    /** So many are known to compile in a program without the launcher's settings. Graal counts calls to libraries too. */
    private static final int MOST_CALLS = 444;

    private record Method(String owner, String name, String type) {
        static Method of(InvokeInstruction call) {
            return new Method(
                    call.owner().asInternalName(),
                    call.name().stringValue(),
                    call.type().stringValue());
        }

        boolean isOurs() {
            return owner.startsWith("org/whirlmd/");
        }
    }

    private final Map<String, Map<Method, List<CodeElement>>> classes = new HashMap<>();
    private final Set<String> breaches = new TreeSet<>();
    private final Deque<Method> waiting = new ArrayDeque<>();

    @BeforeEach
    void findTasks() {
        ArchitectureTest.CLASSES.stream()
                .filter(type -> type.getPackageName().equals("org.whirlmd.device"))
                .flatMap(type -> methodsOf(type.getName().replace('.', '/')).values().stream())
                .flatMap(List::stream)
                .forEach(this::noteTask);
    }

    @Test
    void tasksStayWithinTheLimitOnInlining() {
        assertThat(waiting)
                .isNotEmpty()
                .allSatisfy(
                        task -> assertThat(calls(task)).as("calls in %s", task).isLessThanOrEqualTo(MOST_CALLS));
    }

    @Test
    void kernelsAvoidWhatIsMiscompiled() {
        Set<Method> reached = new HashSet<>();
        while (!waiting.isEmpty()) {
            Method method = waiting.remove();
            if (reached.add(method)) {
                inspect(method);
            }
        }
        assertThat(reached)
                .map(Method::owner)
                .contains("org/whirlmd/force/LennardJonesDouble", "org/whirlmd/neighbor/Rows");
        assertThat(breaches).isEmpty();
    }

    private void noteTask(CodeElement element) {
        if (element instanceof InvokeDynamicInstruction call
                && call.typeSymbol().returnType().displayName().contains("TornadoFunctions$Task")
                && call.bootstrapArgs().get(1) instanceof DirectMethodHandleDesc task) {
            String owner = task.owner().descriptorString();
            waiting.add(new Method(owner.substring(1, owner.length() - 1), task.methodName(), task.lookupDescriptor()));
        }
    }

    /** The calls to Whirl's own methods, with those that they make in turn. */
    private int calls(Method method) {
        return methodsOf(method.owner()).getOrDefault(method, List.of()).stream()
                .filter(InvokeInstruction.class::isInstance)
                .map(call -> Method.of((InvokeInstruction) call))
                .filter(Method::isOurs)
                .mapToInt(callee -> 1 + calls(callee))
                .sum();
    }

    private void inspect(Method method) {
        List<CodeElement> code = methodsOf(method.owner()).getOrDefault(method, List.of());
        List<String> places = new ArrayList<>();
        Map<Label, Integer> passed = new HashMap<>();
        String place = method.owner();
        for (CodeElement element : code) {
            place = element instanceof LineNumber line ? method.owner() + ":" + line.line() : place;
            places.add(place);
            switch (element) {
                case LabelTarget target -> passed.put(target.label(), places.size());
                case InvokeInstruction call -> {
                    Method callee = Method.of(call);
                    if (callee.isOurs()) {
                        waiting.add(callee);
                    } else if (callee.equals(new Method("java/lang/Math", "abs", "(I)I"))) {
                        breaches.add(place + " has Math.abs(int)");
                    }
                }
                case BranchInstruction back
                when passed.containsKey(back.target()) -> {
                    int test = passed.get(back.target());
                    while (!(code.get(test) instanceof BranchInstruction exit && !passed.containsKey(exit.target()))
                            && test < places.size() - 1) {
                        test++;
                    }
                    if (!LEAVING_LESS_THAN.contains(((Instruction) code.get(test)).opcode())) {
                        breaches.add(places.get(test) + " has a loop whose condition is not <");
                    }
                }
                case Instruction other
                when BANNED.containsKey(other.opcode()) -> breaches.add(place + " has " + BANNED.get(other.opcode()));
                default -> {}
            }
        }
    }

    private Map<Method, List<CodeElement>> methodsOf(String owner) {
        return classes.computeIfAbsent(owner, _ -> {
            try (InputStream file = Objects.requireNonNull(getClass().getResourceAsStream("/" + owner + ".class"))) {
                Map<Method, List<CodeElement>> methods = new HashMap<>();
                ClassFile.of()
                        .parse(file.readAllBytes())
                        .methods()
                        .forEach(method -> method.code()
                                .ifPresent(code -> methods.put(
                                        new Method(
                                                owner,
                                                method.methodName().stringValue(),
                                                method.methodType().stringValue()),
                                        code.elementList())));
                return methods;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}
