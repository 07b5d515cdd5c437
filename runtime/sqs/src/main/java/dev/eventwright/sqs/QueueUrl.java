package dev.eventwright.sqs;

import dev.eventwright.internal.LogText;
import dev.eventwright.internal.aws.AwsSetup;
import dev.eventwright.internal.aws.QueueHost;
import org.jspecify.annotations.Nullable;

/** A queue's URL, checked when a service starts rather than when it first has to send. */
record QueueUrl(String text) {
  QueueUrl {
    if (!isUrl(text)) {
      throw new IllegalArgumentException(
          "\""
              + LogText.id(text)
              + "\" is not a queue's URL. Give the URL, not the name or the ARN:"
              + " https://sqs.REGION.amazonaws.com/ACCOUNT/NAME.");
    }
  }

  /**
   * Returns the queue that a URL or an SQS ARN names, or null for any other text. Only the region
   * of the URL's host counts, so no call to GetQueueUrl is needed.
   */
  static @Nullable QueueUrl find(String urlOrArn) {
    if (isUrl(urlOrArn)) {
      return new QueueUrl(urlOrArn);
    }
    String[] arn = urlOrArn.split(":", -1);
    if (arn.length != 6 || !urlOrArn.startsWith("arn:aws") || !arn[2].equals("sqs")) {
      return null;
    }
    String domain = arn[1].equals("aws-cn") ? ".amazonaws.com.cn/" : ".amazonaws.com/";
    return new QueueUrl("https://sqs." + arn[3] + domain + arn[4] + "/" + arn[5]);
  }

  private static boolean isUrl(String text) {
    return text.startsWith("https://") || text.startsWith("http://");
  }

  /** Returns whether a default client may refuse this host. The usual answers load no class. */
  boolean mayLackEndpoint() {
    if (text.contains(".amazonaws.com/")
        || AwsSetup.setting("aws.endpointUrl", "AWS_ENDPOINT_URL") != null) {
      return false;
    }
    QueueHost host = QueueHost.unlessAws(text);
    return host != null && !host.isLoopback();
  }

  /** Returns whether a URL or an ARN names this queue, whichever host each is reached by. */
  boolean isNamedBy(String urlOrArn) {
    QueueUrl other = find(urlOrArn);
    return other != null && other.accountAndName().equals(accountAndName());
  }

  private String accountAndName() {
    return text.substring(text.lastIndexOf('/', text.lastIndexOf('/') - 1) + 1);
  }

  boolean isFifo() {
    return text.endsWith(".fifo");
  }
}
