package org.whirlmd.device;

import static org.whirlmd.device.Control.BLOCK;
import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.whirlmd.device.Graphs.Graph;
import org.whirlmd.dynamics.program.Op;
import org.whirlmd.dynamics.program.Stage;
import org.whirlmd.engine.Parcel;
import org.whirlmd.neighbor.Frame;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** The task graphs of one {@link Shape}. */
final class DevicePlanMixed implements AutoCloseable {
    /** A graph, and the slots among its tasks. */
    record Course(Graph graph, List<Slot> slots) {}

    final Shape shape;
    final BuffersMixed buffers;
    final DeviceForcesMixed forces;

    /** Sends the atoms, sorted, and the parameters. */
    final Graph upload;
    /** The slots of several ordinary steps. */
    final Course cycle;
    /** Sorts and lists the atoms. Where one cycle can last as long as the lists do, it is the beginning of that. */
    final Course rebuild;
    /** For whatever else there is to do, such as the forces and totals for output. */
    final Course any;
    /** Takes in one parcel, runs a few stages or none, and sends out another. It has tasks only for a hybrid run or a brick. */
    final Course exchange;
    /** Sends the staged chunk of a host-built list and repacks it. It has tasks only if the host builds the lists. */
    final Graph repack;
    /** Takes a caller's positions, and returns forces and totals. It has tasks only for an evaluator. */
    final Course evaluation;

    final HandoverMixed handover;

    /** Before and after a brick's meeting, if it has one. */
    final Course offering, accepting;

    final Optional<Meeting> meeting;

    /** The pair forces of a brick's {@link Interior}. It has a slot only if those overlap the messages. */
    final Course interior;

    /** Only for a brick whose program has tables. */
    final Optional<TableTransfer> tables;

    /** Packs what leaves a brick before a list build. Only for a brick. */
    final Course sifting;

    final Optional<MigrationMixed> migration;

    private final Graphs graphs;

    DevicePlanMixed(TornadoDevice device, Shape shape) {
        this.shape = shape;
        buffers = new BuffersMixed(shape);
        forces = new DeviceForcesMixed(shape, buffers);
        graphs = new Graphs(device);
        upload = graphs.add("upload", false);
        cycle = new Course(graphs.add("cycle", true), shape.cycle());
        rebuild = shape.program().step().size() == 1 && !cycle.slots().isEmpty()
                ? cycle
                : new Course(graphs.add("rebuild", true), List.of());
        any = new Course(graphs.add("any", true), shape.program().any());
        exchange = new Course(
                graphs.add("exchange", true),
                shape.sharesPairs() ? List.of() : shape.program().leg());
        repack = graphs.add("repack", false);
        evaluation = new Course(graphs.add("evaluation", true), HandoverMixed.SLOTS);
        handover = new HandoverMixed(shape, buffers);
        offering = new Course(
                graphs.add("offering", true), List.of(Slot.GLOBAL, Slot.of(Stage.MEASURED_FORCES), Slot.GLOBAL));
        accepting = new Course(graphs.add("accepting", true), List.of());
        meeting = forces.meeting();
        interior = new Course(
                graphs.add("interior", true),
                (shape.features() & Frame.OVERLAPS) == 0
                        ? List.of()
                        : List.of(new Slot(shape.program().step().getFirst().kind(), 0)));
        sifting = new Course(graphs.add("sifting", true), List.of(Slot.GLOBAL));
        migration = shape.brick().map(brick -> new MigrationMixed(brick, shape, buffers));
        Object[] inputs = join(
                buffers.inputs(),
                forces.inputs(),
                migration.map(MigrationMixed::inputs).orElse(List.of()));
        Object[] workspace = join(buffers.workspace(), forces.workspace());
        Object[] shared = join(List.of(inputs), List.of(workspace));
        upload.tasks().transferToDevice(EVERY_EXECUTION, inputs).transferToDevice(FIRST_EXECUTION, workspace);
        upload.own(shared);

        define(rebuild, shared, () -> {
            ListGraphsMixed.addRebuild(rebuild.graph(), buffers, shape, migration);
            forces.addAfterSort(rebuild.graph());
            addSlots(rebuild);
        });
        if (shape.evaluates()) {
            evaluation.graph().tasks().transferToDevice(EVERY_EXECUTION, handover.positions);
            define(evaluation, shared, this::addEvaluation);
            evaluation.graph().tasks().transferToHost(EVERY_EXECUTION, handover.forces);
        } else if (!cycleRebuilds() && !cycle.slots().isEmpty()) {
            define(cycle, shared, () -> addSlots(cycle));
        }
        define(any, shared, () -> addSlots(any));
        if (shape.parcelRoom() > 0) {
            exchange.graph().tasks().transferToDevice(EVERY_EXECUTION, buffers.inbox);
            define(exchange, shared, this::addExchange);
            exchange.graph().tasks().transferToHost(EVERY_EXECUTION, buffers.outbox);
        }
        meeting.ifPresent(own -> defineMeeting(own, shared));
        interior.slots().forEach(slot -> define(interior, shared, () -> forces.addPairs(interior.graph(), 0, slot)));
        tables = shape.brick()
                .filter(_ -> (shape.program().rare() & Op.TABLES) != 0)
                .map(_ -> new TableTransfer(graphs, buffers.store, buffers.control, shared));
        migration.ifPresent(own -> define(sifting, shared, () -> {
            addSlots(sifting);
            own.addPacking(sifting.graph());
        }));
        if (shape.stagingRoom() > 0) {
            repack.tasks().transferToDevice(EVERY_EXECUTION, buffers.staging);
            define(new Course(repack, List.of()), shared, () -> ListGraphsMixed.addRepacking(repack, buffers, shape));
        }
    }

    /** The device memory that a shape needs, to within a percent. */
    static long bytes(Shape shape) {
        return BuffersMixed.bytes(shape)
                + DeviceForcesMixed.bytes(shape)
                + HandoverMixed.bytes(shape)
                + shape.brick().map(MigrationMixed::bytes).orElse(0L);
    }

    boolean cycleRebuilds() {
        return !rebuild.slots().isEmpty();
    }

    /** Compiles every graph, by running it with no atoms. */
    void compile() {
        graphs.warmUp(Stream.of(
                        buffers.control,
                        buffers.mailbox,
                        buffers.inbox,
                        buffers.outbox,
                        handover.positions,
                        handover.forces)
                .map(TornadoNativeArray::getSegmentWithHeader)
                .toList());
    }

    @Override
    public void close() {
        graphs.close();
    }

    private void define(Course course, Object[] shared, Runnable tasks) {
        boolean hasGlobal = course.slots().contains(Slot.GLOBAL);
        TaskGraph graph = course.graph().tasks();
        graph.consumeFromDevice(shared).transferToDevice(EVERY_EXECUTION, buffers.control);
        if (hasGlobal) {
            // A cycle runs only on the frame that the device has.
            graph.transferToDevice(course.equals(cycle) ? FIRST_EXECUTION : EVERY_EXECUTION, buffers.mailbox);
        }
        tasks.run();
        if (hasGlobal) {
            graph.transferToHost(EVERY_EXECUTION, buffers.mailbox);
        }
        graph.transferToHost(EVERY_EXECUTION, buffers.control);
    }

    private void defineMeeting(Meeting own, Object[] shared) {
        define(offering, shared, () -> {
            addGlobal(offering.graph(), 0);
            own.addOffering(offering.graph(), 1);
            addGlobal(offering.graph(), 2);
        });
        define(accepting, shared, () -> own.addAccepting(accepting.graph()));
    }

    private void addSlots(Course course) {
        addSlots(course, 0);
    }

    private void addEvaluation() {
        addGlobal(evaluation.graph(), 0);
        handover.addPlacing(evaluation.graph());
        addSlots(evaluation, 1);
        handover.addReturning(evaluation.graph());
    }

    private void addSlots(Course course, int first) {
        for (int index = first; index < course.slots().size(); index++) {
            Slot slot = course.slots().get(index);
            switch (slot.kind()) {
                case FORCES, MEASURED_FORCES -> {
                    if (!forces.add(course.graph(), index, slot)) {
                        addPasses(course.graph(), index, slot);
                    }
                }
                case ATOMS -> addPasses(course.graph(), index, slot);
                case GLOBAL -> addGlobal(course.graph(), index);
            }
        }
    }

    private void addPasses(Graph graph, int index, Slot slot) {
        BuffersMixed b = buffers;
        if (slot.isLight()) {
            graph.add(
                    "passes",
                    shape.stride(),
                    BLOCK,
                    (name, blocks) -> createPackage(
                            name,
                            StageTasksMixed::runLightPasses,
                            b.atoms.motion(),
                            b.atoms.tags(),
                            b.atoms.anchors,
                            b.sites,
                            b.forces,
                            b.frame,
                            b.grid,
                            b.code,
                            b.control,
                            b.seat(index),
                            shape.stride(),
                            slot.passes(),
                            blocks));
            return;
        }
        graph.add(
                "passes",
                shape.passThreads(),
                StageTasksMixed.BLOCK,
                (name, _) -> createPackage(
                        name,
                        StageTasksMixed::runPasses,
                        new KernelContext(),
                        b.atoms.motion(),
                        b.atoms.tags(),
                        b.atoms.anchors,
                        b.sites,
                        b.forces,
                        b.frame,
                        b.grid,
                        b.code,
                        b.store,
                        b.work,
                        b.blockSums,
                        b.control,
                        b.seat(index),
                        shape.stride(),
                        shape.passThreads(),
                        slot.passes()));
    }

    private void addGlobal(Graph graph, int index) {
        BuffersMixed b = buffers;
        int rounds = shape.passThreads() / StageTasksMixed.BLOCK / StageTasksMixed.TEAM;
        graph.add(
                "global",
                StageTasksMixed.BLOCK,
                StageTasksMixed.BLOCK,
                (name, _) -> createPackage(
                        name,
                        StageTasksMixed::runGlobal,
                        new KernelContext(),
                        b.frame,
                        b.code,
                        b.blockSums,
                        b.mailbox,
                        b.control,
                        b.seat(index),
                        rounds,
                        Math.min(b.frame.length, StageTasksMixed.MOST_CACHED),
                        b.frame.length));
    }

    private void addExchange() {
        int threads = shape.parcelRoom() / Parcel.POSITIONS;
        if (shape.sharesPairs()) {
            exchange.graph()
                    .add(
                            "addForces",
                            threads,
                            BLOCK,
                            (name, blocks) -> createPackage(
                                    name,
                                    ExchangeTasksMixed::addForces,
                                    buffers.inbox,
                                    buffers.forces,
                                    buffers.control,
                                    shape.stride(),
                                    blocks));
        }
        if (!shape.sharesPairs() || shape.brick().isPresent()) {
            exchange.graph()
                    .add(
                            "unpack",
                            threads,
                            BLOCK,
                            (name, blocks) -> createPackage(
                                    name,
                                    ExchangeTasksMixed::unpackAtoms,
                                    buffers.inbox,
                                    buffers.atoms.motion(),
                                    buffers.atoms.anchors,
                                    buffers.sites,
                                    buffers.frame,
                                    buffers.grid,
                                    buffers.border,
                                    buffers.control,
                                    shape.stride(),
                                    shape.features(),
                                    blocks));
        }
        addSlots(exchange);
        exchange.graph()
                .add(
                        "pack",
                        threads,
                        BLOCK,
                        (name, blocks) -> createPackage(
                                name,
                                ExchangeTasksMixed::packAtoms,
                                buffers.outbox,
                                buffers.atoms.motion(),
                                buffers.atoms.tags(),
                                buffers.border,
                                buffers.control,
                                shape.stride(),
                                shape.features(),
                                blocks));
    }

    private static Object[] join(List<?>... lists) {
        return Stream.of(lists).flatMap(List::stream).toArray();
    }
}
