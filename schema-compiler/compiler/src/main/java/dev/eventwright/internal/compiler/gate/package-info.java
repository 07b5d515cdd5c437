/** The compatibility gate: baselines, the lock, and what each change needs. */
@NullMarked
package dev.eventwright.internal.compiler.gate;

import org.jspecify.annotations.NullMarked;
