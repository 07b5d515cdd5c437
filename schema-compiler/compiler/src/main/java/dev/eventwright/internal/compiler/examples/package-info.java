/** Writes the model back as JSON Schema, and asks an independent validator about values. */
@NullMarked
package dev.eventwright.internal.compiler.examples;

import org.jspecify.annotations.NullMarked;
