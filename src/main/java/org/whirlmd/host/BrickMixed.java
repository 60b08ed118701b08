package org.whirlmd.host;

import org.whirlmd.engine.Cargo;
import org.whirlmd.engine.Parcel;
import org.whirlmd.engine.Setup;
import org.whirlmd.model.Vec3;
import org.whirlmd.neighbor.Peers;
import org.whirlmd.neighbor.SortedAtoms;

/** One process's brick of a job on the host: where its exports and ghosts are after each sort. */
final class BrickMixed {
    final Setup setup;
    final Peers peers;

    /** What the arrays and the cells are laid out for. */
    final int room;

    final Vec3 extent;

    /** The slots of the exports, and then of the ghosts. */
    private int[] border = {};

    private int exports, ghosts;
    private double[] leaving = {}, arriving = {};

    BrickMixed(Setup setup, Cargo cargo, Peers peers) {
        this.setup = setup;
        this.peers = peers;
        room = Math.min(setup.job().atoms().count(), cargo.count() + cargo.count() / 8 + 64);
        extent = cargo.extent();
    }

    /** Whether there is room for a cargo, and the cells are neither far too many nor laid out for another brick. */
    boolean suits(Cargo cargo) {
        return cargo.count() <= room
                && cargo.count() + 64 >= room / 2
                && cargo.extent().minus(extent).norm() < 0.05 * extent.norm();
    }

    void admit(Cargo cargo, HostStepMixed step) {
        cargo.stage(step.state.atoms);
        step.sortAndList();
        exports = cargo.exports();
        ghosts = cargo.borderLength() - exports;
        if (border.length < cargo.borderLength()) {
            border = new int[cargo.borderLength() + cargo.borderLength() / 2];
        }
        cargo.border(step.state.atoms, border);
    }

    void pack(Parcel parcel, SortedAtoms atoms) {
        double[] values = parcel.values(), motion = atoms.motion();
        for (int index = 0, first = parcel.span().firstFrom();
                index < parcel.span().count();
                index++) {
            int slot = border[first + index];
            values[3 * index] = motion[slot];
            values[3 * index + 1] = motion[atoms.stride + slot];
            values[3 * index + 2] = motion[2 * atoms.stride + slot];
        }
    }

    /** Moves the ghosts at a range of positions in a parcel. */
    void unpack(Parcel parcel, int from, int to, HostStepMixed step) {
        SortedAtoms atoms = step.state.atoms;
        double[] values = parcel.values(), motion = atoms.motion();
        for (int index = from, first = parcel.span().firstFrom(); index < to; index++) {
            int slot = border[first + index];
            motion[slot] = values[3 * index];
            motion[atoms.stride + slot] = values[3 * index + 1];
            motion[2 * atoms.stride + slot] = values[3 * index + 2];
            step.follow(slot);
        }
    }

    /** Gives the ghosts their owners' values in the column that begins at an index. A collective. */
    @SuppressWarnings("cast") // Needless in double precision.
    void forward(float[] columns, int start) {
        if (leaving.length < border.length) {
            leaving = new double[border.length];
            arriving = new double[border.length];
        }
        for (int index = 0; index < exports; index++) {
            leaving[index] = columns[start + border[index]];
        }
        peers.forward(leaving, arriving);
        for (int index = 0; index < ghosts; index++) {
            columns[start + border[exports + index]] = (float) arriving[index];
        }
    }
}
