/** Contracts and their schemas, linked and freed of dialect differences. */
@NullMarked
package dev.eventwright.internal.model.contract;

import org.jspecify.annotations.NullMarked;
