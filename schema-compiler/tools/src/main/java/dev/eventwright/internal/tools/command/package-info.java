/** What all commands share: common options, printing findings, and exit codes. */
@NullMarked
package dev.eventwright.internal.tools.command;

import org.jspecify.annotations.NullMarked;
