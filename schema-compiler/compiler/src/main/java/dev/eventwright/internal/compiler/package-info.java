/** One run of the compiler: all that a front end calls. */
@NullMarked
package dev.eventwright.internal.compiler;

import org.jspecify.annotations.NullMarked;
