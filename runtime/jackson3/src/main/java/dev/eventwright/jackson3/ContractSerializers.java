package dev.eventwright.jackson3;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.eventwright.InvalidEventException;
import dev.eventwright.Patch;
import dev.eventwright.internal.jackson.ContractType;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonToken;
import tools.jackson.core.type.WritableTypeId;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.jsontype.TypeSerializer;
import tools.jackson.databind.ser.Serializers;

/** Gives a mapper the serializers of our types, as values or as the keys of maps. */
final class ContractSerializers extends Serializers.Base {
  private final boolean forKeys;

  ContractSerializers(boolean forKeys) {
    this.forKeys = forKeys;
  }

  @Override
  public @Nullable ValueSerializer<?> findSerializer(
      SerializationConfig config,
      JavaType type,
      BeanDescription.Supplier bean,
      JsonFormat.Value format) {
    if (type.hasRawClass(Patch.class) && !forKeys) {
      return new OfPatch();
    }
    ContractType contract = ContractType.of(type.getRawClass());
    if (contract == null) {
      return null;
    }
    return forKeys ? new OfKey(contract) : new OfValue(contract);
  }

  @Override
  public @Nullable ValueSerializer<?> findEnumSerializer(
      SerializationConfig config,
      JavaType type,
      BeanDescription.Supplier bean,
      JsonFormat.Value format) {
    return findSerializer(config, type, bean, format);
  }

  private static final class OfValue extends ValueSerializer<Object> {
    private final ContractType type;

    OfValue(ContractType type) {
      this.type = type;
    }

    @Override
    public ValueSerializer<?> createContextual(
        SerializationContext context, @Nullable BeanProperty property) {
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
    public void serialize(Object value, JsonGenerator generator, SerializationContext context) {
      write(json(value, generator), false, generator);
    }

    @Override
    public void serializeWithType(
        Object value, JsonGenerator generator, SerializationContext context, TypeSerializer typed) {
      String json = json(value, generator);
      boolean isObject = json.startsWith("{");
      WritableTypeId id =
          typed.typeId(value, isObject ? JsonToken.START_OBJECT : JsonToken.VALUE_STRING);
      typed.writeTypePrefix(generator, context, id);
      write(json, isObject, generator);
      typed.writeTypeSuffix(generator, context, id);
    }

    private String json(Object value, JsonGenerator generator) {
      try {
        return type.write(value);
      } catch (InvalidEventException invalid) {
        throw DatabindException.from(generator, invalid.getMessage(), invalid);
      }
    }

    private static void write(String json, boolean entered, JsonGenerator generator) {
      try {
        new GeneratorWriter(generator).write(json, entered);
      } catch (IOException pastALimit) {
        throw DatabindException.from(generator, pastALimit.getMessage(), pastALimit);
      }
    }
  }

  private static final class OfKey extends ValueSerializer<Object> {
    private final ContractType type;

    OfKey(ContractType type) {
      this.type = type;
    }

    @Override
    public void serialize(Object value, JsonGenerator generator, SerializationContext context) {
      try {
        generator.writeName(type.writeKey(value));
      } catch (InvalidEventException invalid) {
        throw DatabindException.from(generator, invalid.getMessage(), invalid);
      }
    }
  }

  private static final class OfPatch extends ValueSerializer<Patch<?>> {
    @Override
    public boolean isEmpty(SerializationContext context, Patch<?> patch) {
      return !patch.isPresent();
    }

    @Override
    public void serialize(Patch<?> patch, JsonGenerator generator, SerializationContext context) {
      if (!patch.isPresent()) {
        throw DatabindException.from(generator, ContractType.ABSENT_PATCH);
      }
      context.writeValue(generator, patch.value());
    }
  }
}
