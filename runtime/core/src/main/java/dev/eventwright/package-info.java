/**
 * What an application uses to publish and consume the events that its contracts describe. Start at
 * {@link dev.eventwright.EventConsumer} or {@link dev.eventwright.EventPublisher}.
 *
 * <p>What the manual shows stays stable. Anything else may change in any release, as may all of
 * {@code dev.eventwright.internal}. A later release may add constants to an enum, default methods
 * to an interface that you implement, and components to a record. So give a {@code switch} a
 * default, and read records by their accessors, not by record patterns.
 */
@NullMarked
package dev.eventwright;

import org.jspecify.annotations.NullMarked;
