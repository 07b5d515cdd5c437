/** Writes generated files and jars, and skips the work when they are up to date. */
@NullMarked
package dev.eventwright.internal.compiler.output;

import org.jspecify.annotations.NullMarked;
