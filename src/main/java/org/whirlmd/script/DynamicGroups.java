package org.whirlmd.script;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.whirlmd.Observer;
import org.whirlmd.Simulation;
import org.whirlmd.dynamics.program.Stage;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Group;
import org.whirlmd.model.Region;
import org.whirlmd.model.WhirlException;

/** The groups whose members are picked anew as each run starts, and every so many steps. */
final class DynamicGroups implements Observer, AutoCloseable {
    private record Rule(Group parent, Supplier<IntPredicate> test, int interval) {}

    private final Map<Group, Rule> rules = new LinkedHashMap<>();
    private final ScriptState state;

    private DynamicGroups(ScriptState state) {
        this.state = state;
        state.simulation.addObserver(this);
    }

    static DynamicGroups of(ScriptState state) {
        return state.part(DynamicGroups.class, DynamicGroups::new);
    }

    /** Reads what follows {@code group ID dynamic}. */
    void define(String name, Arguments arguments) {
        AtomSystem system = state.system();
        Group parent = system.requireStatic(state.group(arguments), "A dynamic group");
        Supplier<Region> region = () -> Region.EVERYWHERE;
        Supplier<IntPredicate> chosen = () -> _ -> true;
        int interval = 1;
        while (arguments.hasNext()) {
            switch (arguments.choice("keyword", "region", "var", "every")) {
                case "region" -> region = Inputs.region(state, arguments);
                case "var" -> {
                    String variable = arguments.word("variable");
                    chosen = () -> Selections.nonzero(state, variable);
                }
                default -> interval = arguments.integer("interval", 1, Integer.MAX_VALUE);
            }
        }
        if (name.equals(parent.name()) || name.equals(Group.ALL.name())) {
            throw new WhirlException("Neither 'all' nor a dynamic group's parent can be dynamic");
        }
        Group group = system.defineGroup(name, _ -> false);
        requireNoChild(group);
        system.setDynamic(group, true);
        rules.put(group, new Rule(parent, both(region, chosen), interval));
    }

    private Supplier<IntPredicate> both(Supplier<Region> region, Supplier<IntPredicate> chosen) {
        return () -> state.system().within(region.get()).and(chosen.get());
    }

    /** Leaves the group with the members that it has now. */
    void freeze(Group group) {
        rules.remove(group);
        state.system().setDynamic(group, false);
    }

    void requireNoChild(Group group) {
        if (rules.values().stream().anyMatch(rule -> rule.parent().equals(group))) {
            throw new WhirlException("The group '" + group.name() + "' is the parent of a dynamic group");
        }
    }

    @Override
    public Stage stage() {
        return Stage.SELECT;
    }

    @Override
    public long nextStep(long from) {
        long next = Long.MAX_VALUE;
        for (Rule rule : rules.values()) {
            next = Math.min(next, nextStep(rule, from));
        }
        return next;
    }

    private long nextStep(Rule rule, long from) {
        if (state.run != null && state.run.firstStep == from) {
            return from;
        }
        return state.isMinimizing() ? Long.MAX_VALUE : Observer.nextMultiple(from, rule.interval());
    }

    @Override
    public void observe(Simulation simulation) {
        AtomSystem system = state.system();
        Atoms atoms = system.atoms();
        rules.forEach((group, rule) -> {
            if (nextStep(rule, simulation.step()) == simulation.step()) {
                IntPredicate test = rule.test().get();
                system.clearGroup(group);
                system.defineGroup(group.name(), atom -> rule.parent().contains(atoms, atom) && test.test(atom));
            }
        });
        Analysis.of(state).forgetNow();
    }

    @Override
    public void close() {
        state.simulation.removeObserver(this);
    }
}
