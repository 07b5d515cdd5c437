/** Decides which values of a payload are sensitive, for generated code and the tools alike. */
@NullMarked
package dev.eventwright.internal.model.sensitive;

import org.jspecify.annotations.NullMarked;
