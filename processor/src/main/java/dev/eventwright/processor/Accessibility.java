package dev.eventwright.processor;

import com.palantir.javapoet.ClassName;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;

/** Checks which members and types the generated code in a consumer's package can use. */
record Accessibility(Elements elements, TypeElement consumer) {
  boolean canCall(Element member) {
    return member.getModifiers().contains(Modifier.PUBLIC)
        || (!member.getModifiers().contains(Modifier.PRIVATE)
            && elements.getPackageOf(member).equals(elements.getPackageOf(consumer)));
  }

  boolean isOnClassPath(ClassName name) {
    return elements.getTypeElement(name.canonicalName()) != null;
  }
}
