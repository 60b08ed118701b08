package org.whirlmd.force.bonded;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.WhirlException;

/** {@code hybrid}: each type takes its law from one of several potentials, or has none. */
public final class HybridTerms extends BondedPotential {
    private final List<BondedPotential> parts;
    private final Map<Integer, Optional<BondedPotential>> assigned = new HashMap<>();

    /** A type that is not {@link #assign assigned} goes to the first part in which it is set. */
    public HybridTerms(TermKind kind, List<? extends BondedPotential> parts) {
        super(kind, "hybrid");
        this.parts = List.copyOf(parts);
        if (parts.isEmpty() || parts.stream().anyMatch(part -> part.kind() != kind || part instanceof HybridTerms)) {
            throw new WhirlException("The " + this + " needs one or more " + kind.noun() + " styles other than hybrid");
        }
    }

    public List<BondedPotential> parts() {
        return parts;
    }

    /** Gives a type to one of the parts, or with null to none. */
    public HybridTerms assign(int type, @Nullable BondedPotential part) {
        if (part != null && !parts.contains(part)) {
            throw new WhirlException("The " + part + " is not a part of this hybrid");
        }
        assigned.put(noted(type), Optional.ofNullable(part));
        return this;
    }

    public Optional<BondedPotential> partOf(int type) {
        return assigned.getOrDefault(
                type,
                parts.stream().filter(part -> part.lawOf(type).isPresent()).findFirst());
    }

    @Override
    public List<String> arguments() {
        return parts.stream()
                .flatMap(part -> Stream.concat(Stream.of(part.style()), part.arguments().stream()))
                .toList();
    }

    @Override
    public Optional<Law> lawOf(int type) {
        Optional<BondedPotential> part = partOf(type);
        return part.isEmpty() && assigned.containsKey(type)
                ? Optional.of(Law.none(0))
                : part.flatMap(found -> found.lawOf(type));
    }

    @Override
    void requireTypes(int types) {
        super.requireTypes(types);
        parts.forEach(part -> part.requireTypes(types));
    }
}
