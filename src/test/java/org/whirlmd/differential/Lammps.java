package org.whirlmd.differential;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Real LAMMPS, on one process. */
record Lammps(Path program) implements Runner {
    static final String MISSING = "No LAMMPS was found: put lmp on the PATH, or name it in the variable LAMMPS";

    /** The bound on the formula for erfc that LAMMPS uses, 7.1.26 of Abramowitz and Stegun. */
    private static final double ERFC_ERROR = 1.5e-7;

    static Optional<Lammps> find() {
        Stream<Path> onPath = Arrays.stream(
                        System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, "lmp"));
        return Stream.concat(Stream.ofNullable(System.getenv("LAMMPS")).map(Path::of), onPath)
                .filter(Files::isExecutable)
                .findFirst()
                .map(program -> new Lammps(program.toAbsolutePath()));
    }

    @Override
    public String name() {
        return "lammps";
    }

    @Override
    public boolean takes(Sample sample) {
        return sample.isLikeLammps();
    }

    @Override
    public double error(Sample sample) {
        return sample.has("erfc") ? ERFC_ERROR : 0;
    }

    @Override
    public void run(Sample sample, Path room) throws IOException, InterruptedException {
        Path screen = room.resolve("screen.txt");
        Process process = new ProcessBuilder(program.toString(), "-in", "test.in", "-log", "none", "-nocite")
                .directory(room.toFile())
                .redirectErrorStream(true)
                .redirectOutput(screen.toFile())
                .start();
        try {
            if (!process.waitFor(2, TimeUnit.MINUTES) || process.exitValue() != 0) {
                throw new IllegalStateException(Files.readString(screen)
                        .replaceFirst("(?s).*?(?=ERROR|\\z)", "")
                        .strip());
            }
        } finally {
            process.destroyForcibly();
        }
    }
}
