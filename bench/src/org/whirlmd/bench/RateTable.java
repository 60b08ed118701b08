package org.whirlmd.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Makes a {@link Table} of the lines "workload atoms engine rate" on standard input. Argument: the CSV file to write. */
final class RateTable {
    private record Rate(String row, String engine, double value) {
        boolean isWhirls() {
            return engine.equals("host") || engine.equals("device");
        }
    }

    private RateTable() {}

    public static void main(String[] arguments) throws IOException {
        List<Rate> rates = new String(System.in.readAllBytes(), UTF_8)
                .lines()
                .map(line -> line.split(" ", -1))
                .map(words -> new Rate(words[0] + " " + words[1], words[2], Double.parseDouble(words[3])))
                .toList();
        Table table = new Table("Workload and atoms");
        rates.forEach(rate -> table.put(rate.row, (rate.isWhirls() ? "Whirl " : "") + rate.engine, rate.value));
        table.publish(Path.of(arguments[0]));
        for (Rate rival : rates.stream().filter(rate -> !rate.isWhirls()).toList()) {
            // LAMMPS always runs on the host, and the others on a GPU if Whirl does.
            rates.stream()
                    .filter(own -> own.isWhirls() && own.row.equals(rival.row))
                    .max(Comparator.comparing(own -> own.engine.equals("host") == rival.engine.equals("LAMMPS")))
                    .ifPresent(own -> IO.println(String.format(
                            Locale.ROOT,
                            "%s: Whirl's %s has %.2f times the rate of %s",
                            own.row,
                            own.engine,
                            own.value / rival.value,
                            rival.engine)));
        }
    }
}
