package org.whirlmd.dynamics.program;

import static org.whirlmd.neighbor.Columns.VELOCITY;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Excerpt;
import org.whirlmd.model.Group;
import org.whirlmd.neighbor.Ties;

/**
 * Writes the passes that hold {@link Clusters} during one run. Their kernel is {@code HoldsMixed}.
 *
 * @hidden
 */
public final class Holds {
    private static final int POSITION = 0;

    /**
     * One pass. It predicts each bond from its atoms' velocities and accelerations, and turns the impulses that it finds
     * into forces and into changes of three motion columns.
     */
    private record Action(int mode, double perVelocity, double perForce, int moved, double toMotion, double toForce) {}

    private final Plan plan;
    private final Function<Excerpt, Clusters> search;
    private final Supplier<Excerpt> home;
    private final boolean holdsAny;
    private final double tolerance;
    private final int iterations;
    private final boolean countsVirial;
    private final Map<Figure, Integer> registers = new HashMap<>();

    /** For a centre, where its figure is in the frame, and for other atoms zero. Three columns of partners follow. */
    private final Column figures;

    private final int fault;
    private Clusters clusters;
    private int atomCount;

    /**
     * Plans for the clusters that a search finds. It is asked again if atoms are lost, and for each excerpt that a back end gets.
     *
     * @param home gives this process's own atoms, with their clusters
     * @param tolerance the change of a bond's multiplier, in mass units, below which iterating stops
     */
    public Holds(
            Plan plan,
            Supplier<Excerpt> home,
            Function<Excerpt, Clusters> search,
            double tolerance,
            int iterations,
            boolean countsVirial) {
        this.plan = plan;
        this.search = search;
        this.tolerance = tolerance;
        this.iterations = iterations;
        this.countsVirial = countsVirial;
        this.home = home;
        Excerpt own = home.get();
        clusters = own.ranks().agree(() -> search.apply(own));
        atomCount = plan.atoms().count();
        holdsAny = own.ranks().any(clusters.count() > 0);
        Figure.ofAll(clusters.figures(), own.ranks())
                .forEach(figure ->
                        registers.put(figure, plan.keep(figure.numbers()).getFirst().index));
        plan.localizers.add(excerpt -> {
            clusters = search.apply(excerpt);
            atomCount = excerpt.system().atomCount();
        });
        figures = column(cluster -> Objects.requireNonNull(registers.get(clusters.figure(cluster))));
        IntStream.range(1, Clusters.WIDTH).forEach(member -> column(cluster -> clusters.atom(cluster, member)));
        fault = plan.fault(this::describe);
        plan.link(this::tell);
        plan.holds.add(this);
    }

    /** Moves the atoms onto their constraints, by the least mass-weighted distance. */
    public void place(Code code) {
        run(code, List.of(new Action(HoldsMixed.LENGTHS, 0, 0, POSITION, 1, 0)));
    }

    /** Adds the forces with which the next drift ends on the constraints. */
    public void shake(Code code) {
        run(code, List.of(landing(code.isStarting())));
    }

    /** The same after a whole step. Its virial is settled by then, so these forces add none. */
    void renew(Code code) {
        run(code, List.of(landing(true)), false);
    }

    private Action landing(boolean whole) {
        return new Action(HoldsMixed.LENGTHS, plan.timestep(), reach(whole), POSITION, 0, 1 / reach(whole));
    }

    /**
     * Like {@link #shake}, and leaves no velocity along the bonds once the step is whole. The half kick that is still to
     * come would spoil that, so its share of the constraint forces is taken off the velocities beforehand.
     */
    public void rattle(Code code) {
        double time = plan.timestep(), halfKick = time / 2 * plan.units().acceleration();
        boolean whole = code.isStarting();
        run(
                code,
                List.of(
                        new Action(HoldsMixed.SPEEDS, 1, whole ? 0 : halfKick, VELOCITY, 1, 0),
                        new Action(
                                HoldsMixed.LENGTHS,
                                time,
                                reach(whole),
                                VELOCITY,
                                whole ? 0 : -1 / time,
                                1 / (time * halfKick))));
    }

    /** Adds springs of the energy k (r - r0)^2 in place of the constraints, and returns that energy. */
    public Scalar restrain(Code code, double stiffness) {
        return run(code, List.of(new Action(HoldsMixed.SPRINGS, 0, 0, POSITION, 0, stiffness)))
                .times(stiffness);
    }

    /** How far a unit force moves a unit mass by the end of the next drift. A whole step has had one half kick. */
    private double reach(boolean whole) {
        return (whole ? 0.5 : 1)
                * plan.timestep()
                * plan.timestep()
                * plan.units().acceleration();
    }

    private Scalar run(Code code, List<Action> actions) {
        return run(code, actions, countsVirial);
    }

    /** Runs actions in a stage of their own. Only the last may add forces; its sum of squared strains is returned. */
    private Scalar run(Code code, List<Action> actions, boolean withVirial) {
        if (!holdsAny) {
            return Scalar.ZERO;
        }
        Action last = actions.getLast();
        boolean virial = withVirial && last.toForce() != 0 && code.wantsVirial();
        List<Integer> columns = virial && code.isReported() && !plan.isMinimization()
                ? IntStream.range(0, 6)
                        .mapToObj(index -> code.atomVirial(index).index)
                        .toList()
                : List.of();
        List<Integer> sums = Stream.generate(plan.registers::temporary)
                .limit(virial || last.mode() == HoldsMixed.SPRINGS ? HoldsMixed.STRAIN + 1 : 0)
                .toList();
        code.assembler.meet();
        actions.subList(0, actions.size() - 1)
                .forEach(action -> code.assembler.add(pass(action, List.of(), List.of())));
        code.assembler.add(pass(last, sums, columns));
        code.assembler.meet();
        if (actions.stream().anyMatch(action -> action.moved() == VELOCITY)) {
            code.velocitiesChanged();
        }
        if (virial) {
            code.addVirial(Triangle.of(index -> new Cell(sums.get(index))));
        }
        return sums.isEmpty() ? Scalar.ZERO : new Cell(sums.get(HoldsMixed.STRAIN));
    }

    private Pass pass(Action action, List<Integer> sums, List<Integer> virialColumns) {
        int periodic = IntStream.range(0, plan.box().dimension())
                .filter(plan.box()::isPeriodic)
                .map(axis -> 1 << axis)
                .sum();
        List<Integer> body = new ArrayList<>(List.of(
                action.mode(),
                figures.index,
                periodic,
                iterations,
                fault,
                sums.size(),
                virialColumns.size(),
                action.moved(),
                action.toMotion() == 0 ? 0 : 3));
        Stream.of(tolerance, action.perVelocity(), action.perForce(), action.toMotion(), action.toForce())
                .map(plan.registers::constant)
                .forEach(body::add);
        body.addAll(virialColumns);
        return new Pass(Op.CLUSTERS, Group.ALL.bit(), body, List.of(), sums, 0);
    }

    /** A column with a value for the centre of each cluster. */
    private Column column(IntToDoubleFunction ofCluster) {
        return plan.indexColumn(atoms -> {
            if (atoms.count() != atomCount) {
                clusters = search.apply(home.get());
                atomCount = atoms.count();
            }
            double[] values = new double[atomCount];
            for (int cluster = 0; cluster < clusters.count(); cluster++) {
                values[clusters.atom(cluster, 0)] = ofCluster.applyAsDouble(cluster);
            }
            return values;
        });
    }

    private void tell(Ties ties) {
        for (int cluster = 0; cluster < clusters.count(); cluster++) {
            for (int member = 1; member < Clusters.WIDTH; member++) {
                ties.joins(clusters.atom(cluster, 0), clusters.atom(cluster, member));
            }
        }
    }

    private String describe(Atoms atoms, int center, long step) {
        String ids = IntStream.range(0, clusters.count())
                .filter(cluster -> clusters.atom(cluster, 0) == center)
                .flatMap(cluster -> IntStream.range(0, Clusters.WIDTH).map(member -> clusters.atom(cluster, member)))
                .distinct()
                .mapToObj(atom -> Integer.toString(atoms.ids()[atom]))
                .collect(Collectors.joining(", "));
        return "The constraints between atoms " + ids + " cannot be met at step " + step
                + "; atoms may overlap or be far from their bond lengths, or the time step may be too long";
    }
}
