package dev.eventwright.jackson2;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.type.WritableTypeId;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.ser.ContextualSerializer;
import com.fasterxml.jackson.databind.ser.Serializers;
import dev.eventwright.InvalidEventException;
import dev.eventwright.Patch;
import dev.eventwright.internal.jackson.ContractType;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Gives a mapper the serializers of our types, as values or as the keys of maps. */
final class ContractSerializers extends Serializers.Base {
  private final boolean forKeys;

  ContractSerializers(boolean forKeys) {
    this.forKeys = forKeys;
  }

  @Override
  public @Nullable JsonSerializer<?> findSerializer(
      SerializationConfig config, JavaType type, BeanDescription bean) {
    if (type.hasRawClass(Patch.class) && !forKeys) {
      return new OfPatch();
    }
    ContractType contract = ContractType.of(type.getRawClass());
    if (contract == null) {
      return null;
    }
    return forKeys ? new OfKey(contract) : new OfValue(contract);
  }

  private static final class OfValue extends JsonSerializer<Object>
      implements ContextualSerializer {
    private final ContractType type;

    OfValue(ContractType type) {
      this.type = type;
    }

    @Override
    public JsonSerializer<?> createContextual(
        SerializerProvider context, @Nullable BeanProperty property) {
      if (property == null) {
        return this;
      }
      JavaType declared = property.getType();
      while (declared.getContentType() != null) {
        declared = declared.getContentType();
      }
      return new OfValue(type.declaredAs(declared.getRawClass()));
    }

    @Override
    public void serialize(Object value, JsonGenerator generator, SerializerProvider context)
        throws IOException {
      new GeneratorWriter(generator).write(json(value, generator), false);
    }

    @Override
    public void serializeWithType(
        Object value, JsonGenerator generator, SerializerProvider context, TypeSerializer typed)
        throws IOException {
      String json = json(value, generator);
      boolean isObject = json.startsWith("{");
      WritableTypeId id =
          typed.typeId(value, isObject ? JsonToken.START_OBJECT : JsonToken.VALUE_STRING);
      typed.writeTypePrefix(generator, id);
      new GeneratorWriter(generator).write(json, isObject);
      typed.writeTypeSuffix(generator, id);
    }

    private String json(Object value, JsonGenerator generator) throws IOException {
      try {
        return type.write(value);
      } catch (InvalidEventException invalid) {
        throw JsonMappingException.from(generator, invalid.getMessage(), invalid);
      }
    }
  }

  private static final class OfKey extends JsonSerializer<Object> {
    private final ContractType type;

    OfKey(ContractType type) {
      this.type = type;
    }

    @Override
    public void serialize(Object value, JsonGenerator generator, SerializerProvider context)
        throws IOException {
      try {
        generator.writeFieldName(type.writeKey(value));
      } catch (InvalidEventException invalid) {
        throw JsonMappingException.from(generator, invalid.getMessage(), invalid);
      }
    }
  }

  private static final class OfPatch extends JsonSerializer<Patch<?>> {
    @Override
    public boolean isEmpty(SerializerProvider context, Patch<?> patch) {
      return !patch.isPresent();
    }

    @Override
    public void serialize(Patch<?> patch, JsonGenerator generator, SerializerProvider context)
        throws IOException {
      if (!patch.isPresent()) {
        throw JsonMappingException.from(generator, ContractType.ABSENT_PATCH);
      }
      context.defaultSerializeValue(patch.value(), generator);
    }
  }
}
