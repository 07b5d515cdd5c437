/** Finds the contracts and files that a command reads. */
@NullMarked
package dev.eventwright.internal.tools.input;

import org.jspecify.annotations.NullMarked;
