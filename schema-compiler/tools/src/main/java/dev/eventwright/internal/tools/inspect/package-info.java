/** Judges a message against today's contracts, and shows it with no sensitive value. */
@NullMarked
package dev.eventwright.internal.tools.inspect;

import org.jspecify.annotations.NullMarked;
