/** Builds JSON values, and writes them as JSON or YAML text. */
@NullMarked
package dev.eventwright.internal.model.json;

import org.jspecify.annotations.NullMarked;
