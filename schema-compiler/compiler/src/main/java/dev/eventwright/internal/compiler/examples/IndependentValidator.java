package dev.eventwright.internal.compiler.examples;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonBoolean;
import dev.eventwright.JsonValue.JsonNumber;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.contract.Regex;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.StringFormat;
import dev.eventwright.internal.model.write.SchemaWriter;
import java.math.BigInteger;
import java.util.Optional;
import org.everit.json.schema.FormatValidator;
import org.everit.json.schema.ValidationException;
import org.everit.json.schema.Validator;
import org.everit.json.schema.event.ConditionalSchemaMatchEvent;
import org.everit.json.schema.event.SchemaReferencedEvent;
import org.everit.json.schema.event.ValidationListener;
import org.everit.json.schema.loader.SchemaLoader;
import org.everit.json.schema.regexp.JavaUtilRegexpFactory;
import org.everit.json.schema.regexp.Regexp;
import org.everit.json.schema.regexp.RegexpMatchingFailure;
import org.json.JSONArray;
import org.json.JSONObject;
import org.jspecify.annotations.Nullable;

/**
 * Validates a value with everit-json-schema, as a check that shares no logic with our own
 * validators. The library gets the schema as draft-07, with Eventwright's formats and patterns, and
 * downloads nothing.
 */
public final class IndependentValidator {
  /** everit remembers no verdict, so shared references can cost it exponential time. */
  private static final int MAX_REFERENCES_FOLLOWED = 100_000;

  /** Null when the schema is beyond the library. */
  private final org.everit.json.schema.@Nullable Schema loaded;

  private IndependentValidator(org.everit.json.schema.@Nullable Schema loaded) {
    this.loaded = loaded;
  }

  /**
   * Prepares a validator for a schema. That costs far more than a verdict, so keep it for the next
   * value.
   */
  public static IndependentValidator of(Schema schema) {
    SchemaLoader.SchemaLoaderBuilder loader =
        SchemaLoader.builder()
            .draftV7Support()
            .schemaJson(toOrgJson(SchemaWriter.writeDraft7(schema)))
            .regexpFactory(source -> new EcmaRegexp(new Regex(source)))
            .enableOverrideOfBuiltInFormatValidators()
            .schemaClient(
                url -> {
                  throw new IllegalStateException("A written schema refers only to itself: " + url);
                });
    for (StringFormat format : StringFormat.values()) {
      loader.addFormatValidator(new OwnFormat(format));
    }
    try {
      return new IndependentValidator(loader.build().load().build());
    } catch (StackOverflowError tooLong) {
      // everit recurses along every chain of references, and ours may be of any length.
      return new IndependentValidator(null);
    }
  }

  /** Returns the verdict on a value. */
  public Verdict verdict(JsonValue value) {
    if (loaded == null) {
      return Verdict.UNKNOWN;
    }
    try {
      Validator.builder()
          .withListener(new Watch())
          .build()
          .performValidation(loaded, toOrgJson(value));
      return Verdict.ACCEPTED;
    } catch (ValidationException rejection) {
      return new Verdict(Verdict.Outcome.REJECTED, EveritMessages.of(rejection));
    } catch (Undecided | StackOverflowError undecided) {
      return Verdict.UNKNOWN;
    }
  }

  private static Object toOrgJson(JsonValue value) {
    if (value instanceof JsonObject object) {
      JSONObject members = new JSONObject();
      object.members().forEach((name, member) -> members.put(name, toOrgJson(member)));
      return members;
    }
    if (value instanceof JsonArray array) {
      JSONArray items = new JSONArray();
      array.items().forEach(item -> items.put(toOrgJson(item)));
      return items;
    }
    if (value instanceof JsonNumber number) {
      // everit tells an integer by its Java class, and wants an Integer for a size.
      if (!number.isInteger()) {
        return number.value().stripTrailingZeros();
      }
      BigInteger integer = number.value().toBigIntegerExact();
      return integer.bitLength() < Integer.SIZE ? (Object) integer.intValueExact() : integer;
    }
    if (value instanceof JsonString string) {
      return string.value();
    }
    return value instanceof JsonBoolean flag ? (Object) flag.value() : JSONObject.NULL;
  }

  /** Ends a validation whose verdict could not be trusted, or would never come. */
  private static final class Undecided extends RuntimeException {
    private static final long serialVersionUID = 1;

    Undecided() {
      super(null, null, false, false);
    }
  }

  private static final class Watch implements ValidationListener {
    private int referencesFollowed;

    @Override
    public void schemaReferenced(SchemaReferencedEvent event) {
      if (++referencesFollowed > MAX_REFERENCES_FOLLOWED) {
        throw new Undecided();
      }
    }

    @Override
    public void thenSchemaMatch(ConditionalSchemaMatchEvent event) {
      if (SchemaWriter.NOT_IN_DRAFT_7.equals(
          event.getSchema().getThenSchema().orElseThrow().getTitle())) {
        throw new Undecided();
      }
    }
  }

  private record OwnFormat(StringFormat format) implements FormatValidator {
    @Override
    public Optional<String> validate(String text) {
      return format.accepts(text)
          ? Optional.empty()
          : Optional.of("[" + text + "] is not a valid " + format.keyword());
    }

    @Override
    public String formatName() {
      return format.keyword();
    }
  }

  private record EcmaRegexp(Regex regex) implements Regexp {
    /** Only everit's own patterns can make the object that stands for a failure. */
    private static final Regexp NEVER = new JavaUtilRegexpFactory().createHandler("(?!)");

    @Override
    public Optional<RegexpMatchingFailure> patternMatchingFailure(String text) {
      return regex.matches(text) ? Optional.empty() : NEVER.patternMatchingFailure("");
    }

    @Override
    public String toString() {
      return regex.source();
    }
  }
}
