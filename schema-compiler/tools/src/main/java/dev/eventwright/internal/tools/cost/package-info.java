/** Estimates a month of charges on the two EventBridge buses. */
@NullMarked
package dev.eventwright.internal.tools.cost;

import org.jspecify.annotations.NullMarked;
