package org.whirlmd;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.whirlmd.analysis.Thermo;
import org.whirlmd.distributed.Domains;
import org.whirlmd.distributed.comm.Communicator;
import org.whirlmd.dynamics.minimize.Minimization;
import org.whirlmd.dynamics.minimize.Minimizer;
import org.whirlmd.dynamics.program.Dynamics;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.engine.Engine;
import org.whirlmd.engine.Job;
import org.whirlmd.engine.Run;
import org.whirlmd.engine.Totals;
import org.whirlmd.execution.Balance;
import org.whirlmd.execution.Decomposition;
import org.whirlmd.execution.DeviceInfo;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Partition;
import org.whirlmd.execution.RunReport;
import org.whirlmd.force.Field;
import org.whirlmd.force.PairBinding;
import org.whirlmd.force.PairPotential;
import org.whirlmd.force.TailCorrection;
import org.whirlmd.force.bonded.BondedPotential;
import org.whirlmd.force.kspace.Kspace;
import org.whirlmd.force.kspace.KspacePlan;
import org.whirlmd.io.DataFile;
import org.whirlmd.model.AtomStyle;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Constraint;
import org.whirlmd.model.Contribution;
import org.whirlmd.model.Group;
import org.whirlmd.model.Kinds;
import org.whirlmd.model.Require;
import org.whirlmd.model.Shares;
import org.whirlmd.model.Tally;
import org.whirlmd.model.Tensor;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.Velocities;
import org.whirlmd.model.WhirlException;

/**
 * A molecular-dynamics simulation. All quantities are in its {@link Units}. It never prints, and reports every failure
 * as a {@link WhirlException}. Simulations share nothing; each is for one thread at a time, but for {@link #cancel()}.
 *
 * {@snippet :
 * try (Simulation simulation = new Simulation(Units.LJ)) {
 *     Lattice fcc = Lattice.atDensity(UnitCell.FCC, 0.8442);
 *     AtomSystem system = simulation.createBox(Box.periodic(Vec3.ZERO, fcc.spacing().times(10)), 1);
 *     new AtomCreator(system.setMass(1, 1.0)).fill(fcc, 1);
 *     new Velocities(system, Group.ALL).create(1.44, 52817);
 *     simulation.setPairPotential(new LennardJones(2.5).set(1, 1, 1.0, 1.0));
 *     simulation.addFix(new Verlet(Group.ALL));
 *     simulation.addObserver(Observer.every(100, now -> IO.println(now.thermo().temperature())));
 *     simulation.run(1000);
 * }
 * }
 */
public final class Simulation implements AutoCloseable {
    /** Up to here a double counts steps exactly, as formulas and fixes need. */
    public static final long MAX_STEP = 1L << 53;

    private final Engine engine;
    private final List<Fix> fixes = new ArrayList<>();
    private final List<Group> planar = new ArrayList<>();
    private final Driver driver;
    private final Domains domains = new Domains();
    private final ForceField forceField = new ForceField();
    private Units units;
    private double timestep;
    private double skinHint;
    private boolean dropsLostAtoms;
    private @Nullable AtomSystem system;

    private long stepAtTimeMark;
    private double timeMark;
    private TailCorrection tail = TailCorrection.NONE;
    private CommandLanguage.@Nullable Dialogue dialogue;
    private Consumer<String> commandOutput = _ -> {};
    private int removedFreedom;
    private boolean closed;

    public Simulation(Units units) {
        this(units, Execution.defaults());
    }

    public Simulation(Units units, Execution execution) {
        this.engine = new Engine(execution);
        this.driver = new Driver(this, engine);
        this.units = units;
        setUnits(units);
    }

    /** The devices that TornadoVM can reach; none without it. */
    public static List<DeviceInfo> devices() {
        return Engine.devices();
    }

    /** The width of the host's SIMD vectors, or 0 if Java was started without the Vector API. */
    public static int vectorBits() {
        return Engine.vectorBits();
    }

    /** Why {@link #devices()} is empty, if it is. */
    public static Optional<String> whyNoDevices() {
        return Engine.whyNoDevices();
    }

    public Execution execution() {
        return engine.execution();
    }

    /** Changes where and how later runs take place. */
    public void setExecution(Execution value) {
        requireIdle();
        engine.setExecution(value);
    }

    /**
     * Makes this simulation one of several equal ones, one on each process, which share the work of every run. From then on all must get the same calls in the same order, also those that only read atoms or energies during a run. Each has only its share of the {@link Atoms}, which is all that its flat arrays hold.
     *
     * @hidden
     */
    public void distribute(Communicator world) {
        requireIdle();
        domains.setCommunicator(world);
        engine.setProcesses(domains);
    }

    /**
     * What {@link #distribute} was given.
     *
     * @hidden
     */
    public Optional<Communicator> communicator() {
        return domains.communicator();
    }

    /** How many processes share this simulation. */
    public int processes() {
        return domains.count();
    }

    /** With the planes where balancing has left them. */
    public Decomposition decomposition() {
        return domains.settings();
    }

    /** Changes how several processes divide the box, from the next forces on. Observers may do so too. */
    public void setDecomposition(Decomposition value) {
        requireOpen();
        domains.setSettings(value);
    }

    /** How the atoms are divided among the processes now. It is an error if the grid does not fit their number. */
    public Partition partition() {
        if (processes() == 1) {
            // This spares a copy from the device.
            return domains.whole(system().box(), system().atomCount());
        }
        Atoms atoms = system().atoms();
        return domains.partition(system().box(), atoms);
    }

    /** Shifts the planes along some axes, numbered from 0, to even out the atoms if their imbalance exceeds a threshold. */
    public void balance(Set<Integer> axes, double threshold) {
        requireOpen();
        Atoms atoms = system().atoms();
        domains.balance(system().box(), atoms, axes, threshold);
    }

    /** The outcome of the last check of the balance, by {@link #balance} or in a run. It is empty on one process, and after {@link #setDecomposition}. */
    public Optional<Balance> lastBalance() {
        return domains.lastBalance();
    }

    public Units units() {
        return units;
    }

    /** Changes the units, and resets the time step and skin to their defaults. Only before there is a box. */
    public void setUnits(Units value) {
        requireNoBox();
        units = value;
        timestep = value.defaultTimestep();
        skinHint = value.defaultSkin();
    }

    /** Defines the box, with no atoms yet. Atom types count from 1. */
    public AtomSystem createBox(Box box, int types) {
        return createBox(box, types, AtomStyle.ATOMIC);
    }

    /** The same for atoms that have charges or bonds. {@code system.topology().define} then adds the types of bonded terms. */
    public AtomSystem createBox(Box box, int types, AtomStyle style) {
        return adopt(new AtomSystem(units, box, types, new Atoms(style, domains.ranks()), () -> {}));
    }

    /** Takes over the box, atoms and masses of a data file, and gives its coefficients to the potentials. */
    public AtomSystem load(DataFile data) {
        requireNoBox();
        PairStorage.apply(this, data);
        BondedStorage.apply(this, data);
        return adopt(data.toSystem(units));
    }

    /** Takes over the atoms of a system in this simulation's units. From now on use the system that is returned. */
    public AtomSystem adopt(AtomSystem source) {
        requireNoBox();
        if (source.units() != units) {
            throw new WhirlException(
                    "A system in " + source.units() + " units cannot join a simulation in " + units + " units");
        }
        boolean whole = source.ranks().size() < domains.ranks().size();
        system = source.withAtoms(
                whole ? source.atoms().sharedAmong(domains.ranks()) : source.atoms(), driver::synchronize);
        if (whole) {
            system.setTopology(source.topology().sharedAmong(domains.ranks()));
        }
        system.setDealer(domains);
        return system;
    }

    public boolean hasBox() {
        return system != null;
    }

    public AtomSystem system() {
        if (system == null) {
            throw new WhirlException("There is no simulation box yet");
        }
        return system;
    }

    public Optional<PairPotential> pairPotential() {
        return Optional.ofNullable(forceField.pairPotential);
    }

    /** The pair potential as it acts in this system, with its charges and special bonds. */
    public PairBinding pairs() {
        return forceField.pairs(system(), isRunning());
    }

    /** Sets the potential, whose parameters are read at the start of each run. With null, atoms do not interact. */
    public void setPairPotential(@Nullable PairPotential potential) {
        requireIdle();
        forceField.pairPotential = potential;
    }

    public Optional<BondedPotential> bondedPotential(TermKind kind) {
        return Optional.ofNullable(forceField.bonded.get(kind));
    }

    /** Sets the potential for its kind of terms. Its parameters are read at the start of each run. */
    public void setBondedPotential(BondedPotential potential) {
        removeBondedPotential(potential.kind());
        forceField.bonded.put(potential.kind(), potential);
    }

    /** Terms of this kind then exert no force. Any coefficients that a file gave them are dropped. */
    public void removeBondedPotential(TermKind kind) {
        requireIdle();
        forceField.bonded.remove(kind);
        if (system != null) {
            system.topology().of(kind).clearCoefficients();
        }
    }

    /** The rest length of a bond type, or the rest angle of an angle type in radians. */
    public double equilibrium(TermKind kind, int type) {
        return bondedPotential(kind)
                .orElseThrow(
                        () -> new WhirlException("Constraints need a " + kind.noun() + " style for its rest values"))
                .equilibrium(type);
    }

    public Optional<Kspace> kspace() {
        return Optional.ofNullable(forceField.kspace);
    }

    /** Sets the solver that a long-range pair potential needs, or none. Its settings are read as each run starts. */
    public void setKspace(@Nullable Kspace solver) {
        requireIdle();
        forceField.kspace = solver;
        forceField.kspaceIsRestored = false;
    }

    /** Sets a solver from a checkpoint, unless there is one. It lapses if the pair potential is no longer long-range. */
    void restoreKspace(Kspace solver) {
        if (forceField.kspace == null) {
            forceField.kspace = solver;
            forceField.kspaceIsRestored = true;
        }
    }

    /** What the solver has chosen for the run under way, or else for the last one. */
    public Optional<KspacePlan> kspacePlan() {
        return forceField.kspacePlan;
    }

    /** Adds an integrator, a thermostat or the like, after the others. Atoms with no integrator stay put. */
    @SuppressWarnings("ReferenceEquality") // Two equal records are still two fixes.
    public void addFix(Fix fix) {
        requireIdle();
        Objects.requireNonNull(fix);
        if (fixes.stream().anyMatch(added -> added == fix)) {
            throw new WhirlException("This " + fix.getClass().getSimpleName() + " has been added already");
        }
        if (fix instanceof Constraint constraint) {
            system().constraints().add(constraint);
        }
        fixes.add(fix);
    }

    public List<Fix> fixes() {
        return List.copyOf(fixes);
    }

    public void removeFix(Fix fix) {
        requireIdle();
        if (fixes.remove(fix) && fix instanceof Constraint constraint) {
            system().constraints().remove(constraint);
        }
    }

    /** Zeroes a group's z velocities as each run starts. In 2-D, any other moving atom that has one is an error. */
    public void addPlanarConstraint(Group group) {
        requireIdle();
        if (system().box().dimension() != 2) {
            throw new WhirlException("Only a 2-D simulation can confine atoms to a plane");
        }
        planar.add(group);
    }

    public void removePlanarConstraint(Group group) {
        requireIdle();
        planar.remove(group);
    }

    /** Whether an atom that crosses a fixed face is removed. If not, which is the default, it stops the run. */
    public void setDropsLostAtoms(boolean value) {
        requireIdle();
        dropsLostAtoms = value;
    }

    /** Whether a bonded term that loses some of its atoms that way is removed. If not, which is the default, it stops the run. */
    public void setDropsCutTerms(boolean value) {
        requireIdle();
        forceField.dropsCutTerms = value;
    }

    /** Suggests a neighbour-list skin. No value makes a run miss a pair. */
    public void setSkinHint(double skin) {
        requireIdle();
        skinHint = Require.notNegative(skin, "The skin");
    }

    public double timestep() {
        return timestep;
    }

    /** In time units. The default is {@link Units#defaultTimestep()}. */
    public void setTimestep(double value) {
        requireIdle();
        Require.positive(value, "The time step");
        timeMark = time();
        stepAtTimeMark = step();
        timestep = value;
    }

    public long step() {
        return driver.step;
    }

    /** The simulated time since step 0. */
    public double time() {
        return timeAt(step());
    }

    /** The simulated time at a step, if the time step stays as it is. */
    public double timeAt(long anyStep) {
        return timeMark + (anyStep - stepAtTimeMark) * timestep;
    }

    /** Renumbers the current step, and sets the simulated time at it. */
    public void setStep(long value, double time) {
        requireIdle();
        if (value < 0 || value > MAX_STEP) {
            throw new WhirlException("The step must be from 0 to " + MAX_STEP + ", not " + value);
        }
        timeMark = Require.finite(time, "The time");
        driver.step = value;
        stepAtTimeMark = value;
    }

    /** Forgets everything but the execution settings and the compiled kernels, and returns to reduced units. */
    public void clear() {
        requireIdle();
        fixes.clear();
        planar.clear();
        driver.clear();
        system = null;
        forceField.clear();
        dropsLostAtoms = false;
        setUnits(Units.LJ);
        setStep(0, 0);
    }

    /** Each atom's share of the energy and the virial, without tail corrections. Only during a run. */
    public Shares shares() {
        Run run = driver.run;
        if (run == null) {
            throw new WhirlException(
                    "Per-atom energies and virials are known only during a run; one of 0 steps is enough");
        }
        return run.shares();
    }

    /** The atoms' ids, rising. The flat arrays below hold x, y and z for each atom in this order. */
    public int[] ids() {
        Atoms atoms = system().atoms();
        return Arrays.stream(atoms.ids(), 0, atoms.count()).sorted().toArray();
    }

    /** A copy of the positions, wrapped into the box. */
    public double[] positions() {
        AtomVectors all = new AtomVectors(system());
        return all.gather(atom -> Vec3.at(all.atoms.positions(), atom));
    }

    /** A copy of the positions, with periodic crossings undone. */
    public double[] unwrappedPositions() {
        AtomVectors all = new AtomVectors(system());
        Box box = system().box();
        return all.gather(atom -> all.atoms.unwrapped(atom, box));
    }

    /** A copy of the velocities. */
    public double[] velocities() {
        AtomVectors all = new AtomVectors(system());
        return all.gather(atom -> Vec3.at(all.atoms.velocities(), atom));
    }

    /** A copy of the forces at the current step of a run, or at the end of the last. */
    public double[] forces() {
        if (!isRunning() && driver.lastTotals == null) {
            throw new WhirlException("Forces are known only after a run; one of 0 steps is enough");
        }
        AtomVectors all = new AtomVectors(system());
        return all.gather(atom -> Vec3.at(all.atoms.forces(), atom));
    }

    /**
     * Moves all atoms, between runs. The positions may be wrapped or not: an atom counts as having gone to the periodic image
     * nearest to where it was. Forces and energies are unknown until the next run.
     */
    public void setPositions(double[] positions) {
        requireIdle();
        new AtomVectors(system()).setPositions(positions);
        driver.lastTotals = null;
    }

    /** Sets all velocities, between runs. */
    public void setVelocities(double[] velocities) {
        requireIdle();
        new AtomVectors(system()).setVelocities(velocities);
    }

    /**
     * Runs one or more lines of a LAMMPS script. What they define lasts, and its fixes, dumps and thermo output take part in
     * {@link #run(long)} and {@link #minimize(Minimization)} too. Fixes from commands act after those from {@link #addFix}.
     * Commands can read and write files, but {@code shell} is an error unless it is {@linkplain #allowShell allowed}.
     *
     * {@snippet :
     * simulation.command("fix bath all langevin 1.0 1.0 0.5 48279");
     * }
     */
    public void command(String text) {
        requireIdle();
        dialogue().execute(text);
    }

    /** The value of an equal-style formula, such as {@code "c_spread[4] / time"}. Observers may ask too. */
    public double evaluate(String formula) {
        requireOpen();
        return dialogue().evaluate(formula);
    }

    /** Lets {@link #command} run the {@code shell} command, with all the rights of this process. */
    public void allowShell(boolean allowed) {
        requireIdle();
        dialogue().allowShell(allowed);
    }

    /** Receives what commands would show on a screen, warnings included, in lines with their ends. By default it is dropped. */
    public void setCommandOutput(Consumer<String> output) {
        commandOutput = output;
    }

    /** Observers that are due at the same step are called stage by stage, and within one in the order of adding. */
    public void addObserver(Observer observer) {
        driver.add(observer);
    }

    public void removeObserver(Observer observer) {
        driver.remove(observer);
    }

    /**
     * The state at the current step. During a run it needs no copy of the atoms from a GPU. Between runs the velocities
     * are measured anew, while pair energy and virial are those at the end of the last run.
     */
    public Thermo thermo() {
        Run run = driver.run;
        Totals totals = run != null ? run.totals() : driver.lastTotals;
        if (totals == null) {
            throw new WhirlException("Energies and pressures are known only after a run; one of 0 steps is enough");
        }
        AtomSystem current = system();
        Tensor kinetic = run != null ? totals.kinetic() : new Velocities(current, Group.ALL).kineticTensor();
        Box box = current.box();
        Tally tally = totals.tally().plus(Contribution.PAIR, tail.energyIn(box), tail.virialIn(box));
        return new Thermo(units, box, current.atomCount(), removedFreedom, tally, kinetic, tail.energyIn(box));
    }

    /** Runs this many steps. Zero steps compute forces and energies, always in double precision. */
    public RunReport run(long steps) {
        return run(steps, stepsDone -> {});
    }

    /** Runs this many steps and reports on the way. An exception from the listener or an observer ends the run. */
    public RunReport run(long steps, RunListener listener) {
        return run(steps, step(), step() + steps, listener);
    }

    /** The same for one part of a longer run, whose first and last steps are those at which ramps begin and end. */
    public RunReport run(long steps, long rampStart, long rampEnd, RunListener listener) {
        requireRoomFor(steps);
        return withCommands(
                steps,
                rampStart,
                rampEnd,
                false,
                () -> driver.run(prepareJob(fixes, steps, rampStart, rampEnd), listener));
    }

    /**
     * Moves the atoms to a local minimum of the energy, always in double precision. Each iteration counts as a step, also
     * for observers. Only the fixes that {@link Fix#minimizes() minimise} act.
     */
    public MinimizationReport minimize(Minimization settings) {
        return minimize(settings, iterationsDone -> {});
    }

    /** The same, with reports on the way. */
    public MinimizationReport minimize(Minimization settings, RunListener listener) {
        int most = settings.maxIterations();
        requireRoomFor(most);
        return withCommands(most, step(), step() + most, true, () -> descend(settings, listener));
    }

    private MinimizationReport descend(Minimization settings, RunListener listener) {
        List<Fix> acting = fixes.stream().filter(Fix::minimizes).toList();
        Job job = prepareJob(acting, settings.expectedEvaluations(), step(), step() + settings.maxIterations());
        Minimizer minimizer = new Minimizer(settings, acting, tail.energy());
        return driver.minimize(job.with(minimizer), minimizer, settings.maxIterations(), listener);
    }

    /**
     * Ends the run under way, or else the next, at a whole step and within a few dozen steps. That run then throws a
     * {@link java.util.concurrent.CancellationException}, and another may go on from there. Any thread may call this.
     * Interrupting the thread that runs has the same effect.
     */
    public void cancel() {
        driver.cancelled.set(true);
    }

    /** For observers: ends the run after the current step, whose other observers are still called. */
    public void stop() {
        driver.stopping = isRunning();
    }

    /** Whether the run under way has been told to {@link #stop()}, or is a minimisation that ends before its limit. */
    public boolean isStopping() {
        return driver.stopping;
    }

    /** How often the run under way, or else the last one, has rebuilt its neighbour lists. */
    public long rebuilds() {
        return driver.run != null ? driver.run.rebuilds() : driver.lastRebuilds;
    }

    /** The device's share of the atoms, averaged over the steps of the run under way; 0 between runs. */
    public double meanSplit() {
        return driver.run != null ? driver.run.meanSplit() : 0;
    }

    public boolean isRunning() {
        return driver.run != null;
    }

    /** Checks the members of the fixes' groups, as a run starts and whenever they change. */
    void checkGroups(List<Fix> acting) {
        AtomSystem current = system();
        int movingGroups = RunChecks.movingGroups(current, acting);
        if (current.box().dimension() == 2) {
            RunChecks.confineToPlane(current.atoms(), movingGroups, planar);
        }
    }

    private Job prepareJob(List<Fix> acting, long steps, long rampStart, long rampEnd) {
        AtomSystem current = system();
        RunChecks.requireSoundInput(current, acting);
        Kinds kinds = new Kinds(current);
        current.fitBox();
        Field field = forceField.bind(current, kinds, acting, driver::atomsAreCurrent);
        tail = forceField.tail(current);
        checkGroups(acting);
        RunChecks.requireSeparateConstraints(current, acting);
        removedFreedom = current.removedFreedom(Group.ALL);
        return new Job(
                current.box(),
                current.atoms(),
                kinds.masses(),
                field,
                kinds::of,
                new Dynamics(units, timestep, acting, rampStart, rampEnd, tail.virial()),
                skinHint,
                dropsLostAtoms,
                step(),
                steps);
    }

    private CommandLanguage.Dialogue dialogue() {
        if (dialogue == null) {
            dialogue = ServiceLoader.load(CommandLanguage.class, Simulation.class.getClassLoader())
                    .findFirst()
                    .orElseThrow()
                    .open(this, text -> commandOutput.accept(text));
        }
        return dialogue;
    }

    private <T> T withCommands(long steps, long rampStart, long rampEnd, boolean minimizes, Supplier<T> run) {
        return dialogue == null ? run.get() : dialogue.join(steps, rampStart, rampEnd, minimizes, run);
    }

    private void requireRoomFor(long steps) {
        requireIdle();
        if (steps < 0 || steps > MAX_STEP - step()) {
            throw new WhirlException("The number of steps must be from 0 to " + (MAX_STEP - step()) + ", not " + steps);
        }
    }

    private void requireNoBox() {
        requireIdle();
        if (system != null) {
            throw new WhirlException("This cannot be done once the simulation box is defined");
        }
    }

    private void requireIdle() {
        requireOpen();
        if (isRunning()) {
            throw new WhirlException("A simulation cannot be changed during a run");
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new WhirlException("The simulation is closed");
        }
    }

    /** Frees the threads and device memory, and closes the files that commands opened. The atoms stay readable. */
    @Override
    public void close() {
        if (!closed) {
            try (engine;
                    CommandLanguage.Dialogue _ = dialogue) {
                dialogue = null;
            } finally {
                closed = true;
            }
        }
    }
}
