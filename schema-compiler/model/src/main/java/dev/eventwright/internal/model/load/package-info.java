/** Reads contract files into the model: text, then nodes with positions, then linked schemas. */
@NullMarked
package dev.eventwright.internal.model.load;

import org.jspecify.annotations.NullMarked;
