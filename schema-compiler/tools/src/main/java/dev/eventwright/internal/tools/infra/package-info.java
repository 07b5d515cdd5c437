/** Writes the AWS resources that a service's consumers and contracts call for. */
@NullMarked
package dev.eventwright.internal.tools.infra;

import org.jspecify.annotations.NullMarked;
