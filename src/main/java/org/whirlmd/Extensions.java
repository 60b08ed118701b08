package org.whirlmd;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.WhirlException;

/**
 * Finds the {@link Extension}s that Whirl's own class loader can see.
 *
 * @hidden
 */
public final class Extensions {
    /** A race only finds the same ones twice. */
    private static volatile @Nullable List<Extension> found;

    private Extensions() {}

    /** In the order of their class names. */
    public static List<Extension> all() {
        List<Extension> known = found;
        if (known == null) {
            try {
                known = ServiceLoader.load(Extension.class, Extension.class.getClassLoader()).stream()
                        .sorted(Comparator.comparing(provider -> provider.type().getName()))
                        .map(ServiceLoader.Provider::get)
                        .toList();
            } catch (ServiceConfigurationError | LinkageError broken) {
                throw new WhirlException("An extension cannot be loaded: " + broken.getMessage(), broken);
            }
            found = known;
        }
        return known;
    }

    /**
     * Hands over each extension's styles of one kind, by name.
     *
     * @param taken whether there is a style of that name already
     */
    public static <T> void addStyles(
            String kind,
            Function<Extension, Map<String, T>> styles,
            Predicate<String> taken,
            BiConsumer<String, T> add) {
        for (Extension extension : all()) {
            new TreeMap<>(styles.apply(extension)).forEach((name, style) -> {
                if (taken.test(name)) {
                    throw new WhirlException(
                            "The extension " + extension.getClass().getName() + " adds the " + kind + " style '" + name
                                    + "', which exists already");
                }
                add.accept(name, style);
            });
        }
    }
}
