package org.whirlmd.engine;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import org.whirlmd.execution.Tuning;
import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.Frame;

/**
 * Stored tunings, as Java properties. A key describes the hardware and the kind of job; its value holds the skin, the
 * threads per atom and the block size, each a number or "rule".
 */
record TuningFile(Path path) {
    private static final String RULE = "rule";

    /** Jobs share a key if their atoms, and their atoms' neighbours, are about as many and their scales are equal. */
    static String key(Job job, Choice choice, double density) {
        String hardware = choice.device()
                .map(device -> device.name() + "/" + device.driver())
                .orElse("host/" + choice.execution().threads());
        int processes = job.atoms().ranks().size();
        double cutoff = job.pairs().cutoff(),
                crowding = density * Math.pow(cutoff, job.box().dimension());
        return String.format(
                        Locale.ROOT,
                        "%s/%s/atoms-%d/crowding-%d/types-%d/kernels-%x/cutoff-%.6g/timestep-%.6g",
                        hardware + (processes == 1 ? "" : "/processes-" + processes),
                        choice.execution().precision(),
                        Long.highestOneBit(job.atoms().total()),
                        Long.highestOneBit((long) crowding),
                        job.pairs().types(),
                        job.field().features() & ~Frame.MANY_TYPES,
                        cutoff,
                        job.timestep())
                .replace(' ', '_');
    }

    boolean exists() {
        return Files.exists(path);
    }

    Optional<Tuning> find(String key) {
        return Optional.ofNullable(read().getProperty(key)).map(value -> parseEntry(key, value));
    }

    /** Replaces the file in one move, so that a run that starts meanwhile reads it whole. */
    void put(String key, Tuning tuning) {
        Properties tunings = read();
        tunings.setProperty(key, format(tuning));
        try {
            Path folder = Files.createDirectories(path.toAbsolutePath().resolveSibling(""));
            Path draft = Files.createTempFile(folder, "tuning", null);
            try (Writer out = Files.newBufferedWriter(draft)) {
                tunings.store(out, "Whirl tunings: skin, threads per atom, block size");
            }
            Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException failure) {
            throw new WhirlException("Cannot store the tuning in " + path + ": " + failure, failure);
        }
    }

    static String format(Tuning tuning) {
        return (tuning.skin().isPresent() ? tuning.skin().getAsDouble() : RULE) + " "
                + (tuning.threadsPerAtom().isPresent() ? tuning.threadsPerAtom().getAsInt() : RULE) + " "
                + (tuning.blockSize().isPresent() ? tuning.blockSize().getAsInt() : RULE);
    }

    static Tuning parse(String value) {
        String[] words = value.strip().split("\\s+", -1);
        if (words.length != 3) {
            throw new WhirlException("it needs three values");
        }
        Tuning tuning = words[0].equals(RULE) ? Tuning.NONE : Tuning.NONE.withSkin(Double.parseDouble(words[0]));
        tuning = words[1].equals(RULE) ? tuning : tuning.withThreadsPerAtom(Integer.parseInt(words[1]));
        return words[2].equals(RULE) ? tuning : tuning.withBlockSize(Integer.parseInt(words[2]));
    }

    private Tuning parseEntry(String key, String value) {
        try {
            return parse(value);
        } catch (WhirlException | NumberFormatException failure) {
            throw new WhirlException(
                    "The entry " + key + " in " + path + " is invalid: " + failure.getMessage(), failure);
        }
    }

    private Properties read() {
        Properties tunings = new Properties();
        if (exists()) {
            try (Reader in = Files.newBufferedReader(path)) {
                tunings.load(in);
            } catch (IOException | IllegalArgumentException failure) {
                throw new WhirlException("Cannot read the tunings in " + path + ": " + failure, failure);
            }
        }
        return tunings;
    }
}
