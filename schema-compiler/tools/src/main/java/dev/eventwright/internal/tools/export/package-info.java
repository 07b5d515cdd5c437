/** Writes contracts for other tools: AsyncAPI, JSON Schema and TypeScript. */
@NullMarked
package dev.eventwright.internal.tools.export;

import org.jspecify.annotations.NullMarked;
