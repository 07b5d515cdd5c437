package dev.eventwright.internal.model.shape;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaAnnotations;
import dev.eventwright.internal.model.shape.NamedShape.Source;
import dev.eventwright.internal.model.shape.UnionShape.Variant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the shape of each schema inside one top-level type. An inline type is never shared with
 * another top-level type, so adding a contract does not move an existing type.
 */
final class ShapeChooser {
  /** Lists and maps nested deeper than this, with no record between them, become JsonValue. */
  private static final int MAX_CONTAINER_DEPTH = 8;

  private static final Set<JsonType> NUMBER = Set.of(JsonType.INTEGER, JsonType.FRACTION);
  private static final int KINDS_OF_VALUE = 5;

  private final Shapes shapes;
  private final AllowedTypes allowedTypes;
  private final boolean allSensitive;
  private final Map<Shapes.Key, NamedShape> local = new HashMap<>();
  private final Set<List<Constraint>> openContainers = new HashSet<>();

  private ShapeChooser(Shapes shapes, boolean allSensitive) {
    this.shapes = shapes;
    this.allowedTypes = shapes.allowedTypes;
    this.allSensitive = allSensitive;
  }

  /** Returns a type of the payload's own, even when the payload is only a reference. */
  static NamedShape root(Shapes shapes, Schema payload) {
    AllowedTypes allowedTypes = shapes.allowedTypes;
    FlatConstraints whole = FlatConstraints.of(List.of(payload), payload.location());
    FlatConstraints all = allowedTypes.narrow(whole, ObjectUnion.OBJECT);
    Source source = new Source(null, all.propertyNotes());
    ShapeChooser scope = new ShapeChooser(shapes, all.isMarked(SchemaAnnotations::sensitive));
    NamedShape root =
        ObjectUnion.find(all, allowedTypes).isPresent()
            ? scope.newUnion(source, all, ObjectUnion.OBJECT)
            : scope.newRecord(source, ObjectMembers.ofPayload(all, allowedTypes));
    // A reference back to the payload, from anywhere in the same contract, means this type.
    Schema definition = all.source(FlatConstraints.isAbout(JsonType.OBJECT)).definition();
    Schema self = definition == null ? payload : definition;
    scope.local.put(key(root.getClass(), self, all, ObjectUnion.OBJECT), root);
    return root;
  }

  Slot slot(FlatConstraints all) {
    FlatConstraints narrowed = allowedTypes.narrow(all, AllowedTypes.NOT_NULL);
    Shape shape = shapeOf(narrowed, AllowedTypes.NOT_NULL);
    return shape == null
        ? slot(all, new Shape.Any(all.constraints()), false)
        : slot(all, shape, allowedTypes.acceptsNull(all));
  }

  private Slot slot(FlatConstraints all, Shape shape, boolean nullable) {
    return new Slot(
        shape,
        nullable,
        allSensitive || all.position().isSensitive() || hidesSensitive(all, shape));
  }

  /**
   * A sensitive variant is wrapped in a record that masks it, which shows in the generated API. So
   * only the variant's own mark counts here. What holds the union masks it for any other reason.
   */
  private Slot variantSlot(FlatConstraints all, Shape shape) {
    return new Slot(
        shape,
        false,
        allSensitive || all.isMarked(SchemaAnnotations::sensitive) || hidesSensitive(all, shape));
  }

  /**
   * Returns whether the value holds something sensitive that its Java type cannot mask by itself.
   */
  private static boolean hidesSensitive(FlatConstraints all, Shape shape) {
    return !(shape instanceof RecordShape)
        && !shape.residual().isEmpty()
        && all.positionUnder(shape.residual()).holdsSensitive();
  }

  /** Returns the shape for values of these types, or null when only a JsonValue will do. */
  private @Nullable Shape shapeOf(FlatConstraints all, Set<JsonType> among) {
    Optional<List<JsonValue>> listed = allowedTypes.values(all, among);
    Set<JsonType> types =
        listed.isPresent()
            ? Set.copyOf(listed.get().stream().map(JsonType::of).toList())
            : allowedTypes.types(all, among);
    List<JsonType> kinds = kinds(types);
    if (kinds.isEmpty()) {
      return new Shape.Never();
    } else if (shapes.isFull()) {
      return null;
    } else if (kinds.size() > 1) {
      return kinds.size() == KINDS_OF_VALUE && describedKinds(all).isEmpty()
          ? null
          : union(all, types);
    } else if (listed.isPresent() && fitsEnum(listed.get())) {
      return named(
          EnumShape.class, all, types, made -> EnumShape.closed(made.source, listed.get(), all));
    }
    return switch (kinds.get(0)) {
      case INTEGER -> ScalarShapes.number(all, !types.contains(JsonType.FRACTION));
      case STRING -> text(all, types);
      case ARRAY -> list(all);
      case OBJECT -> object(all);
      default -> new Shape.Bool(all.about(JsonType.BOOLEAN));
    };
  }

  /**
   * Of a value that can be of any type, returns those types whose content the schema describes, as
   * {@code properties} without {@code type} does.
   */
  private List<JsonType> describedKinds(FlatConstraints all) {
    List<JsonType> described = new ArrayList<>();
    if (all.all(Constraint.Items.class).stream()
        .anyMatch(
            items ->
                items.prefix().isEmpty()
                    && items.rest() != null
                    && !items.rest().constraints().isEmpty())) {
      described.add(JsonType.ARRAY);
    }
    FlatConstraints object = allowedTypes.narrow(all, ObjectUnion.OBJECT);
    ObjectMembers members = new ObjectMembers(object, allowedTypes);
    if (!members.isFreeForm()
        || !new BranchProperties(members.residual()).isEmpty()
        || (!members.isClosed()
            && !new ObjectMembers(all, allowedTypes).others().constraints().isEmpty())) {
      described.add(JsonType.OBJECT);
    }
    return described;
  }

  private Shape text(FlatConstraints all, Set<JsonType> types) {
    List<String> known = new ArrayList<>();
    all.all(Constraint.KnownValues.class).forEach(list -> known.addAll(list.values()));
    FlatConstraints rest = all;
    for (Constraint.Choice choice : all.all(Constraint.Choice.class)) {
      // Beside a branch that takes any string, the values of the others are only the known ones.
      Optional<Schema> anyString =
          choice.branches().stream()
              .filter(one -> allowedTypes.acceptsEvery(one, JsonType.STRING))
              .findFirst();
      if (!choice.exclusive() && anyString.isPresent()) {
        rest = rest.choose(choice, anyString.get());
        choice.branches().stream()
            .flatMap(branch -> allowedTypes.candidates(branch).stream().flatMap(Set::stream))
            .filter(JsonValue.JsonString.class::isInstance)
            .forEach(value -> known.add(((JsonValue.JsonString) value).value()));
      }
    }
    if (known.isEmpty() && all.all(Constraint.KnownValues.class).isEmpty()) {
      return ScalarShapes.text(all);
    }
    Shape.Text text = ScalarShapes.plainText(rest);
    return named(
        EnumShape.class, all, types, made -> EnumShape.extensible(made.source, known, text, all));
  }

  private @Nullable Shape list(FlatConstraints all) {
    ArrayItems described = new ArrayItems(all, allowedTypes);
    Slot items = contents(all, described.each());
    if (items == null) {
      return null;
    } else if (items.shape() instanceof Shape.Any) {
      described.openTuple().ifPresent(tuple -> UntypedValues.inTuple(shapes, tuple));
    }
    List<Constraint> rest = described.others();
    return new Shape.ListOf(items, sizes(rest), allButSizes(rest));
  }

  private @Nullable Shape object(FlatConstraints all) {
    if (ObjectUnion.find(all, allowedTypes).isPresent()) {
      return union(all, ObjectUnion.OBJECT);
    }
    ObjectMembers members = new ObjectMembers(all, allowedTypes);
    List<Constraint> rest = members.residual();
    if (members.isClosed() || !members.names().isEmpty() || !new BranchProperties(rest).isEmpty()) {
      return record(members);
    }
    Slot values = contents(all, members.others());
    if (values == null) {
      return null;
    }
    UntypedValues.underPatterns(shapes, members, values);
    return new Shape.MapOf(values, sizes(rest), allButSizes(rest));
  }

  /**
   * Returns the slot of a list's items or a map's values, or null if the container would contain
   * itself.
   */
  private @Nullable Slot contents(FlatConstraints container, FlatConstraints inside) {
    List<Constraint> key = container.constraints();
    if (openContainers.size() >= MAX_CONTAINER_DEPTH || !openContainers.add(key)) {
      UntypedValues.tooDeep(shapes, container.location());
      return null;
    }
    Slot slot = slot(inside);
    openContainers.remove(key);
    return slot;
  }

  private Shape record(ObjectMembers members) {
    return named(
        RecordShape.class,
        members.constraints(),
        ObjectUnion.OBJECT,
        made -> made.scope.newRecord(made.source, members));
  }

  private RecordShape newRecord(Source source, ObjectMembers members) {
    RecordShape record = new RecordShape(source, members.residual());
    shapes.add(record, () -> new RecordShapeBuilder(shapes, this, members).define(record));
    return record;
  }

  private Shape union(FlatConstraints all, Set<JsonType> types) {
    return named(
        UnionShape.class, all, types, made -> made.scope.newUnion(made.source, all, types));
  }

  private UnionShape newUnion(Source source, FlatConstraints all, Set<JsonType> types) {
    UnionShape union = new UnionShape(source);
    shapes.add(union, () -> defineVariants(union, all.anonymous(), types));
    return union;
  }

  private void defineVariants(UnionShape union, FlatConstraints all, Set<JsonType> types) {
    List<Variant> variants = new ArrayList<>();
    Optional<ObjectUnion> objects = Optional.empty();
    Set<JsonType> others = EnumSet.copyOf(types);
    for (JsonType kind :
        kinds(types).size() == KINDS_OF_VALUE ? describedKinds(all) : kinds(types)) {
      Set<JsonType> among = new HashSet<>(kind == JsonType.INTEGER ? NUMBER : Set.of(kind));
      among.retainAll(types);
      others.removeAll(among);
      FlatConstraints one = allowedTypes.narrow(all, among);
      if (kind == JsonType.OBJECT) {
        objects = ObjectUnion.find(one, allowedTypes);
      }
      if (kind == JsonType.OBJECT && objects.isPresent()) {
        variants.addAll(
            ObjectVariants.of(
                objects.get(), members -> variantSlot(members.constraints(), record(members))));
      } else {
        Shape shape = Objects.requireNonNullElseGet(shapeOf(one, among), () -> anyOf(one, among));
        variants.add(Variant.ofType(kind, variantSlot(one, shape)));
      }
    }
    if (!others.isEmpty()) {
      variants.add(Variant.ofType(null, variantSlot(all, anyOf(all, others))));
    }
    union.define(
        variants,
        objects.map(ObjectUnion::tag).orElse(null),
        objects.map(ObjectUnion::rules).orElse(List.of()));
  }

  /** Where a new type comes from, and the scope for the types inside it. */
  private record Making(Source source, ShapeChooser scope) {}

  private NamedShape named(
      Class<? extends NamedShape> kind,
      FlatConstraints all,
      Set<JsonType> types,
      Function<Making, NamedShape> make) {
    List<Constraint> parts = partsOf(all, types);
    Source source = all.source(parts::contains);
    Map<Shapes.Key, NamedShape> known = source.shared() ? shapes.shared : local;
    return known.computeIfAbsent(
        key(kind, source.definition(), all, types),
        unused ->
            make.apply(
                new Making(source, source.shared() ? new ShapeChooser(shapes, false) : this)));
  }

  private static Shapes.Key key(
      Class<? extends NamedShape> kind,
      @Nullable Schema definition,
      FlatConstraints all,
      Set<JsonType> types) {
    return new Shapes.Key(kind, Arrays.asList(definition, types, partsOf(all, types)));
  }

  /** Returns the constraints that make a type what it is. For a union, that includes its types. */
  private static List<Constraint> partsOf(FlatConstraints all, Set<JsonType> types) {
    List<JsonType> kinds = kinds(types);
    return kinds.size() == 1 ? all.about(kinds.get(0)) : all.constraints();
  }

  private static Shape anyOf(FlatConstraints all, Set<JsonType> types) {
    Constraint ofType = new Constraint.Types(all.location(), types);
    Stream<Constraint> rules =
        partsOf(all, types).stream().filter(rule -> types.stream().anyMatch(rule::concerns));
    return new Shape.Any(Stream.concat(Stream.of(ofType), rules).toList());
  }

  /** Returns the types in their fixed order, with INTEGER for either kind of number. */
  private static List<JsonType> kinds(Set<JsonType> types) {
    Set<JsonType> kinds = EnumSet.noneOf(JsonType.class);
    types.forEach(type -> kinds.add(type == JsonType.FRACTION ? JsonType.INTEGER : type));
    return List.copyOf(kinds);
  }

  private static boolean fitsEnum(List<JsonValue> values) {
    boolean strings =
        values.stream()
            .allMatch(
                v ->
                    v instanceof JsonValue.JsonString text
                        && text.value().length() <= EnumShape.LONGEST_CONSTANT);
    boolean integers = values.size() > 1 && values.stream().allMatch(ShapeChooser::isInt);
    return (strings || integers) && values.size() <= EnumShape.MAX_CONSTANTS;
  }

  private static boolean isInt(JsonValue value) {
    return value instanceof JsonValue.JsonNumber number
        && number.isInteger()
        && ScalarShapes.holds(Shape.Numeric.Kind.INT, number.value());
  }

  private static List<Constraint> sizes(List<Constraint> constraints) {
    return constraints.stream()
        .filter(c -> c instanceof Constraint.Size size && (size.upper() || size.limit() > 0))
        .toList();
  }

  private static List<Constraint> allButSizes(List<Constraint> constraints) {
    return constraints.stream().filter(c -> !(c instanceof Constraint.Size)).toList();
  }
}
