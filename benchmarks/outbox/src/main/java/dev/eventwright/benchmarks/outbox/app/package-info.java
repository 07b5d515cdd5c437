/** One shop, with Eventwright's outbox and with Spring Modulith's registry. */
@NullMarked
package dev.eventwright.benchmarks.outbox.app;

import org.jspecify.annotations.NullMarked;
