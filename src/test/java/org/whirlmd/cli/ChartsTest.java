package org.whirlmd.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.whirlmd.script.Trace;

class ChartsTest {
    /** XChart's search for ticks has no limit, so a range that it cannot label would hang the report. */
    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aRangeOfAnySizeAndOffsetGetsAChart() {
        Random random = new Random(5);
        for (int trial = 0; trial < 20; trial++) {
            double size = Math.pow(10, random.nextDouble(-320, 308)), change = Math.pow(10, random.nextDouble(-14, 0));
            double firstStep = Math.floor(Math.pow(2, random.nextDouble(53))), interval = 1 << random.nextInt(20);
            Trace curve = new Trace();
            for (int row = 0, rows = random.nextInt(1, 40); row < rows; row++) {
                curve.add(firstStep + row * interval, size * (trial % 3 - 1 + change * random.nextGaussian()));
            }
            Html figure = new Charts().figure(Charts.NARROW, "", "", "Step", Map.of("", curve));
            assertThat(Html.page("", "", figure)).contains("data:image/png");
        }
    }
}
