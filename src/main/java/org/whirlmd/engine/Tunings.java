package org.whirlmd.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Tuning;
import org.whirlmd.model.Ranks;

/**
 * Gives an engine's jobs their tuned values, measured now or stored earlier. Of several processes only the first has the
 * file, and its hardware names the tuning for all.
 */
final class Tunings {
    private final Map<String, Tuning> measured = new HashMap<>();
    private final Function<Choice, Stepper> steppers;

    Tunings(Function<Choice, Stepper> steppers) {
        this.steppers = steppers;
    }

    /** A collective. The execution is the user's, so it pins only what the user has. */
    Choice apply(Job job, Choice choice, Execution execution, double density) {
        Ranks ranks = job.atoms().ranks();
        Optional<TuningFile> file = execution.tuningFile().map(TuningFile::new);
        String path = file.map(stored -> stored.path().toString()).orElse("");
        if (!execution.tunes()) {
            String entry = fromFirst(
                    ranks,
                    () -> file.filter(TuningFile::exists)
                            .flatMap(stored -> stored.find(TuningFile.key(job, choice, density)))
                            .map(TuningFile::format)
                            .orElse(""));
            return entry.isEmpty()
                    ? choice
                    : choice.tuned(execution.pinned().over(TuningFile.parse(entry)), "tuning from " + path);
        }
        Tuning tuning = measured.computeIfAbsent(fromFirst(ranks, () -> TuningFile.key(job, choice, density)), key -> {
            // A moving split would blur the times, so a hybrid run is tuned on its device.
            Execution steady = choice.execution().withBackend(choice.onDevice() ? Backend.DEVICE : Backend.HOST);
            Choice trials = new Choice(steady, choice.device(), choice.reason(), "");
            Tuning best = new Tuner(job, trials, steppers.apply(trials)).search(execution.pinned());
            ranks.check(() -> file.filter(_ -> ranks.rank() == 0).ifPresent(stored -> stored.put(key, best)));
            return best;
        });
        return choice.tuned(
                execution.pinned().over(tuning), "tuned now" + (file.isPresent() ? " and stored in " + path : ""));
    }

    /** If the first process fails to answer, all fail. */
    private static String fromFirst(Ranks ranks, Supplier<String> question) {
        String own = ranks.agree(() -> ranks.rank() == 0 ? question.get() : "");
        return new String(ranks.link().broadcast(own.getBytes(UTF_8), 0), UTF_8);
    }
}
