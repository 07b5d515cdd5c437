/** Decides which kind of Java value stands for each schema. The emitter and the gate share it. */
@NullMarked
package dev.eventwright.internal.model.shape;

import org.jspecify.annotations.NullMarked;
