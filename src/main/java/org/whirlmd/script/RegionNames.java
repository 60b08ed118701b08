package org.whirlmd.script;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.whirlmd.model.Region;
import org.whirlmd.model.WhirlException;

/** Gives regions their names. A union or intersection names its parts, and so follows one that is defined anew. */
final class RegionNames {
    private record Recipe(List<String> parts, Function<List<Region>, Region> maker) {}

    private final ScriptState state;
    private final Map<String, Recipe> recipes = new LinkedHashMap<>();

    /** Also has the deleted regions, which stay parts of others. */
    private final Map<String, Region> latest = new HashMap<>();

    private RegionNames(ScriptState state) {
        this.state = state;
    }

    static RegionNames of(ScriptState state) {
        return state.part(RegionNames.class, RegionNames::new);
    }

    /** The maker gets the regions that have the names in {@code parts}. */
    void define(String id, List<String> parts, Function<List<Region>, Region> maker) {
        if (state.regions.containsKey(id)) {
            throw new WhirlException("The region '" + id + "' exists already");
        }
        for (String part : parts) {
            ScriptState.find(state.regions, "region", part);
            if (holds(part, id)) {
                throw new WhirlException("The region '" + id + "' cannot hold '" + part + "', of which it is a part");
            }
        }
        make(id, new Recipe(parts, maker));
    }

    void delete(String id) {
        ScriptState.find(state.regions, "region", id);
        state.regions.remove(id);
        recipes.remove(id);
    }

    private boolean holds(String whole, String id) {
        Recipe recipe = recipes.get(whole);
        return recipe != null && recipe.parts().stream().anyMatch(part -> part.equals(id) || holds(part, id));
    }

    private void make(String id, Recipe recipe) {
        Region region = recipe.maker()
                .apply(recipe.parts().stream()
                        .map(part -> ScriptState.find(latest, "region", part))
                        .toList());
        boolean isNew = latest.put(id, region) == null;
        state.regions.put(id, region);
        if (!recipe.parts().isEmpty()) {
            recipes.put(id, recipe);
        }
        if (isNew) {
            return;
        }
        new LinkedHashMap<>(recipes).forEach((whole, user) -> {
            if (user.parts().contains(id)) {
                make(whole, user);
            }
        });
    }
}
