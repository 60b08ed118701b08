package org.whirlmd.force.kspace;

import java.util.List;
import org.whirlmd.force.Addend;

/**
 * What a {@link Kspace} has chosen for one run.
 *
 * @param alpha the splitting parameter, in inverse length
 * @param counts a mesh's points, or the most periods of an Ewald sum's waves, along each edge
 * @param error the estimated root-mean-square error of the forces, the pairs' included, relative like the accuracy
 * @param addends what the engine computes
 * @param warnings what the user should hear
 */
public record KspacePlan(double alpha, Counts counts, double error, List<Addend> addends, List<String> warnings) {}
