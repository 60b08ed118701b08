package org.whirlmd.neighbor;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a fixed-point coordinate that is as wide as the pair arithmetic: 32 bits in a {@code *Mixed} class, and 64 in
 * the {@code *Double} class that the build derives from it.
 */
@Target(ElementType.TYPE_USE)
@Retention(RetentionPolicy.SOURCE)
public @interface Fixed {}
