/** The files that a user starts from, and then owns: a new project, and a consumer's skeleton. */
@NullMarked
package dev.eventwright.internal.tools.scaffold;

import org.jspecify.annotations.NullMarked;
