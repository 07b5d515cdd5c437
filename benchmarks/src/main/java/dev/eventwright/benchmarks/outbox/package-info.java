/** Measures an outbox from commit to broker. */
@NullMarked
package dev.eventwright.benchmarks.outbox;

import org.jspecify.annotations.NullMarked;
