package org.whirlmd.distributed;

import static org.whirlmd.neighbor.Columns.GROUPS;
import static org.whirlmd.neighbor.Columns.MOTION;
import static org.whirlmd.neighbor.Columns.ORIGIN;
import static org.whirlmd.neighbor.Columns.TYPE;
import static org.whirlmd.neighbor.Columns.VELOCITY;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.whirlmd.dynamics.program.Column;
import org.whirlmd.engine.Cargo;
import org.whirlmd.engine.Parcel;
import org.whirlmd.engine.Setup;
import org.whirlmd.force.Field;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Excerpt;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.Frame;

/**
 * The atoms that one process knows during one load of a job: those in and around its brick, with their charges, bonds and
 * constraints. These arrive ahead of the atoms, so a migration carries only what changes, and forces are bound once for
 * many list builds. When an atom comes from further away, the job is loaded anew.
 *
 * <p>Messages name an atom by its place in the whole system. A back end that looks anything up by origin gets its index
 * among the residents instead. Other jobs keep the places, and so never meet a stranger.
 */
final class Residents {
    /** For the back end. */
    final Setup setup;

    final Homes homes;

    /** The origins of the atoms that this process owns, if those are indices among the residents. */
    final BitSet owned = new BitSet();

    private final Setup whole;
    private final Excerpt excerpt;
    private final Ranks ranks;
    private final boolean translates;
    private final List<Column> indexColumns;

    /** An open hash table from places to 1 + their indices, which is several times faster than bisecting. */
    private final int[] indices;

    /** The records of the atoms that last migrated here, until a back end has them. */
    private double[] travellers = {};

    private int travellerWidth = 1;

    /** A collective. The reach is how far from the brick atoms are known, if they need to be. */
    Residents(Setup whole, Domains domains, double reach) {
        this.whole = whole;
        translates = whole.usesOrigins();
        Field.Piece piece = whole.job()
                .field()
                .pieces()
                .apply(domains.deal(whole.job().box(), whole.job().atoms(), translates ? reach : 0));
        excerpt = piece.excerpt();
        ranks = excerpt.ranks();
        whole.program().localize(excerpt);
        homes = new Homes(whole, this::placeOf);
        setup = whole.within(piece, homes);
        indexColumns =
                whole.program().columns().stream().filter(Column::holdsIndices).toList();
        int count = translates ? setup.origins() : 0;
        indices = new int[4 * Integer.highestOneBit(count + 1)];
        for (int atom = 0; atom < count; atom++) {
            if (excerpt.isCore(atom)) {
                indices[bucketOf(excerpt.placeOf(atom))] = 1 + atom;
            }
        }
    }

    /** Makes the cargo the atoms whose leader is in this process's brick. A collective. */
    void fill(Cargo cargo, Company company) {
        Atoms home = whole.job().atoms();
        double[] positions = excerpt.fetch(home.positions(), 3), velocities = excerpt.fetch(home.velocities(), 3);
        List<double[]> columns = whole.program().columns().stream()
                .map(column -> column.holdsIndices() ? column.values() : excerpt.fetch(column.values(), 1))
                .toList();
        Atoms atoms = setup.job().atoms();
        int tags = whole.program().motionColumns();
        cargo.clear(tags);
        double[] record = new double[cargo.width()];
        for (int atom = 0; atom < atoms.count(); atom++) {
            if (excerpt.answersFor(company.leader(atom))) {
                System.arraycopy(positions, 3 * atom, record, 0, 3);
                System.arraycopy(velocities, 3 * atom, record, VELOCITY, 3);
                for (int column = MOTION; column < tags; column++) {
                    record[column] = columns.get(column - MOTION)[atom];
                }
                record[tags + ORIGIN] = translates ? atom : excerpt.placeOf(atom);
                record[tags + TYPE] = setup.job().kinds().applyAsInt(atoms.types()[atom], atoms.groups()[atom]) - 1;
                record[tags + GROUPS] = atoms.groups()[atom];
                cargo.add(record, 0);
                owned.set(atom, translates);
            }
        }
        foresee(!translates || Arrays.stream(cargo.origins(), 0, cargo.owned()).allMatch(excerpt::isCore));
    }

    /** Turns the origins of some records, of ghosts or of whole atoms, into places. */
    void dispatch(double[] records, int count, int width) {
        for (int at = originAt(width); translates && at < width * count; at += width) {
            if (width != Cargo.GHOST_WIDTH) {
                owned.clear((int) records[at]);
            }
            records[at] = excerpt.placeOf((int) records[at]);
        }
    }

    /** The reverse, for records that have arrived. A collective, which may throw {@link Unforeseen}. */
    void receive(double[] records, int count, int width) {
        if (!translates) {
            return;
        }
        boolean known = true, entire = width != Cargo.GHOST_WIDTH;
        if (entire) {
            travellers = Arrays.copyOf(records, width * count);
            travellerWidth = width;
        }
        for (int at = 0, origin = originAt(width); at < width * count && known; at += width) {
            int atom = indices[bucketOf((int) records[at + origin])] - 1;
            known = atom >= 0;
            records[at + origin] = atom;
            if (entire && known) {
                owned.set(atom);
            }
            for (int column = 0; column < indexColumns.size() && entire && known; column++) {
                records[at + indexColumns.get(column).index] =
                        indexColumns.get(column).values()[atom];
            }
        }
        foresee(known);
    }

    /** Hears that the back end has all the atoms that have arrived. */
    void settled() {
        travellers = new double[0];
    }

    /** Sends home what the back end has just stored, and any atoms that were on their way to it. A collective. */
    void sendHome() {
        if (travellers.length > 0) {
            homes.storeTravellers(travellers, travellerWidth);
        }
        homes.deliverMotion();
    }

    /** Throws, on every process, the error for the fault that one has recorded in the frame. */
    WhirlException fault(int reporter) {
        double[] frame = whole.frame();
        Atoms home = whole.job().atoms();
        boolean atHome = !translates && frame[Frame.FAULT_ATOM] >= 0;
        int teller = atHome ? home.homeOf((int) frame[Frame.FAULT_ATOM]) : reporter;
        frame[Frame.FAULT_ATOM] -= atHome ? home.firstPlace() : 0;
        ranks.check(() -> {
            if (ranks.rank() == teller) {
                throw (atHome ? whole : setup).fault();
            }
        });
        throw new IllegalStateException("No process knows the fault");
    }

    private void foresee(boolean known) {
        if (translates && ranks.any(!known)) {
            throw new Unforeseen();
        }
    }

    private int placeOf(int origin) {
        return translates ? excerpt.placeOf(origin) : origin;
    }

    private int originAt(int width) {
        return width == Cargo.GHOST_WIDTH ? Parcel.POSITIONS : whole.program().motionColumns() + ORIGIN;
    }

    /** Where the table has a place, or would have it. Neighbouring places stay close, for the cache. */
    private int bucketOf(int place) {
        int mask = indices.length - 1,
                bucket = ((((place >> 3) * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(mask)) + (place & 7)) & mask;
        while (indices[bucket] != 0 && excerpt.placeOf(indices[bucket] - 1) != place) {
            bucket = (bucket + 1) & mask;
        }
        return bucket;
    }
}
