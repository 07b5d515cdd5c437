package dev.eventwright.processor;

import dev.eventwright.processor.ConsumerModel.Handler;
import dev.eventwright.processor.ConsumerModel.Upcaster;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.util.ElementFilter;

/** Finds the upcaster interfaces of a consumer, and checks that each leads to a handler. */
final class UpcasterReader {
  private final ErrorReporter errors;
  private final TypeElement type;

  UpcasterReader(ErrorReporter errors, TypeElement type) {
    this.errors = errors;
    this.type = type;
  }

  List<Upcaster> read(Supertypes supertypes, List<Handler> handlers) {
    List<Upcaster> upcasters = new ArrayList<>();
    for (TypeElement supertype : supertypes.resolved()) {
      AnnotationMirror marker = AnnotationValues.on(supertype, RuntimeTypes.UPCASTER_OF);
      if (marker != null) {
        String method =
            ElementFilter.methodsIn(supertype.getEnclosedElements())
                .get(0)
                .getSimpleName()
                .toString();
        upcasters.add(new Upcaster(event(marker, "from"), event(marker, "to"), method));
      }
    }
    for (Upcaster upcaster : upcasters) {
      String from = upcaster.from().getSimpleName().toString();
      String to = upcaster.to().getSimpleName().toString();
      if (handles(handlers, upcaster.from())) {
        errors.error(
            type,
            "%s both handles and upcasts "
                + from
                + ". Implement its handler or its upcaster, not both.");
      } else if (!handles(handlers, upcaster.to())
          && upcasters.stream().noneMatch(next -> next.from().equals(upcaster.to()))) {
        errors.error(
            type,
            "%s upcasts "
                + from
                + " to "
                + to
                + ", and does not handle that. Implement "
                + to
                + "Handler.");
      }
    }
    return upcasters;
  }

  private static boolean handles(List<Handler> handlers, TypeElement event) {
    return handlers.stream().anyMatch(handler -> handler.event().equals(event));
  }

  private static TypeElement event(AnnotationMirror marker, String name) {
    return (TypeElement) ((DeclaredType) AnnotationValues.plain(marker, name)).asElement();
  }
}
