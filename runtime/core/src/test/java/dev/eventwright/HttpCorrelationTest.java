package dev.eventwright;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpCorrelationTest {
  @Test
  void takesTheHeadersThenTheFallbacksThenANewId() {
    assertThat(id(Map.of("X-Correlation-ID", " x ", "correlation-id", "c"), "gateway"))
        .isEqualTo("x");
    assertThat(id(Map.of("Correlation-Id", "c"), "gateway")).isEqualTo("c");
    assertThat(id(Map.of(), "gateway", "lambda")).isEqualTo("gateway");
    assertThat(id(null, null, "lambda")).isEqualTo("lambda");
    assertThat(UUID.fromString(id(Map.of())).version()).isEqualTo(4);
  }

  @Test
  void passesOverAnIdThatCannotGoInALogLine() {
    for (String unusable : new String[] {"", "  ", "a\r\nb", "x".repeat(257)}) {
      assertThat(id(Map.of("x-correlation-id", unusable), "gateway")).isEqualTo("gateway");
    }
    assertThat(id(Map.of("x-correlation-id", "x".repeat(256)))).hasSize(256);
  }

  @ParameterizedTest
  @CsvSource({
    "TraceParent, 00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01, 0af7651916cd43dd8448eb211c80319c",
    "traceparent, 01-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01-z, 0af7651916cd43dd8448eb211c80319c",
    "traceparent, 00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01-z,",
    "traceparent, ff-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01,",
    "traceparent, 00-00000000000000000000000000000000-b7ad6b7169203331-01,",
    "traceparent, 00-0af7651916cd43dd8448eb211c80319c-0000000000000000-01,",
    "traceparent, 00-0AF7651916CD43DD8448EB211C80319C-b7ad6b7169203331-01,",
    "traceparent, 00-0af76519,",
    "tracestate, a=1,",
    "x-amzn-trace-id, Root=1-67891233-abcdef012345678912345678, 1-67891233-abcdef012345678912345678",
    "x-amzn-trace-id, Self=1-1;Root=1-67891233-abcdef012345678912345678;Sampled=1, 1-67891233-abcdef012345678912345678",
    "x-amzn-trace-id, Root=1-67891233-abcdef0123456789123456789,",
    "x-amzn-trace-id, Root=1-67891233-abcdef012345678912345678;Name=é,",
    "x-amzn-trace-id, Sampled=1,"
  })
  void keepsOnlyAWellFormedTraceHeader(String name, String value, String traceId) {
    Correlation correlation = Correlation.ofHttpRequest(Map.of(name, value));

    assertThat(correlation.traceId()).isEqualTo(traceId);
    assertThat(correlation.traceHeaders()).hasSize(traceId == null ? 0 : 1);
  }

  private static String id(Map<String, String> headers, String... fallbacks) {
    return Correlation.ofHttpRequest(headers, fallbacks).correlationId();
  }

  @Test
  void callReturnsOrThrowsWhatItsWorkDoesAndEndsTheScope() {
    Correlation flow = Correlation.of("c-1");
    IOException failure = new IOException();

    assertThat(flow.call(() -> Correlation.current().orElseThrow().correlationId()))
        .isEqualTo("c-1");
    assertThatThrownBy(
            () ->
                flow.call(
                    () -> {
                      throw failure;
                    }))
        .isSameAs(failure);
    assertThat(Correlation.current()).isEmpty();
  }
}
