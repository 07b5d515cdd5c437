package dev.eventwright.testkit;

import com.fasterxml.jackson.core.JsonParser;
import dev.eventwright.eventbridge.EnhancedBusClient.Entry;
import dev.eventwright.internal.json.Json;
import dev.eventwright.internal.text.Utf8;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;

/**
 * Refuses the calls that AWS would. It repeats AWS's figures, so that it can judge the publisher's.
 */
final class EnhancedBusLimits {
  private EnhancedBusLimits() {}

  static void checkCall(String busArn, List<Entry> entries) {
    if (!busArn.equals(LocalArns.BUS)) {
      throw error(404, "ResourceNotFoundException", "This bus is " + LocalArns.BUS + ".");
    }
    require(!entries.isEmpty() && entries.size() <= 100, "A call holds 1 to 100 entries.");
    long bytes = 0;
    for (Entry entry : entries) {
      requireLength("Source", entry.source(), 256);
      require(!entry.source().startsWith("aws."), "Source must not start with \"aws.\".");
      requireLength("DetailType", entry.detailType(), 128);
      requireLength("EventGroupId", entry.eventGroupId(), 128);
      String id = entry.deduplicationId();
      requireLength("DeduplicationId", id, 128);
      require(id == null || !id.isBlank(), "DeduplicationId must not be blank.");
      bytes += Utf8.length(entry.source() + entry.detailType() + entry.detail());
      bytes += Utf8.length(String.join("", entry.resources()));
    }
    require(bytes <= 1_048_576, "A call holds at most 1,048,576 bytes.");
  }

  static boolean isJson(String text) {
    try (JsonParser parser = Json.FACTORY.createParser(text)) {
      return parser.nextToken() != null && parser.skipChildren().nextToken() == null;
    } catch (IOException malformed) {
      return false;
    }
  }

  private static void requireLength(String field, @Nullable String text, int most) {
    require(
        text == null || (!text.isEmpty() && text.codePointCount(0, text.length()) <= most),
        field + " must have 1 to " + most + " characters.");
  }

  private static void require(boolean holds, String rule) {
    if (!holds) {
      throw error(400, "InvalidInputException", rule);
    }
  }

  private static AwsServiceException error(int status, String code, String message) {
    return AwsServiceException.builder()
        .statusCode(status)
        .awsErrorDetails(AwsErrorDetails.builder().errorCode(code).errorMessage(message).build())
        .build();
  }
}
