package dev.eventwright.internal.text;

import dev.eventwright.internal.text.PatternNode.Kind;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/**
 * Decides whether a backreference means the same in Java as in ECMA-262. In ECMA-262 a group that
 * took no part matches the empty text, and each round of a repeat clears its groups. In Java such a
 * reference fails, and a group keeps its text from an earlier round or an abandoned lookahead.
 */
final class Backreferences {
  /** The state of the group when the match reaches the reference. */
  enum Capture {
    NEVER_SET,
    ALWAYS_SET,
    MAYBE_SET,
    /** Java could hold other text in the group than ECMA-262 does. */
    UNRELIABLE
  }

  private Backreferences() {}

  static Capture captureAt(PatternNode reference) {
    PatternNode group = Objects.requireNonNull(reference.target);
    Set<PatternNode> aroundReference = new HashSet<>();
    for (PatternNode node = reference; node != null; node = node.parent) {
      // A lookbehind matches from right to left in ECMA-262, and from left to right in Java.
      if (node.kind == Kind.LOOKBEHIND) {
        return Capture.UNRELIABLE;
      }
      aroundReference.add(node);
    }
    boolean optional = false;
    boolean inLookahead = false;
    boolean unreliable = false;
    PatternNode node = group;
    for (; !aroundReference.contains(node); node = Objects.requireNonNull(node.parent)) {
      if (node.isLookaround() && node.text.endsWith("!")) {
        return Capture.NEVER_SET;
      }
      boolean repeat = node.kind == Kind.REPEAT;
      unreliable |= node.kind == Kind.LOOKBEHIND;
      unreliable |= repeat && node.max > 1 && (optional || inLookahead);
      unreliable |= repeat && node.max > 1 && node.body().canBeEmpty(false);
      // A lookahead keeps its first match, and the two differ on which one that is.
      unreliable |= node.kind == Kind.LOOKAHEAD && repeatsEmptyText(node);
      optional |= (repeat && node.min == 0) || (node.kind == Kind.CHOICE && hasSeveral(node));
      inLookahead |= node.kind == Kind.LOOKAHEAD;
    }
    if (node.kind != Kind.SEQUENCE || reference.position < group.position) {
      return Capture.NEVER_SET;
    }
    if (unreliable || (optional && (inLookahead || isRetried(node)))) {
      return Capture.UNRELIABLE;
    }
    return optional ? Capture.MAYBE_SET : Capture.ALWAYS_SET;
  }

  private static boolean hasSeveral(PatternNode node) {
    return node.children.size() > 1;
  }

  /** Whether a group in here can still be set from an earlier visit. */
  private static boolean isRetried(PatternNode inner) {
    for (PatternNode node = inner; node != null; node = node.parent) {
      if (node.isLookaround() || (node.kind == Kind.REPEAT && node.max > 1)) {
        return true;
      }
    }
    return false;
  }

  private static boolean repeatsEmptyText(PatternNode node) {
    for (PatternNode child : node.children) {
      if (repeatsEmptyText(child)) {
        return true;
      }
    }
    return node.kind == Kind.REPEAT && node.body().canBeEmpty(false);
  }
}
