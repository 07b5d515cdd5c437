/** The folder of generated sources, and what tells whether it is up to date. */
@NullMarked
package dev.eventwright.internal.compiler.output;

import org.jspecify.annotations.NullMarked;
