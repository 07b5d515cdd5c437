package dev.eventwright.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.eventwright.processor.ConsumerModel.Handler;
import dev.eventwright.processor.ConsumerModel.TableMethod;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Reads a consumer's {@code @OnTable} methods, and checks that every handler can get a record. */
final class TableMethodReader {
  private final ErrorReporter errors;
  private final Accessibility accessibility;
  private final TypeElement type;

  TableMethodReader(ErrorReporter errors, Accessibility accessibility) {
    this.errors = errors;
    this.accessibility = accessibility;
    this.type = accessibility.consumer();
  }

  List<TableMethod> read(List<Handler> handlers, @Nullable ClassName trigger) {
    boolean readsStream = RuntimeTypes.STREAM_TRIGGER.equals(trigger);
    List<TableMethod> methods = new ArrayList<>();
    for (ExecutableElement method :
        ElementFilter.methodsIn(accessibility.elements().getAllMembers(type))) {
      AnnotationMirror onTable = AnnotationValues.on(method, RuntimeTypes.ON_TABLE);
      if (onTable == null) {
        continue;
      }
      Handler handler = handlers.stream().filter(h -> takes(method, h)).findAny().orElse(null);
      if (trigger != null && !readsStream) {
        errors.error(
            method,
            "@OnTable routes stream records, which %s never gets. Use Trigger.DYNAMODB_STREAM.");
      } else if (handler == null) {
        errors.error(
            method,
            "An @OnTable method takes an event and an EventContext, and %s must implement that"
                + " event's handler interface.");
      } else if (!accessibility.canCall(method)
          || method.getModifiers().contains(Modifier.STATIC)) {
        errors.error(
            method, "Generated code cannot call this on %s. Make it public, and not static.");
      } else {
        TableMethod route = tableMethod(handler, method, onTable);
        checkNotEmpty(route, method);
        checkOverlap(route, methods, method);
        methods.add(route);
      }
    }
    if (readsStream) {
      checkUnrouted(handlers, methods);
    }
    return methods;
  }

  /** A record names no event type, so at most one handler can take what has no route. */
  private void checkUnrouted(List<Handler> handlers, List<TableMethod> methods) {
    List<Handler> unrouted =
        handlers.stream().filter(h -> methods.stream().noneMatch(m -> m.routes(h))).toList();
    for (Handler handler : unrouted) {
      if (unrouted.size() > 1 || (!methods.isEmpty() && !handler.isTableItem())) {
        errors.error(
            type,
            "%s does not say which records go to "
                + handler.method()
                + ". Put @OnTable(\"table-name\") on that method.");
      }
    }
  }

  private static boolean takes(ExecutableElement method, Handler handler) {
    return method.getParameters().stream()
        .map(parameter -> TypeName.get(parameter.asType()).withoutAnnotations())
        .toList()
        .equals(List.of(ClassName.get(handler.event()), RuntimeTypes.EVENT_CONTEXT));
  }

  private static TableMethod tableMethod(
      Handler handler, ExecutableElement method, AnnotationMirror onTable) {
    return new TableMethod(
        handler,
        method.getSimpleName().toString(),
        String.valueOf(AnnotationValues.plain(onTable, "value")),
        AnnotationValues.items(onTable, "kinds").stream().map(String::valueOf).distinct().toList());
  }

  private void checkNotEmpty(TableMethod route, ExecutableElement method) {
    if (route.table().isBlank() || !AnnotationValues.isOneLine(route.table())) {
      errors.report(
          method, "No table has the name in this @OnTable. For every table, leave it out.");
    }
    if (route.kinds().isEmpty()) {
      errors.report(
          method, "This @OnTable takes no kind of change. For every kind, leave kinds out.");
    }
  }

  /** Of two routes for one table, the one with fewer kinds wins. A tie has no winner. */
  private void checkOverlap(
      TableMethod route, List<TableMethod> earlier, ExecutableElement method) {
    for (TableMethod other : earlier) {
      if (other.table().equals(route.table())
          && other.kinds().size() == route.kinds().size()
          && !Collections.disjoint(other.kinds(), route.kinds())) {
        errors.report(
            method,
            "%s and %s take the same changes of %s. Narrow the kinds of one, or remove it."
                .formatted(other.method(), route.method(), route.table()));
      }
    }
  }
}
