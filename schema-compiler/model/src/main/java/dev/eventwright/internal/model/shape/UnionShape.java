package dev.eventwright.internal.model.shape;

import dev.eventwright.internal.model.contract.JsonType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The shape of a generated sealed interface. A reader tells its variants apart by JSON type, and
 * objects by a tag property.
 */
public final class UnionShape extends NamedShape {
  /**
   * One alternative.
   *
   * @param type its JSON type; INTEGER stands for any number
   * @param tags the values of the tag that choose it; empty when its type alone does
   * @param slot its value, which is never null
   */
  public record Variant(JsonType type, List<String> tags, Slot slot) {}

  private List<Variant> variants = List.of();
  private @Nullable String tag;

  UnionShape(Source source) {
    super(source, List.of());
  }

  void define(List<Variant> variants, @Nullable String tag) {
    this.variants = List.copyOf(variants);
    this.tag = tag;
  }

  /** Returns two or more alternatives. */
  public List<Variant> variants() {
    return variants;
  }

  /** Returns the property that tells object variants apart, or null when there is at most one. */
  public @Nullable String tag() {
    return tag;
  }

  @Override
  public List<Slot> slots() {
    return variants.stream().map(Variant::slot).toList();
  }
}
