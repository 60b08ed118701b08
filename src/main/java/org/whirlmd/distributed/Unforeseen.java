package org.whirlmd.distributed;

/** Says, on all processes at once, that one has been sent an atom which is not among its {@link Residents}. */
final class Unforeseen extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unforeseen() {
        super(null, null, false, false);
    }
}
