package dev.eventwright.processor;

import java.util.List;
import java.util.Objects;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Reads the values of annotations through javac's mirrors, without loading their classes. */
final class AnnotationValues {
  private AnnotationValues() {}

  static @Nullable AnnotationMirror on(Element element, String name) {
    for (AnnotationMirror mirror : element.getAnnotationMirrors()) {
      if (nameOf(mirror).equals(name)) {
        return mirror;
      }
    }
    return null;
  }

  static String nameOf(AnnotationMirror mirror) {
    return ((TypeElement) mirror.getAnnotationType().asElement()).getQualifiedName().toString();
  }

  /** Returns a member's value, or else its default. */
  static AnnotationValue value(AnnotationMirror mirror, String name) {
    ExecutableElement member =
        ElementFilter.methodsIn(mirror.getAnnotationType().asElement().getEnclosedElements())
            .stream()
            .filter(method -> method.getSimpleName().contentEquals(name))
            .findFirst()
            .orElseThrow();
    AnnotationValue written = mirror.getElementValues().get(member);
    return written != null ? written : Objects.requireNonNull(member.getDefaultValue());
  }

  /** Returns a member's number, flag or text, or the name of its enum constant. */
  static Object plain(AnnotationMirror mirror, String name) {
    return plain(value(mirror, name));
  }

  /** Returns the items of an array, each as {@link #plain(AnnotationMirror, String)} would. */
  static List<Object> items(AnnotationMirror mirror, String name) {
    return value(mirror, name).getValue() instanceof List<?> items
        ? items.stream().map(item -> plain((AnnotationValue) item)).toList()
        : List.of();
  }

  /** Returns the classes in an array, without any that do not exist: javac reports those. */
  static List<TypeElement> classes(AnnotationMirror mirror, String name) {
    return items(mirror, name).stream()
        .filter(item -> item instanceof DeclaredType type && type.getKind() == TypeKind.DECLARED)
        .map(item -> (TypeElement) ((DeclaredType) item).asElement())
        .toList();
  }

  /** Returns whether every constant and class that the annotation names exists by now. */
  static boolean isResolved(AnnotationMirror mirror) {
    return mirror.getElementValues().values().stream().allMatch(AnnotationValues::isResolved);
  }

  private static boolean isResolved(AnnotationValue value) {
    if (value.getValue() instanceof List<?> items) {
      return items.stream().allMatch(item -> isResolved((AnnotationValue) item));
    }
    if (value.getValue() instanceof AnnotationMirror nested) {
      return isResolved(nested);
    }
    // javac gives this text for a missing value of any type, and prints a real string in quotes.
    return !value.toString().equals("<error>");
  }

  /** Returns whether a name has no line break and no control character. */
  static boolean isOneLine(String name) {
    return name.matches("[^\\p{Cc}\\p{Zl}\\p{Zp}]*");
  }

  private static Object plain(AnnotationValue value) {
    return value.getValue() instanceof VariableElement constant
        ? constant.getSimpleName().toString()
        : value.getValue();
  }
}
