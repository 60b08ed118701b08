package org.whirlmd.distributed.comm;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The transport of a single process, which needs no MPI. Its messages go to itself, as across a periodic boundary. */
final class LoneTransport implements Transport {
    private static final class Transfer {
        boolean open;
        boolean sending;
        int tag;
        long offset;
        int bytes;
        long order;

        /** Null once the transfer has met its match. */
        @Nullable
        Buffer data;
    }

    private final List<Transfer> transfers = new ArrayList<>();
    private long begun;

    @Override
    public int rank() {
        return 0;
    }

    @Override
    public int size() {
        return 1;
    }

    @Override
    public int localRank() {
        return 0;
    }

    @Override
    public int localSize() {
        return 1;
    }

    @Override
    public int send(Buffer data, long offset, int bytes, int peer, int tag) {
        return begin(true, data, offset, bytes, tag);
    }

    @Override
    public int receive(Buffer data, long offset, int bytes, int peer, int tag) {
        return begin(false, data, offset, bytes, tag);
    }

    @Override
    public boolean test(int request) {
        Transfer transfer = transfers.get(request);
        transfer.open = transfer.data != null;
        return !transfer.open;
    }

    @Override
    public int probe(int peer, int tag) {
        Transfer send = oldestUnmatched(true, tag);
        return send == null ? -1 : send.bytes;
    }

    private int begin(boolean sending, Buffer data, long offset, int bytes, int tag) {
        int request = 0;
        while (request < transfers.size() && transfers.get(request).open) {
            request++;
        }
        if (request == transfers.size()) {
            transfers.add(new Transfer());
        }
        Transfer transfer = transfers.get(request), match = oldestUnmatched(!sending, tag);
        transfer.open = true;
        transfer.sending = sending;
        transfer.tag = tag;
        transfer.offset = offset;
        transfer.bytes = bytes;
        transfer.order = begun++;
        transfer.data = data;
        if (match != null) {
            deliver(sending ? transfer : match, sending ? match : transfer);
        }
        return request;
    }

    private static void deliver(Transfer send, Transfer receive) {
        Transport.requireLength(send.bytes, receive.bytes);
        Objects.requireNonNull(send.data)
                .copyTo(send.offset, Objects.requireNonNull(receive.data), receive.offset, send.bytes);
        send.data = null;
        receive.data = null;
    }

    private @Nullable Transfer oldestUnmatched(boolean sending, int tag) {
        Transfer oldest = null;
        for (int i = 0; i < transfers.size(); i++) {
            Transfer transfer = transfers.get(i);
            if (transfer.data != null
                    && transfer.sending == sending
                    && transfer.tag == tag
                    && (oldest == null || transfer.order < oldest.order)) {
                oldest = transfer;
            }
        }
        return oldest;
    }
}
