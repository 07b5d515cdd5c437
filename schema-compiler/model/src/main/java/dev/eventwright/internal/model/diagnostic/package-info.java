/** Errors and warnings as data, before any formatting. */
@NullMarked
package dev.eventwright.internal.model.diagnostic;

import org.jspecify.annotations.NullMarked;
