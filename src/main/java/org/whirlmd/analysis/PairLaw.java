package org.whirlmd.analysis;

import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Vec3;

/** The pair potential as analysis needs it. Atoms are given by their indices, and a separation picks their images. */
public interface PairLaw {
    /** A pair's energy, and its repulsive force divided by its distance. Both are 0 beyond its cutoff. */
    record Value(double energy, double forceOverDistance) {}

    /** Atoms that neither interact nor exclude each other. */
    PairLaw NONE = new PairLaw() {
        @Override
        public double cutoff() {
            return 0;
        }

        @Override
        public Value between(int atomI, int atomJ, Vec3 separation) {
            return new Value(0, 0);
        }

        @Override
        public boolean hasExclusions() {
            return false;
        }

        @Override
        public boolean excludes(int atomI, int atomJ) {
            return false;
        }

        @Override
        public boolean silences(int atomI, int atomJ, Vec3 separation) {
            return false;
        }
    };

    /**
     * The same law for the atoms of an excerpt. On several processes only such a law knows which atoms are bonded.
     *
     * @hidden
     */
    default PairLaw on(AtomSystem excerpt) {
        return this;
    }

    /** The longest cutoff; 0 if atoms do not interact. */
    double cutoff();

    /** With the atoms' charges and special weights. */
    Value between(int atomI, int atomJ, Vec3 separation);

    /** Whether {@link #excludes} or {@link #silences} can be true. */
    boolean hasExclusions();

    /** Whether two atoms are kept out of each other's neighbours. */
    boolean excludes(int atomI, int atomJ);

    /** Whether special bonds give two atoms the weight zero. A long-range style still has a correction for them. */
    boolean silences(int atomI, int atomJ, Vec3 separation);
}
