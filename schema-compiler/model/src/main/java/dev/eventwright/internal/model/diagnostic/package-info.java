/** What the compiler tells its user, as data. */
@NullMarked
package dev.eventwright.internal.model.diagnostic;

import org.jspecify.annotations.NullMarked;
