/**
 * Decides whether one schema accepts all that another does, and shows a value where it does not.
 */
@NullMarked
package dev.eventwright.internal.model.solver;

import org.jspecify.annotations.NullMarked;
