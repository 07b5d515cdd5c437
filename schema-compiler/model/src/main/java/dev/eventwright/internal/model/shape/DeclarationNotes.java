package dev.eventwright.internal.model.shape;

import dev.eventwright.internal.model.diagnostic.Location;
import org.jspecify.annotations.Nullable;

/**
 * The description, Java name and deprecation of a generated property or type.
 *
 * @param location where it is written
 * @param description its description, else its title
 * @param javaName its {@code x-java-name}
 * @param deprecated whether it is marked {@code deprecated}
 */
public record DeclarationNotes(
    Location location,
    @Nullable String description,
    @Nullable String javaName,
    boolean deprecated) {}
