package dev.eventwright.internal.compiler.emit;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * Writes a program that names every public type of a generated package, and calls each accessor,
 * builder method and constant. It describes an event by all that those return.
 */
final class ApiProgram {
  private static final Set<String> NOT_ACCESSORS =
      Set.of("toString", "hashCode", "toBuilder", "isKnown");

  private static final String FRAME =
      """
      package %s.app;
      import java.util.*;
      @SuppressWarnings("deprecation")
      public final class Program implements java.util.function.Function<Object, String> {
        public String apply(Object event) {
          return show(event) + %s;
        }
        static String show(Object value) {
          if (value instanceof List<?> list) {
            return list.stream().map(Program::show).toList().toString();
          }
          if (value instanceof Map<?, ?> map) {
            return map.keySet() + show(new ArrayList<>(map.values()));
          }
          if (value instanceof dev.eventwright.Patch<?> patch) {
            return patch.isPresent() ? show(patch.value()) : "absent";
          }
          String text = "";
          %s
          return text.isEmpty() ? String.valueOf(value) : text;
        }
      }
      """;

  private final StringBuilder calls = new StringBuilder();
  private final StringJoiner constants = new StringJoiner(" + ").add("\"\"");

  private ApiProgram() {}

  static String of(String packageName, List<Class<?>> topLevelTypes) {
    ApiProgram program = new ApiProgram();
    topLevelTypes.forEach(program::use);
    return FRAME.formatted(packageName, program.constants, program.calls);
  }

  private void use(Class<?> type) {
    if (!type.isRecord() && !type.isEnum() && !type.isSealed()) {
      return;
    }
    String name = type.getCanonicalName();
    calls.append("if (value instanceof %1$s it) {%ntext += \"%1$s:\";%n".formatted(name));
    for (Method method : type.getDeclaredMethods()) {
      if (Modifier.isPublic(method.getModifiers())
          && !Modifier.isStatic(method.getModifiers())
          && method.getParameterCount() == 0
          && !NOT_ACCESSORS.contains(method.getName())) {
        String returned = method.getGenericReturnType().getTypeName().replace('$', '.');
        calls.append(
            "{ %s part = it.%s(); text += show(part) + ';'; }%n"
                .formatted(returned, method.getName()));
      }
    }
    Stream.of(type.getDeclaredClasses())
        .filter(inner -> inner.getSimpleName().equals("Builder"))
        .forEach(builder -> build(name, builder));
    calls.append("}\n");
    Stream.of(type.getFields())
        .filter(field -> field.getType() == type)
        .forEach(field -> constants.add("show(%s.%s)".formatted(name, field.getName())));
    Stream.of(type.getDeclaredClasses()).forEach(this::use);
  }

  private void build(String record, Class<?> builder) {
    calls.append(record).append(" built = ").append(record).append(".builder()");
    Stream.of(builder.getMethods())
        .filter(method -> method.getReturnType() == builder)
        .forEach(setter -> calls.append(".%1$s(it.%1$s())".formatted(setter.getName())));
    calls.append(".build();\ntext += built.equals(it.toBuilder().build());\n");
  }
}
