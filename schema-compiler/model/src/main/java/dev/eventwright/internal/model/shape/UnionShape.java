package dev.eventwright.internal.model.shape;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.shape.NamedShape.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The shape of a generated sealed interface. A reader tells its variants apart by JSON type, and
 * objects by a tag property, or else by the branch that they match.
 */
public final class UnionShape extends NamedShape {
  /**
   * One alternative.
   *
   * @param key what stands for it in every version: its first tag, the properties that only it
   *     requires, or its JSON type
   * @param type its JSON type. INTEGER stands for any number, and null for every type that no other
   *     variant has
   * @param tags the values of the tag that choose it
   * @param tests the branches that an object must match to be this variant, when no tag chooses
   *     one. The first variant that matches is read
   * @param name the words that it is named after, or null to name it after its JSON type
   * @param slot its value, which is never null
   */
  public record Variant(
      String key,
      @Nullable JsonType type,
      List<String> tags,
      List<Schema> tests,
      @Nullable String name,
      Slot slot) {
    static Variant ofType(@Nullable JsonType type, Slot slot) {
      return new Variant(
          type == null ? "OTHER" : type.name(), type, List.of(), List.of(), null, slot);
    }

    /** Returns whether its JSON type alone chooses it. */
    public boolean isChosenByType() {
      return tags.isEmpty() && tests.isEmpty();
    }
  }

  private List<Variant> variants = List.of();
  private @Nullable String tag;
  private List<Constraint> objectRules = List.of();

  UnionShape(Source source) {
    super(source, List.of());
  }

  void define(List<Variant> variants, @Nullable String tag, List<Constraint> objectRules) {
    this.variants = List.copyOf(variants);
    this.tag = tag;
    this.objectRules = List.copyOf(objectRules);
  }

  /** Returns two or more alternatives. */
  public List<Variant> variants() {
    return variants;
  }

  /** Returns the property that tells object variants apart, or null when none does. */
  public @Nullable String tag() {
    return tag;
  }

  /** Returns the choice that an object must meet as a whole, unless every object has a tag. */
  public List<Constraint> objectRules() {
    return objectRules;
  }

  @Override
  public List<Slot> slots() {
    return variants.stream().map(Variant::slot).toList();
  }
}
