package org.whirlmd.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** TornadoVM reads its settings once, so each case has a process of its own. */
@EnabledIf("org.whirlmd.engine.Target#hasTornado")
class DeviceFaultsTest {
    /** Without full inlining the pair kernels do not compile. */
    @ParameterizedTest
    @CsvSource({"false, TornadoVM could not run a kernel", "true, TornadoVM is set to run a kernel that fails as"})
    void aKernelThatDoesNotCompileNeverRunsAsJava(boolean fallback, String message, @TempDir Path folder)
            throws Exception {
        List<String> java = new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
        java.addAll(List.of("-Dtornado.compiler.fullInlining=false", "-Dtornado.recover.bailout=" + fallback));
        Files.writeString(folder.resolve("in"), SignalsTest.CRYSTAL + SignalsTest.DYNAMICS + "run 5\n");
        try (Launched whirl = new Launched(folder, java, "exec \"$@\" -in in", "--backend", "device")) {
            assertThat(whirl.exitCode()).isOne();
            assertThat(whirl.screen()).contains("ERROR: in:13: " + message).doesNotContain("Loop time", "\tat ");
        }
    }
}
