package org.whirlmd.model;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The clusters that links join atoms into, where any process may know of any link. Making it is a collective.
 *
 * @hidden
 */
public final class Clusters {
    private final int[] lowestIds, linked;

    /** The links are pairs of ids. Only those between two atoms of the group join anything. */
    public Clusters(Atoms atoms, int[] links, Group group) {
        Ranks ranks = atoms.ranks();
        int count = atoms.count();
        Pool mentions = new Pool(ranks, concat(Arrays.copyOf(atoms.ids(), count), links));
        int[] ids = mentions.keys(), nodes = mentions.slots();
        int[] inGroup = mentions.max(Order.indices(nodes.length)
                .map(at -> at < count && group.contains(atoms, at) ? 1 : 0)
                .toArray());
        linked = mentions.max(
                Order.indices(nodes.length).map(at -> at < count ? 0 : 1).toArray());
        int[] roots = Order.indices(ids.length).toArray();
        for (int end = count; end < nodes.length; end += 2) {
            if (inGroup[end] != 0 && inGroup[end + 1] != 0) {
                int one = root(roots, nodes[end]), other = root(roots, nodes[end + 1]);
                roots[Math.max(one, other)] = Math.min(one, other);
            }
        }
        Arrays.setAll(roots, node -> root(roots, node));
        int[] labels = Route.pick(ids, roots, 1);
        for (boolean changed = !ranks.isAlone(); changed; ) {
            int[] lower = lower(ranks, ids, roots, labels);
            changed = ranks.any(!Arrays.equals(lower, labels));
            labels = lower;
        }
        lowestIds = Route.pick(labels, Arrays.copyOf(nodes, count), 1);
    }

    /** For each of this process's atoms, the lowest id in its cluster. */
    public int[] lowestIds() {
        return lowestIds;
    }

    /** Whether any link names the atom with an index, even one that leaves the group. */
    public boolean isLinked(int atom) {
        return linked[atom] != 0;
    }

    /**
     * One round between the processes. Each node offers the lowest label of its part here both to itself and to the node
     * that is its label, and takes the lowest that either gets. That second path makes long chains take few rounds.
     */
    private static int[] lower(Ranks ranks, int[] ids, int[] roots, int[] labels) {
        int[] ofPart = labels.clone();
        for (int node = 0; node < ids.length; node++) {
            ofPart[roots[node]] = Math.min(ofPart[roots[node]], labels[node]);
        }
        int[] offers = Route.pick(ofPart, roots, 1),
                best = new Pool(ranks, concat(ids, labels)).min(concat(offers, offers));
        return IntStream.range(0, ids.length)
                .map(node -> Math.min(best[node], best[ids.length + node]))
                .toArray();
    }

    private static int[] concat(int[] first, int[] second) {
        return IntStream.concat(Arrays.stream(first), Arrays.stream(second)).toArray();
    }

    private static int root(int[] parents, int node) {
        int root = node;
        while (parents[root] != root) {
            parents[root] = parents[parents[root]];
            root = parents[root];
        }
        return root;
    }
}
