/** Writes the Java source for a set of contracts. */
@NullMarked
package dev.eventwright.internal.compiler.emit;

import org.jspecify.annotations.NullMarked;
