/** Turns JSON Schema files and EventBridge registry documents into contracts. */
@NullMarked
package dev.eventwright.internal.tools.importer;

import org.jspecify.annotations.NullMarked;
