package dev.eventwright.internal.model.shape;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.SchemaAnnotations;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import dev.eventwright.internal.model.sensitive.PayloadPosition;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Works out a record's properties, and whether it keeps, skips or rejects other members. */
final class RecordShapeBuilder {
  /** The reader of a wider object could pass the JVM's limit on the size of a method. */
  private static final int MAX_PROPERTIES = 500;

  private final Shapes shapes;
  private final ShapeChooser scope;
  private final ObjectMembers members;
  private final MentionedMembers mentions;
  private final BranchProperties inBranches;
  private final PayloadPosition position;

  /**
   * The record's position under its residual alone. Its members' own types do not know those rules.
   */
  private final PayloadPosition underResidual;

  RecordShapeBuilder(Shapes shapes, ShapeChooser scope, ObjectMembers members) {
    this.shapes = shapes;
    this.scope = scope;
    this.members = members;
    this.mentions = new MentionedMembers(members.residual());
    this.inBranches = new BranchProperties(members.residual());
    FlatConstraints all = members.constraints();
    // A type serves every place with the same constraints, so the marks of one place do not count.
    this.position = all.positionUnder(all.about(JsonType.OBJECT));
    this.underResidual = all.positionUnder(members.unseenByTypes());
  }

  void define(RecordShape record) {
    Set<String> names = members.names();
    if (!members.isClosed()) {
      names.addAll(mentions.names());
    }
    if (names.size() > MAX_PROPERTIES) {
      shapes.diagnostics.report(
          ShapeRule.TOO_LARGE_FOR_JAVA,
          record.source().notes().location(),
          "This object has " + names.size() + " properties, and the limit is 500.",
          "Group some of them into nested objects, or use a map.");
    }
    List<Property> properties = new ArrayList<>();
    names.forEach(
        name -> properties.add(isTypedByBranch(name) ? branchProperty(name) : property(name)));
    properties.forEach(this::review);
    record.setProperties(properties);
    defineOthers(record);
  }

  private boolean isTypedByBranch(String name) {
    return !inBranches.of(name).isEmpty()
        && inBranches.canSkipOtherValues(name)
        && !mentions.needsEveryMember()
        && !members.names().contains(name)
        && members.member(name).constraints().isEmpty();
  }

  /** A default in a branch does not hold for every payload, so none is filled in. */
  private Property branchProperty(String name) {
    FlatConstraints any =
        FlatConstraints.ofAny(inBranches.of(name), members.constraints().location());
    Slot slot = masked(scope.slot(any), isSensitive(name));
    if (slot.shape() instanceof Shape.Any || slot.shape() instanceof Shape.Never) {
      return property(name);
    }
    FlatConstraints narrowed = shapes.allowedTypes.narrow(any, AllowedTypes.NOT_NULL);
    boolean keepsNull =
        slot.nullable()
            && (mentions.presenceMatters(name) || narrowed.isMarked(SchemaAnnotations::keepNull));
    return new Property(
        name, slot, false, keepsNull, null, narrowed.propertyNotes(), any.constraints());
  }

  private void review(Property property) {
    String name = property.name();
    if (property.slot().isForbidden() && members.isMeantToOccur(name)) {
      shapes.diagnostics.report(
          ShapeRule.PROPERTY_IMPOSSIBLE,
          members.declarationOf(name),
          "No payload can have "
              + Suggestions.quote(name)
              + ": another part of the schema rejects every value that it allows.",
          "Under allOf, each part with additionalProperties: false must list every property. Remove that keyword, or make the parts agree.");
    } else if (UntypedValues.isOpen(property.slot().shape())) {
      UntypedValues.declaredInBranch(shapes, name, inBranches.of(name));
    }
  }

  private Property property(String name) {
    FlatConstraints all = members.member(name);
    Slot slot = masked(scope.slot(all), isSensitive(name));
    FlatConstraints narrowed = shapes.allowedTypes.narrow(all, AllowedTypes.NOT_NULL);
    boolean required = members.required().contains(name);
    boolean presenceMatters = !required && mentions.presenceMatters(name);
    boolean keepsNull =
        !required
            && slot.nullable()
            && (presenceMatters || narrowed.isMarked(SchemaAnnotations::keepNull));
    DeclarationNotes notes = narrowed.propertyNotes();
    JsonValue defaultValue = narrowed.first(SchemaAnnotations::defaultValue);
    if (defaultValue instanceof JsonValue.JsonNull) {
      defaultValue = null;
    } else if (defaultValue != null && !shapes.allowedTypes.accepts(all, defaultValue)) {
      DefaultValueChecks.reportUnused(shapes.diagnostics, name, notes, "its own schema rejects it");
      defaultValue = null;
    } else if (defaultValue != null && (keepsNull || presenceMatters)) {
      String reason = "it matters here whether the property is absent";
      DefaultValueChecks.reportUnused(shapes.diagnostics, name, notes, reason);
      defaultValue = null;
    }
    return new Property(name, slot, required, keepsNull, defaultValue, notes, List.of());
  }

  private void defineOthers(RecordShape record) {
    if (members.isClosed()) {
      record.setOthers(null, false, true);
      return;
    }
    Slot others = scope.slot(members.others());
    boolean constrained = !(others.shape() instanceof Shape.Any any && any.residual().isEmpty());
    boolean settable =
        constrained
            || (members.isFreeForm() && inBranches.isEmpty())
            || members.hasPatterns()
            || mentions.needsEveryMember();
    if (settable || members.isFreeForm() || members.invitesOthers()) {
      boolean sensitive =
          underResidual.otherSteps().holdsSensitive()
              || position.hasSensitiveNames()
              || position.isSensitive();
      record.setOthers(masked(others, sensitive), !settable, false);
      UntypedValues.underPatterns(shapes, members, others);
    }
  }

  private boolean isSensitive(String name) {
    return position.isSensitive()
        || position.member(name).isSensitive()
        || underResidual.member(name).holdsSensitive();
  }

  private static Slot masked(Slot slot, boolean sensitive) {
    return new Slot(slot.shape(), slot.nullable(), slot.sensitive() || sensitive);
  }
}
