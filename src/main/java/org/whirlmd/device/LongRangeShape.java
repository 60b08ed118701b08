package org.whirlmd.device;

import org.whirlmd.force.kspace.Counts;
import org.whirlmd.force.kspace.EwaldSum;
import org.whirlmd.force.kspace.LongRange;
import org.whirlmd.force.kspace.ParticleMesh;
import org.whirlmd.force.kspace.SlabCorrection;

/** What the buffers and kernels of a {@link LongRange} addend are made for. */
sealed interface LongRangeShape extends AddendShape {
    static LongRangeShape of(LongRange addend) {
        return switch (addend) {
            case ParticleMesh mesh -> new Grid(mesh.size(), mesh.order(), mesh.fields());
            case EwaldSum sum -> new Waves(Math.ceilDiv(sum.waves() + 1, Waves.GRAIN) * Waves.GRAIN, sum.columns());
            case SlabCorrection _ -> new Slab();
        };
    }

    /** For a {@link ParticleMesh}. */
    record Grid(Counts size, int order, int fields) implements LongRangeShape {
        int points() {
            return (int) size.product();
        }

        /** The real numbers of the complex meshes that hold the fields. */
        int numbers() {
            return (fields + 1) * points();
        }

        @Override
        public int tasks() {
            return 8;
        }

        /** The points that a brick has room for. */
        int patch(BrickShape brick) {
            return Math.min(points(), brick.patch());
        }

        @Override
        public long bytes(Shape shape, int realBytes) {
            return realBytes
                    * shape.brick()
                            .map(brick -> (2L * fields + 3) * patch(brick))
                            .orElse(3L * points() + 2L * numbers());
        }
    }

    /** For an {@link EwaldSum}, with room for so many waves and columns of phases. */
    record Waves(int room, int columns) implements LongRangeShape {
        /** The threads that share a wave's sum over the atoms. */
        static final int PARTS = 32;

        private static final int GRAIN = 512;

        @Override
        public boolean serves(AddendShape other) {
            return other instanceof Waves waves && room >= waves.room && columns >= waves.columns;
        }

        @Override
        public int tasks() {
            return 4;
        }

        @Override
        public long bytes(Shape shape, int realBytes) {
            return (long) realBytes * columns * shape.stride() + (16L * PARTS + 2L * realBytes + 12) * room;
        }
    }

    /** For a {@link SlabCorrection}. */
    record Slab() implements LongRangeShape {
        /** Its moments are summed by TEAM teams of TEAM threads. */
        static final int TEAM = 64, PARTS = TEAM * TEAM;

        @Override
        public int tasks() {
            return 3;
        }

        @Override
        public long bytes(Shape shape, int realBytes) {
            return 16L * (PARTS + TEAM);
        }
    }
}
