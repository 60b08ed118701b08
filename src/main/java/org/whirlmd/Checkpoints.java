package org.whirlmd;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.force.kspace.Kspace;
import org.whirlmd.io.DataWriter;
import org.whirlmd.io.FileErrors;
import org.whirlmd.io.Restart;
import org.whirlmd.io.Restart.Owner;
import org.whirlmd.io.RestartFile;
import org.whirlmd.model.PairParameters;
import org.whirlmd.model.WhirlException;

/**
 * Saves a simulation, and lets another go on from there.
 *
 * {@snippet :
 * Checkpoints.write(first, file);
 *
 * Restart restart = Checkpoints.read(second, file);
 * second.addFix(NoseHoover.nvt(Group.ALL, Value.of(300), 0.1));
 * Checkpoints.resumeFixes(second, restart);
 * }
 */
public final class Checkpoints {
    /** The solver completes the pair potential, and is stored as one of its settings. */
    private static final String KSPACE = "kspace";

    private Checkpoints() {}

    /**
     * Writes a restart file, between runs or for an {@link Observer}, with the {@linkplain Fix#state state} of the fixes that
     * Java has added. A simulation with fixes from commands needs the command {@code write_restart} instead.
     */
    public static void write(Simulation simulation, Path file) {
        Map<Owner, Map<String, double[]>> states = new HashMap<>();
        owners(simulation).forEach((owner, fix) -> states.put(owner, fix.state()));
        capture(simulation, states).write(file);
    }

    /** Reads a restart file, and {@linkplain #restore restores} a simulation from it. */
    public static Restart read(Simulation simulation, Path file) {
        Restart restart = RestartFile.read(file);
        FileErrors.about(file, () -> restore(simulation, restart));
        return restart;
    }

    /**
     * Lets thermostats, barostats and the like go on from where {@link #write} found them. They are matched by their class,
     * and within that by the order of adding. It is an error if a stored state finds no fix.
     */
    public static void resumeFixes(Simulation simulation, Restart restart) {
        Map<Owner, Fix> fixes = owners(simulation);
        restart.fixes().forEach((owner, state) -> {
            Fix fix = fixes.get(owner);
            if (fix != null) {
                fix.resume(state);
            } else if (!state.isEmpty()) {
                throw new WhirlException("The restart file holds the state of " + owner.style() + " '" + owner.id()
                        + "', but the simulation has no such fix");
            }
        });
    }

    /** Writes a LAMMPS data file, with those coefficients that are lists of numbers and came from no potential file. */
    public static void writeData(Simulation simulation, Path file) {
        BondedStorage.recordComplete(simulation);
        new DataWriter(simulation.system())
                .withCoefficients(PairStorage.list(simulation, true), true)
                .write(file, simulation.step());
    }

    /** Fixes from Java have no IDs, so those of one class are numbered from 1. */
    private static Map<Owner, Fix> owners(Simulation simulation) {
        Map<String, Integer> counts = new HashMap<>();
        Map<Owner, Fix> owners = new HashMap<>();
        for (Fix fix : simulation.fixes()) {
            String style = fix.getClass().getSimpleName();
            owners.put(new Owner(counts.merge(style, 1, Integer::sum).toString(), style), fix);
        }
        return owners;
    }

    /** A copy of the current state, between runs or for an {@link Observer}, together with that of some fixes. */
    public static RestartFile capture(Simulation simulation, Map<Owner, Map<String, double[]>> fixes) {
        BondedStorage.record(simulation);
        return new RestartFile(new Restart(
                simulation.system(),
                simulation.step(),
                simulation.time(),
                simulation.timestep(),
                withKspace(PairStorage.save(simulation), simulation),
                fixes));
    }

    /** Gives units, system, clock and potentials to a simulation that has no box. Integrators must be added anew. */
    public static void restore(Simulation simulation, Restart restart) {
        if (simulation.units() != restart.system().units()) {
            simulation.setUnits(restart.system().units());
        }
        simulation.adopt(restart.system());
        PairStorage.restore(simulation, restart.pairs());
        Optional.ofNullable(restart.pairs().settings().get(KSPACE))
                .map(Kspace::parse)
                .ifPresent(simulation::restoreKspace);
        BondedStorage.restore(simulation);
        simulation.setTimestep(restart.timestep());
        simulation.setStep(restart.step(), restart.time());
    }

    /** Checks that a simulation has its own potential of a saved style, of which the part that is named cannot be stored. */
    static void requireOwn(Optional<String> ownStyle, String savedStyle, String part) {
        if (!ownStyle.equals(Optional.of(savedStyle))) {
            throw new WhirlException("The restart file was written with the " + part
                    + ", which was defined in Java and cannot be stored: give the simulation that "
                    + (part.endsWith(" " + savedStyle) ? "potential" : savedStyle) + " before restoring it");
        }
    }

    private static PairParameters withKspace(PairParameters pairs, Simulation simulation) {
        Map<String, String> settings = new TreeMap<>(pairs.settings());
        simulation
                .kspace()
                .filter(_ -> simulation.pairPotential().isPresent())
                .ifPresent(kspace -> settings.put(KSPACE, kspace.format()));
        return new PairParameters(pairs.style(), settings, pairs.coefficients());
    }
}
