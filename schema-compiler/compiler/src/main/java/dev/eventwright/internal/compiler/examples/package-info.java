/** Checks a contract's examples, and the gate's counter-examples, with an independent validator. */
@NullMarked
package dev.eventwright.internal.compiler.examples;

import org.jspecify.annotations.NullMarked;
