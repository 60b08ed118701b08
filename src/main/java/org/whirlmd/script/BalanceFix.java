package org.whirlmd.script;

import java.util.List;
import java.util.Optional;
import org.whirlmd.Observer;
import org.whirlmd.Simulation;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.analysis.Snapshot;
import org.whirlmd.execution.Balance;
import org.whirlmd.execution.Decomposition.Balancing;
import org.whirlmd.execution.Partition;
import org.whirlmd.io.BrickMesh;
import org.whirlmd.io.TextFile;
import org.whirlmd.model.WhirlException;

/** {@code fix balance}. The engine shifts the planes, so this only asks for that and reports. */
final class BalanceFix implements FixAction {
    private final Simulation simulation;
    private final int interval;
    private final Optional<TextFile> mesh;
    private List<List<Double>> writtenPlanes = List.of();

    private BalanceFix(Definition fix) {
        Arguments arguments = fix.arguments();
        simulation = fix.state().simulation;
        interval = arguments.integer("interval", 0, Integer.MAX_VALUE);
        double threshold = arguments.real("threshold");
        BalanceRequest request = new BalanceRequest(fix.state(), arguments, "shift", "rcb");
        Balancing balancing = new Balancing(interval, threshold, request.shiftedAxes);
        if (simulation.decomposition().balancing().isPresent()) {
            throw new WhirlException("There can be only one fix balance");
        }
        mesh = request.mesh.map(file -> TextFile.open(file, false));
        simulation.setDecomposition(simulation.decomposition().withBalancing(Optional.of(balancing)));
    }

    static void register(Styles<FixAction> styles) {
        styles.add("balance", "`shift`; " + BalanceRequest.OPTIONS, BalanceFix::new);
    }

    @Override
    public Quantity values() {
        return new FixOutput(() -> balance().partition().imbalance(), this::vector, false);
    }

    private double[] vector() {
        Balance balance = balance();
        return new double[] {(double) balance.partition().mostAtoms(), balance.bisections(), balance.imbalanceBefore()};
    }

    private Balance balance() {
        return simulation.lastBalance().orElseGet(() -> {
            Partition partition = simulation.partition();
            return new Balance(partition, 0, partition.imbalance());
        });
    }

    /** It does not, but LAMMPS's preset thermo styles show the volume with it. */
    @Override
    public boolean changesBox() {
        return true;
    }

    @Override
    public long nextStep(long from) {
        if (mesh.isEmpty()) {
            return Long.MAX_VALUE;
        }
        return writtenPlanes.isEmpty() ? from : Observer.nextMultiple(from, Math.max(1, interval));
    }

    @Override
    public void observe(Snapshot now) {
        Partition partition = balance().partition();
        if (!partition.planes().equals(writtenPlanes)) {
            writtenPlanes = partition.planes();
            mesh.orElseThrow()
                    .write(BrickMesh.describe(now.step(), simulation.system().box(), writtenPlanes));
        }
    }

    @Override
    public void remove() {
        simulation.setDecomposition(simulation.decomposition().withBalancing(Optional.empty()));
    }

    @Override
    public void close() {
        mesh.ifPresent(TextFile::close);
    }
}
