package org.whirlmd;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.whirlmd.force.kspace.Kspace;
import org.whirlmd.io.Restart;
import org.whirlmd.io.Restart.Owner;
import org.whirlmd.io.RestartFile;
import org.whirlmd.model.PairParameters;
import org.whirlmd.model.WhirlException;

/**
 * Saves a simulation, and lets another go on from there.
 *
 * {@snippet :
 * Checkpoints.capture(first, Map.of()).write(file);
 * Checkpoints.restore(second, RestartFile.read(file));
 * }
 */
public final class Checkpoints {
    /** The solver completes the pair potential, and is stored as one of its settings. */
    private static final String KSPACE = "kspace";

    private Checkpoints() {}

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
