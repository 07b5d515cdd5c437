/**
 * An outbox and an inbox in PostgreSQL, MySQL, MariaDB or H2. Start at {@link
 * dev.eventwright.jdbc.EventDatabase}.
 */
@NullMarked
package dev.eventwright.jdbc;

import org.jspecify.annotations.NullMarked;
