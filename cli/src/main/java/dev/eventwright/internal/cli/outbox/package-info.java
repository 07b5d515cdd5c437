/** The command {@code eventwright outbox}. Not API. */
@NullMarked
package dev.eventwright.internal.cli.outbox;

import org.jspecify.annotations.NullMarked;
