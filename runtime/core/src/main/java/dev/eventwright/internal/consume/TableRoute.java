package dev.eventwright.internal.consume;

import dev.eventwright.ItemChange;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Gives a route the stream records of some tables and kinds of change. */
public final class TableRoute {
  private final String table;
  private final Set<ItemChange.Kind> kinds;
  private final Route<?> route;

  /** The text around the stars: one part for a plain name. */
  private final String[] parts;

  public TableRoute(String table, Set<ItemChange.Kind> kinds, Route<?> route) {
    if (!isNameOrPattern(table)) {
      throw new IllegalArgumentException(
          "\""
              + table
              + "\" matches no table. Give a table's name, not its ARN or a regular expression;"
              + " * stands for any text.");
    }
    if (kinds.isEmpty()) {
      throw new IllegalArgumentException("The route for " + table + " takes no kind of change.");
    }
    this.table = table;
    this.kinds = Set.copyOf(kinds);
    this.route = route;
    this.parts = table.split("\\*", -1);
  }

  /** Adds this to routes that stand most specific first, behind those that are as specific. */
  public void addTo(List<TableRoute> routes) {
    int place = 0;
    for (TableRoute other : routes) {
      if (other.table.equals(table)
          && other.kinds.size() == kinds.size()
          && !Collections.disjoint(other.kinds, kinds)) {
        throw new IllegalStateException(
            "Two routes take the same changes of " + table + ". Narrow one, or remove it.");
      }
      place += other.specificity() >= specificity() ? 1 : 0;
    }
    routes.add(place, this);
  }

  Route<?> route() {
    return route;
  }

  boolean matches(ItemChange change) {
    return kinds.contains(change.kind()) && matches(change.tableName());
  }

  boolean matches(String name) {
    if (parts.length == 1) {
      return name.equals(table);
    }
    if (!name.startsWith(parts[0])) {
      return false;
    }
    int from = parts[0].length();
    for (int i = 1; i < parts.length - 1; i++) {
      int found = name.indexOf(parts[i], from);
      if (found < 0) {
        return false;
      }
      from = found + parts[i].length();
    }
    String last = parts[parts.length - 1];
    return name.length() - last.length() >= from && name.endsWith(last);
  }

  /** A name outranks a pattern; then more fixed characters win, and then fewer kinds. */
  private long specificity() {
    long fixed = parts.length == 1 ? Integer.MAX_VALUE : table.length() - (parts.length - 1);
    return fixed * ItemChange.Kind.values().length - kinds.size();
  }

  private static boolean isNameOrPattern(String table) {
    for (int i = 0; i < table.length(); i++) {
      char c = table.charAt(i);
      if (c > 'z' || (!Character.isLetterOrDigit(c) && "_-.*".indexOf(c) < 0)) {
        return false;
      }
    }
    return !table.isEmpty();
  }
}
