package dev.eventwright.internal.observe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.NonRetryableException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.sql.SQLException;
import java.time.format.DateTimeParseException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RedactedTest {
  static Stream<Throwable> failures() {
    return Stream.of(
        new NumberFormatException("hunter2"),
        new NullPointerException("hunter2"),
        new DateTimeParseException("hunter2", "hunter2", 0),
        new SQLException("hunter2", "hunter2"),
        new UncheckedIOException("hunter2", new IOException("hunter2")),
        new AssertionError("hunter2"),
        new RuntimeException("hunter2") {});
  }

  @ParameterizedTest
  @MethodSource("failures")
  void aCopyHasTheClassAndTheFramesButNoMessage(Throwable original) {
    original.addSuppressed(new IllegalArgumentException("hunter2"));

    Throwable copy = Redacted.of(new IllegalStateException("hunter2", original)).getCause();

    assertThat(copy).hasSameClassAs(original).hasMessage(null);
    assertThat(copy.getStackTrace()).isEqualTo(original.getStackTrace());
    assertThat(copy.getSuppressed()[0]).isExactlyInstanceOf(IllegalArgumentException.class);
    assertThat(traceOf(copy)).doesNotContain("hunter2");
  }

  @Test
  void aMessageThatWasWrittenToBeShownStays() {
    assertThat(Redacted.of(new NonRetryableException("No such plan.")))
        .isExactlyInstanceOf(NonRetryableException.class)
        .hasMessage("No such plan.");
  }

  @Test
  void aClassThatNeedsItsFieldsIsNamedInTheMessage() {
    Throwable original = new InvocationTargetException(new Declined("hunter2"));

    assertThat(traceOf(Redacted.of(original)))
        .startsWith("java.lang.reflect.InvocationTargetException")
        .contains("Caused by: dev.eventwright.internal.observe.RedactedTest$Declined")
        .doesNotContain("hunter2");
  }

  private static String traceOf(Throwable thrown) {
    StringWriter text = new StringWriter();
    thrown.printStackTrace(new PrintWriter(text));
    return text.toString();
  }

  private static final class Declined extends Exception {
    private static final long serialVersionUID = 1L;
    private final String card;

    Declined(String card) {
      this.card = card;
    }

    @Override
    public String getMessage() {
      return card.strip();
    }
  }
}
