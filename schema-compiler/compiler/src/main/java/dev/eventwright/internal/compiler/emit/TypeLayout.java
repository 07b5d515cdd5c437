package dev.eventwright.internal.compiler.emit;

import com.palantir.javapoet.ClassName;
import dev.eventwright.Transport;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.ContractVersions;
import dev.eventwright.internal.model.contract.Reachable;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.shape.EventKeys;
import dev.eventwright.internal.model.shape.NamedShape;
import dev.eventwright.internal.model.shape.Shape;
import dev.eventwright.internal.model.shape.Shapes;
import dev.eventwright.internal.model.shape.Slot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Decides every generated type's name and file, before any code is written. Whatever one event
 * decides for another must show in {@link TypeOutlines}.
 */
final class TypeLayout {
  private final String packageName;
  private final List<TopLevelType> units = new ArrayList<>();
  private final Map<NamedShape, GeneratedType> declarations = new HashMap<>();

  private TypeLayout(String packageName) {
    this.packageName = packageName;
  }

  /** Lays out the newest version of each major, and the shared types that they use. */
  static List<TopLevelType> of(
      List<Contract> contracts,
      ReleasedApis released,
      String packageName,
      Diagnostics diagnostics) {
    TypeLayout layout = new TypeLayout(packageName);
    Shapes shapes = new Shapes(diagnostics);
    TopLevelNames names = new TopLevelNames();
    Map<Contract, NamedShape> roots = new LinkedHashMap<>();
    for (Contract contract : ContractVersions.newestOfEachMajor(contracts)) {
      NamedShape root = shapes.of(contract);
      EventKeys.check(contract, root, diagnostics);
      layout.add(
          new TopLevelType(layout.className(names.event(contract, diagnostics)), contract), root);
      roots.put(contract, root);
    }
    layout.linkMajors();
    ReleasedNames kept = new ReleasedNames(roots, released.of(roots.keySet()));
    new SharedTypeNames(names, roots, kept, diagnostics)
        .of(sharedShapes(roots.values()), released.someEvents())
        .forEach(
            (shape, name) -> layout.add(new TopLevelType(layout.className(name), null), shape));
    layout.units.forEach(unit -> new NestedTypeLayout(unit, layout.declarations, kept).place());
    for (TopLevelType unit : layout.units) {
      unit.declarations.forEach(type -> UnionLayout.connect(type, kept));
      ClassFileLimits.check(unit, diagnostics);
    }
    return layout.units;
  }

  /** Returns the named shape in a slot, looking through lists and maps. */
  static Stream<NamedShape> namedIn(Slot slot) {
    Shape shape = slot.shape();
    return shape instanceof NamedShape named
        ? Stream.of(named)
        : shape.slots().stream().flatMap(TypeLayout::namedIn);
  }

  /** A table's items carry no version, so nothing could choose an upcaster for them. */
  private void linkMajors() {
    Map<String, NavigableMap<Integer, TopLevelType>> byType = new HashMap<>();
    for (TopLevelType unit : units) {
      Contract contract = unit.contract;
      if (contract != null && contract.transport() != Transport.DYNAMODB) {
        byType
            .computeIfAbsent(contract.eventName(), type -> new TreeMap<>())
            .put(contract.version().major(), unit);
      }
    }
    for (NavigableMap<Integer, TopLevelType> majors : byType.values()) {
      TopLevelType later = null;
      for (TopLevelType unit : majors.descendingMap().values()) {
        unit.nextMajor = later;
        unit.otherMajors = majors.values().stream().filter(other -> !other.equals(unit)).toList();
        later = unit;
      }
    }
  }

  private ClassName className(String simpleName) {
    return ClassName.get(packageName, simpleName);
  }

  private void add(TopLevelType unit, NamedShape shape) {
    units.add(unit);
    declarations.put(shape, new GeneratedType(unit, null, unit.name, shape));
  }

  private static List<NamedShape> sharedShapes(Collection<NamedShape> roots) {
    return reachedFrom(roots, shape -> true).stream()
        .filter(shape -> shape.source().shared())
        .toList();
  }

  /** Returns the roots, and the shapes that they lead to through those that pass the test. */
  static Set<NamedShape> reachedFrom(Collection<NamedShape> roots, Predicate<NamedShape> test) {
    return Reachable.from(
        roots, shape -> shape.slots().stream().flatMap(TypeLayout::namedIn).filter(test).toList());
  }
}
