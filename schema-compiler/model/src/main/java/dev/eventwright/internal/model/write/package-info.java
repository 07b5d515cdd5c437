/** Writes the schema model back out as JSON Schema. */
@NullMarked
package dev.eventwright.internal.model.write;

import org.jspecify.annotations.NullMarked;
