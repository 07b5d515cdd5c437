/** Validates messages against the current contracts, and masks their sensitive values. */
@NullMarked
package dev.eventwright.internal.tools.inspect;

import org.jspecify.annotations.NullMarked;
