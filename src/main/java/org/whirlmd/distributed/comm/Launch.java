package org.whirlmd.distributed.comm;

import java.util.List;
import java.util.Map;

/**
 * What a launcher such as {@code mpiexec} or {@code srun} says about this process. Finding out needs no MPI.
 *
 * @param size the number of processes, or {@link #UNKNOWN} if the launcher leaves it to MPI to tell
 */
public record Launch(int rank, int size) {
    public static final int UNKNOWN = 0;

    static final String LIBRARY_VARIABLE = "WHIRL_MPI_LIBRARY";

    private static final Launch ALONE = new Launch(0, 1);

    private record Variables(String rank, String size) {}

    /**
     * The innermost launcher comes first, since mpiexec may start its daemons through srun. SLURM_NTASKS is no sign of a
     * launch: a batch script has it too.
     */
    private static final List<Variables> LAUNCHERS = List.of(
            new Variables("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"),
            new Variables("PMI_RANK", "PMI_SIZE"),
            new Variables("MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE"),
            new Variables("SLURM_PROCID", "SLURM_STEP_NUM_TASKS"));

    private static final List<String> RANKS_WITHOUT_SIZE = List.of("PMIX_RANK", "PMI_RANK", "PMI_ID", "PALS_RANKID");

    public static Launch of(Map<String, String> environment) {
        if ("none".equals(environment.get(LIBRARY_VARIABLE))) {
            return ALONE;
        }
        for (Variables launcher : LAUNCHERS) {
            int rank = number(environment, launcher.rank), size = number(environment, launcher.size);
            if (rank >= 0 && size > 0) {
                return new Launch(rank, size);
            }
        }
        for (String name : RANKS_WITHOUT_SIZE) {
            if (number(environment, name) >= 0) {
                return new Launch(number(environment, name), UNKNOWN);
            }
        }
        return ALONE;
    }

    /** Whether this is certainly the only process. */
    public boolean alone() {
        return size == 1;
    }

    private static int number(Map<String, String> environment, String name) {
        String value = environment.get(name);
        return value != null && value.matches("\\d{1,9}") ? Integer.parseInt(value) : -1;
    }
}
