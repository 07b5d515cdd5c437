/** The commands beside the compiler. Each has a package that holds its options and its code. */
@NullMarked
package dev.eventwright.internal.tools;

import org.jspecify.annotations.NullMarked;
