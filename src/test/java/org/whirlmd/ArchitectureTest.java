package org.whirlmd;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("org.whirlmd");

    /** What each package may use besides itself, the model and the world. "api" is org.whirlmd itself. */
    private static final Map<String, Set<String>> MAY_USE = Map.ofEntries(
            Map.entry("model", Set.of()),
            Map.entry("world", Set.of()),
            Map.entry("execution", Set.of()),
            Map.entry("neighbor", Set.of()),
            Map.entry("force", Set.of("neighbor")),
            Map.entry("dynamics", Set.of("neighbor")),
            Map.entry("analysis", Set.of("neighbor")),
            Map.entry("distributed", Set.of("engine", "execution", "neighbor", "force", "dynamics")),
            Map.entry("picture", Set.of()),
            Map.entry("io", Set.of("picture")),
            Map.entry("engine", Set.of("execution", "neighbor", "force", "dynamics")),
            Map.entry("host", Set.of("engine", "execution", "neighbor", "force", "dynamics")),
            Map.entry("device", Set.of("engine", "execution", "neighbor", "force", "dynamics")),
            Map.entry(
                    "api",
                    Set.of("engine", "dynamics", "execution", "force", "neighbor", "analysis", "io", "distributed")),
            Map.entry("script", Set.of("api", "dynamics", "execution", "force", "analysis", "io", "picture")),
            Map.entry("cli", Set.of("api", "distributed", "script", "execution", "io", "picture")));

    @Test
    void packagesDependOnlyDownwards() {
        assertThat(CLASSES.stream().flatMap(type -> type.getDirectDependenciesFromSelf().stream()))
                .isNotEmpty()
                .filteredOn(use -> !allowed(use.getOriginClass(), use.getTargetClass()))
                .isEmpty();
    }

    @Test
    void onlyTheBackEndsKnowTheirLibraries() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..host..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("jdk.incubator..")
                .check(CLASSES);
        noClasses()
                .that()
                .resideOutsideOfPackage("..device..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("uk.ac.manchester..")
                .check(CLASSES);
    }

    @Test
    void onlyTheCommandLineNeedsTheOptionalLibraries() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..cli..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("picocli..", "me.tongfei..", "org.knowm..")
                .check(CLASSES);
    }

    private static boolean allowed(JavaClass user, JavaClass used) {
        String from = layer(user), to = layer(used);
        return !used.getPackageName().startsWith("org.whirlmd")
                || to.equals(from)
                || to.equals("model")
                || (to.equals("world") && !from.equals("model"))
                || MAY_USE.getOrDefault(from, Set.of()).contains(to);
    }

    private static String layer(JavaClass type) {
        return (type.getPackageName() + ".api").replaceFirst("^org\\.whirlmd\\.(\\w+).*", "$1");
    }
}
