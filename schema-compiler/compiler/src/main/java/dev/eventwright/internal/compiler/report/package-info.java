/** Diagnostics as text, for people and for tools. */
@NullMarked
package dev.eventwright.internal.compiler.report;

import org.jspecify.annotations.NullMarked;
