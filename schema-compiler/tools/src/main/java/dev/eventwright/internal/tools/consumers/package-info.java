/** Reads what the annotation processor recorded about each consumer. */
@NullMarked
package dev.eventwright.internal.tools.consumers;

import org.jspecify.annotations.NullMarked;
