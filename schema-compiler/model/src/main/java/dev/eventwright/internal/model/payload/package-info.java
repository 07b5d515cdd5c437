/** The payloads that generated code can write and read, and random samples of them. */
@NullMarked
package dev.eventwright.internal.model.payload;

import org.jspecify.annotations.NullMarked;
