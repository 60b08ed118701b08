package org.whirlmd.force;

import static org.whirlmd.neighbor.Columns.TYPE;
import static org.whirlmd.neighbor.Frame.CHARGED;
import static org.whirlmd.neighbor.Frame.FROM_SITES;
import static org.whirlmd.neighbor.Frame.MANY_TYPES;
import static org.whirlmd.neighbor.Frame.MEASURED;
import static org.whirlmd.neighbor.Frame.TILTED;
import static org.whirlmd.neighbor.Frame.TYPES;
import static org.whirlmd.neighbor.Frame.XX;
import static org.whirlmd.neighbor.Frame.XY;
import static org.whirlmd.neighbor.Frame.XZ;
import static org.whirlmd.neighbor.Frame.YY;
import static org.whirlmd.neighbor.Frame.YZ;
import static org.whirlmd.neighbor.Frame.ZZ;

import org.whirlmd.neighbor.BadgesMixed;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Rows;

/**
 * The kernel body for Lennard-Jones forces over a full list. With s = (sigma / r)^2, which stays near 1 in any units:
 *
 * <pre>
 * F / r = (48 epsilon / sigma^2) s^4 (s^3 - 1/2)        E = 4 epsilon s^3 (s^3 - 1) - shift
 * </pre>
 *
 * In a charged job it adds a {@link ScreenedCoulomb} term, whose coefficients follow those of the pairs.
 */
public final class LennardJonesMixed {
    /** Offsets of a pair's coefficients. */
    public static final int SIGMA2 = 0, CUTOFF2 = 1, STRENGTH = 2, DEPTH = 3, SHIFT = 4, PER_PAIR = 5;

    private LennardJonesMixed() {}

    /** The coefficients of every pair of types. Their cutoff is zero if only their charges interact, and negative if nothing does. */
    public static float[] coefficients(LennardJonesTable table) {
        float[] coefficients = new float[table.tableLength(Float.SIZE)];
        int at = 0;
        for (LennardJonesTable.Pair pair : table.pairs()) {
            if (pair.epsilon() != 0 && pair.sigma() != 0 && pair.cutoff() > 0) {
                double sigma2 = pair.sigma() * pair.sigma();
                coefficients[at + SIGMA2] = (float) sigma2;
                coefficients[at + CUTOFF2] = (float) (pair.cutoff() * pair.cutoff());
                coefficients[at + STRENGTH] = (float) (48 * pair.epsilon() / sigma2);
                coefficients[at + DEPTH] = (float) (4 * pair.epsilon());
                coefficients[at + SHIFT] = table.shifted() ? (float) pair.energy(pair.cutoff()) : 0;
            } else if (pair.equals(LennardJonesTable.Pair.EXCLUDED)) {
                coefficients[at + CUTOFF2] = -1;
            }
            at += PER_PAIR;
        }
        for (double value :
                table.coulomb().map(term -> term.coefficients(Float.SIZE)).orElse(new double[0])) {
            coefficients[at++] = (float) value;
        }
        return coefficients;
    }

    /** Where the coefficients of the Coulomb term begin. */
    public static int coulombAt(int[] grid) {
        return PER_PAIR * grid[TYPES] * grid[TYPES];
    }

    /**
     * Sums the forces on one atom from {@code rowCount} of its list rows, and writes the force columns to
     * {@code out[at]}, {@code out[at + pitch]} and so on: all of them if {@code MEASURED}, else the first three.
     *
     * @param half where the current sites begin
     */
    public static void force(
            int atom,
            int firstRow,
            int rowCount,
            @Fixed int[] sites,
            int half,
            int[] tags,
            long[] words,
            int[] lengths,
            double[] frame,
            int[] grid,
            float[] coefficients,
            float[] out,
            int at,
            int pitch,
            int stride,
            int packing,
            int features,
            ArithmeticMixed math) {
        float xx = (float) frame[FROM_SITES + XX], xy = (float) frame[FROM_SITES + XY];
        float yy = (float) frame[FROM_SITES + YY], xz = (float) frame[FROM_SITES + XZ];
        float zz = (float) frame[FROM_SITES + ZZ], yz = (float) frame[FROM_SITES + YZ];
        @Fixed int ownX = sites[half + atom];
        @Fixed int ownY = sites[half + stride + atom];
        @Fixed int ownZ = sites[half + 2 * stride + atom];
        int copyBits = Rows.copyBits(grid, features), self = atom << copyBits;
        int ownPairs = (features & MANY_TYPES) == 0 ? 0 : tags[TYPE * stride + atom] * grid[TYPES];
        float sigma2 = coefficients[SIGMA2], cutoff2 = coefficients[CUTOFF2], strength = coefficients[STRENGTH];

        int coulomb = coulombAt(grid),
                terms = Kernels.screeningTerms(features, Float.SIZE),
                badges = grid[Frame.BADGES];
        float ownCharge = 0, reach2 = 0, scale = 0, coulombEnergy = 0;
        if ((features & CHARGED) != 0) {
            double unit = frame[Frame.CHARGE_UNIT];
            ownCharge = (float) (unit
                    * unit
                    * coefficients[coulomb + ScreenedCoulomb.STRENGTH]
                    * BadgesMixed.units(sites[badges + atom], grid));
            reach2 = coefficients[coulomb + ScreenedCoulomb.CUTOFF2];
            scale = coefficients[coulomb + ScreenedCoulomb.SCALE];
        }
        float firstSigma2 = 0, firstStrength = 0, secondSigma2 = 0, secondStrength = 0;
        if ((features & Kernels.TWO_TYPES) != 0) {
            firstSigma2 = coefficients[PER_PAIR * ownPairs + SIGMA2];
            firstStrength = coefficients[PER_PAIR * ownPairs + STRENGTH];
            secondSigma2 = coefficients[PER_PAIR * (ownPairs + 1) + SIGMA2];
            secondStrength = coefficients[PER_PAIR * (ownPairs + 1) + STRENGTH];
        }
        float fx = 0, fy = 0, fz = 0, energy = 0, wxx = 0, wyy = 0, wzz = 0, wxy = 0, wxz = 0, wyz = 0;
        for (int row = firstRow; row < firstRow + rowCount; row++) {
            int start = Rows.start(row, grid), end = start + Rows.PITCH * lengths[row];
            long ahead = words[start];
            for (int next = start + Rows.PITCH; next < end + Rows.PITCH; next += Rows.PITCH) {
                long word = ahead;
                ahead = words[next];
                for (int index = 0; index < Rows.perWord(packing); index++) {
                    int entry = Rows.entry(word, index, self, packing), other = entry >> copyBits;
                    float a = SeparationsMixed.step(0, ownX, entry, other, sites, half, stride, grid, features);
                    float b = SeparationsMixed.step(1, ownY, entry, other, sites, half, stride, grid, features);
                    float c = SeparationsMixed.step(2, ownZ, entry, other, sites, half, stride, grid, features);
                    float dx = xx * a, dy = yy * b, dz = zz * c;
                    if ((features & TILTED) != 0) {
                        dx += xy * b + xz * c;
                        dy += yz * c;
                    }
                    int pair = 0;
                    @Fixed int badge = (features & CHARGED) == 0 ? 0 : sites[badges + other];
                    if ((features & MANY_TYPES) != 0) {
                        int type =
                                (features & CHARGED) == 0 ? tags[TYPE * stride + other] : BadgesMixed.type(badge, grid);
                        pair = PER_PAIR * (ownPairs + type);
                        if ((features & Kernels.TWO_TYPES) == 0) {
                            sigma2 = coefficients[pair + SIGMA2];
                            cutoff2 = coefficients[pair + CUTOFF2];
                            strength = coefficients[pair + STRENGTH];
                        } else {
                            sigma2 = type == 0 ? firstSigma2 : secondSigma2;
                            strength = type == 0 ? firstStrength : secondStrength;
                        }
                    }
                    float distance2 = SeparationsMixed.squaredAtLeast(dx, dy, dz, SeparationsMixed.LEAST2);
                    // An atom's own entry pads its row.
                    int real = entry == self ? 0 : 1;
                    int inside = real & (distance2 < ((features & Kernels.ONE_CUTOFF) == 0 ? cutoff2 : reach2) ? 1 : 0);
                    float root = (features & CHARGED) == 0 ? 0 : math.reciprocalRoot(distance2);
                    float inverse = (features & CHARGED) == 0 ? math.reciprocal(distance2) : root * root;
                    float s = (inside == 0 ? 0 : sigma2) * inverse, s2 = s * s;
                    float push = (strength * s2) * s2 * (s2 * s - 0.5f);
                    if ((features & CHARGED) != 0) {
                        int near = inside;
                        if ((features & Kernels.ONE_CUTOFF) == 0) {
                            near = real & (distance2 < reach2 ? 1 : 0) & (cutoff2 < 0 ? 0 : 1);
                        }
                        float charges = (near == 0 ? 0 : ownCharge) * BadgesMixed.units(badge, grid);
                        float u = Math.min(distance2, reach2) * scale - 1f;
                        int polynomials = coulomb + ScreenedCoulomb.POLYNOMIALS;
                        // The charges come first: for padding they are zero, and 1 / r^3 overflows.
                        push += charges * root * inverse - charges * polynomial(u, coefficients, polynomials, terms);
                        if ((features & MEASURED) != 0) {
                            coulombEnergy += charges * (root - polynomial(u, coefficients, polynomials + terms, terms));
                        }
                    }
                    fx += push * dx;
                    fy += push * dy;
                    fz += push * dz;
                    if ((features & MEASURED) != 0) {
                        float s3 = s2 * s;
                        energy += coefficients[pair + DEPTH] * s3 * (s3 - 1f)
                                - (float) inside * coefficients[pair + SHIFT];
                        wxx += push * dx * dx;
                        wyy += push * dy * dy;
                        wzz += push * dz * dz;
                        wxy += push * dx * dy;
                        wxz += push * dx * dz;
                        wyz += push * dy * dz;
                    }
                }
            }
        }
        out[at] = fx;
        out[at + pitch] = fy;
        out[at + 2 * pitch] = fz;
        if ((features & MEASURED) != 0) {
            SeparationsMixed.storeHalves(out, at, pitch, energy, wxx, wyy, wzz, wxy, wxz, wyz);
            if ((features & CHARGED) != 0) {
                out[at + Columns.COULOMB * pitch] = 0.5f * coulombEnergy;
            }
        }
    }

    private static float polynomial(float u, float[] coefficients, int first, int terms) {
        float sum = terms == 0 ? 0 : coefficients[first];
        for (int term = 1; term < terms; term++) {
            sum = sum * u + coefficients[first + term];
        }
        return sum;
    }
}
