/** Keeps idempotency records, versioned items and an outbox in Amazon DynamoDB. */
@NullMarked
package dev.eventwright.dynamodb;

import org.jspecify.annotations.NullMarked;
