/** Checks captured messages with the validators that consumers run. */
@NullMarked
package dev.eventwright.internal.tools.validate;

import org.jspecify.annotations.NullMarked;
