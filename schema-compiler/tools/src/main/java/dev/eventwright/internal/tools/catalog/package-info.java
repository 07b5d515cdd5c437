/** The catalog: one web page that shows the events, and who publishes and consumes them. */
@NullMarked
package dev.eventwright.internal.tools.catalog;

import org.jspecify.annotations.NullMarked;
