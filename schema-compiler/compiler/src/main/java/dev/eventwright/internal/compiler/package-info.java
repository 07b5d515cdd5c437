/** Runs the compiler's stages. The command line, the Maven plugin and the processor start here. */
@NullMarked
package dev.eventwright.internal.compiler;

import org.jspecify.annotations.NullMarked;
