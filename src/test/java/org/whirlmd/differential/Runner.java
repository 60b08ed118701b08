package org.whirlmd.differential;

import java.io.IOException;
import java.nio.file.Path;

/** One way to execute a script. */
interface Runner {
    /** A name such as {@code lammps}, {@code host} or {@code device-mixed-2}. {@link Whirl} lists the words. */
    static Runner named(String name) {
        return name.equals("lammps")
                ? Lammps.find().orElseThrow(() -> new IllegalStateException(Lammps.MISSING))
                : new Whirl(name);
    }

    String name();

    /** False where the documentation says that it gives other numbers. */
    default boolean takes(Sample sample) {
        return true;
    }

    /** The relative error with which it computes the sample's forces. */
    double error(Sample sample);

    /** Runs {@code test.in} in its folder, and leaves what it printed in {@code screen.txt}. Throws if it fails. */
    void run(Sample sample, Path room) throws IOException, InterruptedException;
}
