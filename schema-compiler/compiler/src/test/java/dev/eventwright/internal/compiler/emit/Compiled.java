package dev.eventwright.internal.compiler.emit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.EventContract;
import dev.eventwright.InvalidEventException;
import java.lang.reflect.Field;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Generated code, compiled and loaded. JSON is given and returned with single quotes. */
public final class Compiled {
  private static final String USER =
      """
      package app;

      import dev.eventwright.*;
      import events.*;
      import java.math.*;
      import java.util.*;

      public final class User implements java.util.function.Supplier<Object> {
        public Object get() {
          %s
        }
      }
      """;

  final Sources sources;
  private final ClassLoader loader;

  public Compiled(Sources sources) {
    assertThat(sources.files()).as("%s", sources.reported()).isNotEmpty();
    this.sources = sources;
    this.loader = new InMemoryJavac(sources.files());
  }

  static Compiled of(String... contracts) {
    return new Compiled(Sources.of(contracts));
  }

  /** Compiles statements beside the sources, in a package of their own, and runs them. */
  static Object run(Sources sources, String statements) throws ReflectiveOperationException {
    Map<String, String> files = new HashMap<>(sources.files());
    files.put("app/User.java", USER.formatted(statements));
    Class<?> user = new InMemoryJavac(files).loadClass("app.User");
    return ((Supplier<?>) user.getConstructor().newInstance()).get();
  }

  Class<?> type(String name) {
    try {
      return loader.loadClass("events." + name.replace('.', '$'));
    } catch (ClassNotFoundException missing) {
      throw new AssertionError(name + " is not among " + sources.types(), missing);
    }
  }

  /** Returns a record's components as they are declared, without packages and outer types. */
  List<String> components(String record) {
    return Arrays.stream(type(record).getRecordComponents())
        .map(component -> simple(component.getGenericType()) + " " + component.getName())
        .toList();
  }

  List<String> constants(String type) {
    return Arrays.stream(type(type).getFields()).map(Field::getName).toList();
  }

  List<String> variants(String union) {
    return Arrays.stream(type(union).getPermittedSubclasses()).map(Class::getSimpleName).toList();
  }

  @SuppressWarnings("unchecked")
  public EventContract<Object> contract(String event) {
    try {
      return (EventContract<Object>) type(event).getField("CONTRACT").get(null);
    } catch (ReflectiveOperationException missing) {
      throw new AssertionError(missing);
    }
  }

  Object read(String event, String json) {
    return contract(event).fromJson(json.replace('\'', '"').getBytes(UTF_8));
  }

  /** Reads a payload and writes it again. */
  String rewrite(String event, String json) {
    return new String(contract(event).toJson(read(event, json)), UTF_8).replace('"', '\'');
  }

  /** Returns each violation as its pointer and rule. */
  List<String> violations(String event, String json) {
    try {
      read(event, json);
      return List.of();
    } catch (InvalidEventException invalid) {
      return invalid.violations().stream().map(v -> v.pointer() + " " + v.rule()).toList();
    }
  }

  private static String simple(Type type) {
    return type.getTypeName().replaceAll("\\w+[.$]", "");
  }
}
