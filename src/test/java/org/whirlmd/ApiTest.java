package org.whirlmd;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The API is what the Javadoc shows: the exported packages, less kernels and whatever has the tag {@code hidden}. */
public class ApiTest {
    private static final Set<String> EXPORTS = exports();
    private final Map<JavaClass, Set<String>> hidden = new HashMap<>();

    /** The packages that the module exports. */
    public static Set<String> exports() {
        return matches("exports ([\\w.]+);", Path.of("src/main/module/module-info.java"));
    }

    @Test
    void signaturesShowOnlyTheApiTheJdkAndCommonsMath() {
        assertThat(ArchitectureTest.CLASSES.stream().filter(this::isApi))
                .hasSizeGreaterThan(200)
                .flatMap(type -> signatures(type)
                        .flatMap(part -> part.getValue().getAllInvolvedRawTypes().stream()
                                .filter(used -> !mayShow(used.getBaseComponentType()))
                                .map(used -> type.getName() + part.getKey() + " shows " + used.getName()))
                        .toList())
                .isEmpty();
    }

    /** A job over MPI must end all its processes when one fails, and only the command line starts one. */
    @Test
    void theLibraryNeverPrintsOrExits() {
        assertThat(ArchitectureTest.CLASSES.stream()
                        .filter(type ->
                                !type.getName().matches("org\\.whirlmd\\.(cli\\..*|distributed\\.comm\\.Failure)"))
                        .flatMap(type -> type.getAccessesFromSelf().stream()))
                .isNotEmpty()
                .filteredOn(access -> access.getTarget()
                        .getFullName()
                        .matches("java\\.lang\\.(System\\.(out|err|exit|console)|Runtime\\.(exit|halt)|IO\\.).*"
                                + "|java\\.io\\.FileDescriptor\\.(out|err)|.*\\.printStackTrace\\(\\)"))
                .isEmpty();
    }

    private Stream<Map.Entry<String, JavaType>> signatures(JavaClass type) {
        Stream<Map.Entry<String, JavaType>> fields = type.getFields().stream()
                .filter(this::isApi)
                .map(field -> Map.entry("." + field.getName(), field.getType()));
        Stream<Map.Entry<String, JavaType>> code = type.getCodeUnits().stream()
                .filter(this::isApi)
                .flatMap(unit -> typesOf(unit).map(used -> Map.entry("." + unit.getName(), used)));
        Stream<Map.Entry<String, JavaType>> parents = Stream.concat(
                        type.getSuperclass().stream(), type.getInterfaces().stream())
                .filter(parent -> isVisible(parent.toErasure().getModifiers()))
                .map(parent -> Map.entry("", parent));
        return Stream.of(fields, code, parents).flatMap(each -> each);
    }

    private static Stream<JavaType> typesOf(JavaCodeUnit unit) {
        return Stream.concat(Stream.of(unit.getReturnType()), unit.getParameterTypes().stream());
    }

    private boolean mayShow(JavaClass type) {
        return type.isPrimitive()
                || type.getName().matches("(java|org\\.apache\\.commons\\.math3)\\..*")
                || isApi(type);
    }

    private boolean isApi(JavaClass type) {
        return EXPORTS.contains(type.getPackageName())
                && isVisible(type.getModifiers())
                && !type.getSimpleName().matches(".*(Mixed|Double)")
                && type.getEnclosingClass().map(this::isApi).orElse(true)
                && hiddenIn(type).stream().noneMatch(name -> name.endsWith(" " + type.getSimpleName()));
    }

    private boolean isApi(JavaMember member) {
        return isVisible(member.getModifiers())
                && !member.getModifiers().contains(JavaModifier.SYNTHETIC)
                && !hiddenIn(member.getOwner())
                        .contains(member.getName()
                                .replace("<init>", member.getOwner().getSimpleName()));
    }

    private static boolean isVisible(Set<JavaModifier> modifiers) {
        return modifiers.contains(JavaModifier.PUBLIC) || modifiers.contains(JavaModifier.PROTECTED);
    }

    /** The methods, and with their keywords the types, in a type's source file that have the tag. */
    private Set<String> hiddenIn(JavaClass type) {
        return hidden.computeIfAbsent(
                type,
                _ -> matches(
                        "(?s)@hidden.*?\\*/(?:\\s*@\\w+(?:\\(.*?\\))?)*[^(){;]*?((?:(?:class|interface|enum|record) |\\b(?=\\w+\\())\\w+)",
                        Path.of(
                                "src/main/java",
                                type.getName().replace('.', '/').replaceFirst("\\$.*", "") + ".java")));
    }

    private static Set<String> matches(String pattern, Path file) {
        try {
            return Pattern.compile(pattern)
                    .matcher(Files.readString(file))
                    .results()
                    .map(found -> found.group(1))
                    .collect(toSet());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
