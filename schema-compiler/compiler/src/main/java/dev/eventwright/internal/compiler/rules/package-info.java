/**
 * The list of all rules. The rules of the tools are here too, because one settings file covers them
 * and the compiler must recognise every id in it.
 */
@NullMarked
package dev.eventwright.internal.compiler.rules;

import org.jspecify.annotations.NullMarked;
