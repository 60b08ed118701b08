package org.whirlmd.distributed.comm;

import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.Optional;

/** Messages over MPI_COMM_WORLD. It lives as long as the process. */
final class MpiTransport implements Transport {
    /** More than any MPI_Status. Its layout differs between libraries, so only MPI reads it. */
    private static final int STATUS_BYTES = 64;

    private static final int NONE = -1;

    private final Mpi mpi;
    private final Abi abi;
    private final Mpi.Function isend;
    private final Mpi.Function irecv;
    private final Mpi.Function test;
    private final Mpi.Function iprobe;
    private final Mpi.Function getCount;
    private final int rank;
    private final int size;
    private final int localRank;
    private final int localSize;
    private final long status =
            Arena.global().allocate(STATUS_BYTES, Long.BYTES).address();

    /** An MPI_Request in each word. */
    private final Buffer requests = new Buffer();

    /** For an open request, the length that a receive expects, or NONE for a send. For a free one, the next free one. */
    private int[] notes = new int[16];

    private int firstFree = NONE;

    MpiTransport(Mpi mpi) {
        this.mpi = mpi;
        abi = mpi.abi;
        isend = mpi.function("MPI_Isend");
        irecv = mpi.function("MPI_Irecv");
        test = mpi.function("MPI_Test");
        iprobe = mpi.function("MPI_Iprobe");
        getCount = mpi.function("MPI_Get_count");
        rank = mpi.rankIn(abi.world());
        size = mpi.sizeOf(abi.world());
        mpi.function("MPI_Comm_split_type").call(abi.world(), abi.sharedMemory(), rank, abi.noInfo(), mpi.result());
        long host = mpi.handleResult();
        localRank = mpi.rankIn(host);
        localSize = mpi.sizeOf(host);
        mpi.free(host);
    }

    @Override
    public int rank() {
        return rank;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public int localRank() {
        return localRank;
    }

    @Override
    public int localSize() {
        return localSize;
    }

    @Override
    public int send(Buffer data, long offset, int bytes, int peer, int tag) {
        int request = newRequest(NONE);
        isend.call(data.address(offset), bytes, abi.bytes(), peer, tag, abi.world(), address(request), 0, 0);
        return request;
    }

    @Override
    public int receive(Buffer data, long offset, int bytes, int peer, int tag) {
        int request = newRequest(bytes);
        irecv.call(data.address(offset), bytes, abi.bytes(), peer, tag, abi.world(), address(request), 0, 0);
        return request;
    }

    @Override
    public boolean test(int request) {
        test.call(address(request), mpi.result(), status);
        if (mpi.intResult() == 0) {
            return false;
        }
        if (notes[request] != NONE) {
            Transport.requireLength(lengthInStatus(), notes[request]);
        }
        notes[request] = firstFree;
        firstFree = request;
        return true;
    }

    @Override
    public int probe(int peer, int tag) {
        iprobe.call(peer, tag, abi.world(), mpi.result(), status);
        return mpi.intResult() == 0 ? -1 : lengthInStatus();
    }

    @Override
    public Optional<Collectives> collectives() {
        return Optional.of(new MpiCollectives(mpi, size));
    }

    boolean hasMessageFromAnyone(int tag) {
        return probe(abi.anySource(), tag) >= 0;
    }

    private int lengthInStatus() {
        getCount.call(status, abi.bytes(), mpi.result());
        return mpi.intResult();
    }

    private long address(int request) {
        return requests.address((long) request * Long.BYTES);
    }

    private int newRequest(int note) {
        int request = firstFree;
        if (request == NONE) {
            request = (int) (requests.length() / Long.BYTES);
            requests.putLong(0);
            if (request == notes.length) {
                notes = Arrays.copyOf(notes, request + request / 2);
            }
        } else {
            firstFree = notes[request];
        }
        notes[request] = note;
        return request;
    }
}
