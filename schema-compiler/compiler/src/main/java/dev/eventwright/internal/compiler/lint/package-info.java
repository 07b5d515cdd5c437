/** Advice on contracts that are valid, but will be hard to live with. */
@NullMarked
package dev.eventwright.internal.compiler.lint;

import org.jspecify.annotations.NullMarked;
