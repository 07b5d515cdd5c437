package dev.eventwright.eventbridge;

import dev.eventwright.Timing;
import dev.eventwright.eventbridge.PutEventsCbor.Answer;
import dev.eventwright.internal.Backoff;
import dev.eventwright.internal.TimeLimit;
import dev.eventwright.internal.TraceHeaders;
import dev.eventwright.internal.aws.AwsCalls;
import dev.eventwright.internal.aws.AwsSetup;
import dev.eventwright.internal.aws.Priming;
import dev.eventwright.internal.aws.SnapStart;
import dev.eventwright.internal.aws.TimedHttpClient;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.http.auth.spi.signer.SignRequest;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/**
 * Calls an enhanced bus with the AWS SDK's signer, credentials and HTTP client. The region and the
 * host come from the bus's ARN. It is thread-safe, and closes nothing.
 *
 * <p>A call gets three tries within 30 seconds if it is throttled, meets a server error or loses
 * its connection. Only a deduplication id makes that safe, and the publisher gives each entry one.
 *
 * <pre>{@code
 * EnhancedBusClient client = EnhancedBusHttpClient.builder().credentialsProvider(role).build();
 * Destination bus = new EventBridgeAdapter(client).bus(busArn);
 * }</pre>
 */
public final class EnhancedBusHttpClient implements EnhancedBusClient {
  private static final String PATH = "/service/AWSEventsV2/operation/PutEvents";
  private static final String MEDIA_TYPE = "application/cbor";
  private static final int MAX_TRIES = 3;
  private static final Backoff BACKOFF = new Backoff(200, 1000);

  static {
    if (SnapStart.isOn()) {
      prime();
    }
  }

  private final AwsV4HttpSigner signer = AwsV4HttpSigner.create();
  private final AwsCredentialsProvider credentials;
  private final SdkHttpClient http;
  private final EnhancedBusEndpoint endpoint;
  private final Timing timing;

  private EnhancedBusHttpClient(Builder builder) {
    if (builder.credentials == null) {
      AwsSetup.checkDefaultCredentials();
    }
    credentials =
        builder.credentials != null
            ? builder.credentials
            : DefaultCredentialsProvider.builder().build();
    http = builder.http != null ? builder.http : AwsCalls.httpClient().build();
    endpoint =
        builder.endpoint != null
            ? new EnhancedBusEndpoint(builder.endpoint, false, false)
            : EnhancedBusEndpoint.fromSettings();
    timing = builder.timing;
  }

  /** Returns a builder with the SDK's default credentials and endpoint settings. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * {@inheritDoc}
   *
   * @throws IllegalArgumentException if {@code busArn} is not the ARN of an enhanced bus
   * @throws SdkException if the bus refused the call or could not be reached
   */
  @Override
  public List<Result> putEvents(String busArn, List<Entry> entries) {
    EnhancedBusArn bus = EnhancedBusArn.parse(busArn);
    byte[] body = PutEventsCbor.request(busArn, entries);
    Instant end =
        timing.now().plusMillis(Math.min(AwsCalls.LONGEST_CALL.toMillis(), TimeLimit.millisLeft()));
    for (int tries = 1; ; tries++) {
      SdkException failure;
      try {
        return call(signed(bus, body), end);
      } catch (IOException | UncheckedIOException e) {
        failure = SdkClientException.create("Unable to execute HTTP request: " + e.getMessage(), e);
      } catch (AwsServiceException e) {
        if (!AwsCalls.isTransient(e)) {
          throw e;
        }
        failure = e;
      }
      if (tries == MAX_TRIES || !waitedAfter(tries, end)) {
        throw failure;
      }
    }
  }

  private boolean waitedAfter(int tries, Instant end) {
    Duration wait = BACKOFF.after(tries, timing.jitter());
    if (!timing.now().plus(wait).isBefore(end)) {
      return false;
    }
    try {
      timing.sleep(wait);
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private HttpExecuteRequest signed(EnhancedBusArn bus, byte[] body) {
    URI base = endpoint.of(bus);
    SdkHttpRequest.Builder request =
        SdkHttpRequest.builder()
            .method(SdkHttpMethod.POST)
            .uri(base)
            .encodedPath(SdkHttpUtils.appendUri(base.getRawPath(), PATH))
            .putHeader("smithy-protocol", "rpc-v2-cbor")
            .putHeader("Content-Type", MEDIA_TYPE)
            .putHeader("Accept", MEDIA_TYPE)
            .putHeader("Content-Length", Integer.toString(body.length));
    // As the SDK's clients do. Lambda counts the rounds of a recursive loop in this header.
    String invocation = TraceHeaders.ofInvocation();
    if (invocation != null) {
      request.putHeader(TraceHeaders.XRAY, invocation);
    }
    ContentStreamProvider payload = ContentStreamProvider.fromByteArrayUnsafe(body);
    SdkHttpRequest signed =
        signer
            .sign(
                SignRequest.builder(credentials.resolveCredentials())
                    .request(request.build())
                    .payload(payload)
                    .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, "events")
                    .putProperty(AwsV4HttpSigner.REGION_NAME, bus.region())
                    .build())
            .request();
    return HttpExecuteRequest.builder().request(signed).contentStreamProvider(payload).build();
  }

  private List<Result> call(HttpExecuteRequest request, Instant end) throws IOException {
    long millisLeft = Duration.between(timing.now(), end).toMillis();
    HttpExecuteResponse response =
        TimedHttpClient.exchange(http.prepareRequest(request), millisLeft);
    byte[] bytes;
    try (InputStream body = response.responseBody().orElse(null)) {
      bytes = body == null ? new byte[0] : body.readAllBytes();
    }
    Answer answer = bytes.length == 0 ? Answer.EMPTY : PutEventsCbor.answer(bytes);
    SdkHttpResponse head = response.httpResponse();
    if (head.isSuccessful()) {
      return answer.results();
    }
    throw AwsServiceException.builder()
        .statusCode(head.statusCode())
        .requestId(head.firstMatchingHeader("x-amzn-RequestId").orElse(null))
        .awsErrorDetails(
            AwsErrorDetails.builder()
                .serviceName("EventBridgeV2")
                .errorCode(answer.errorCode())
                .errorMessage(answer.errorMessage())
                .rawResponse(SdkBytes.fromByteArray(bytes))
                .sdkHttpResponse(head)
                .build())
        .build();
  }

  private static void prime() {
    String arn = "arn:aws:events:us-east-1:000000000000:event-busv2/none/" + "0".repeat(25);
    List<Entry> entries = List.of(new Entry("a", "a", "{}", Instant.EPOCH, "a", "a"));
    // The request has a list of Entries too, so it can stand in for the answer.
    Priming.run(
        PutEventsCbor.request(arn, entries),
        (http, credentials) ->
            builder()
                .httpClient(http)
                .credentialsProvider(credentials)
                .build()
                .putEvents(arn, entries));
  }

  /** Replaces the client's defaults. Not thread-safe. */
  public static final class Builder {
    private @Nullable AwsCredentialsProvider credentials;
    private @Nullable SdkHttpClient http;
    private @Nullable URI endpoint;
    private Timing timing = Timing.system();

    private Builder() {}

    /** Signs with these credentials. */
    public Builder credentialsProvider(AwsCredentialsProvider credentials) {
      this.credentials = Objects.requireNonNull(credentials);
      return this;
    }

    /** Sends through this client, in place of a URL-connection one. */
    public Builder httpClient(SdkHttpClient http) {
      this.http = Objects.requireNonNull(http);
      return this;
    }

    /**
     * Sends to this address, whatever the bus.
     *
     * @throws IllegalArgumentException if it has no scheme or no host
     */
    public Builder endpointOverride(URI endpoint) {
      if (endpoint.getScheme() == null || endpoint.getHost() == null) {
        throw new IllegalArgumentException("An endpoint has the form https://HOST[:PORT].");
      }
      this.endpoint = endpoint;
      return this;
    }

    /** Replaces the sleep and the randomness between tries. */
    Builder timing(Timing timing) {
      this.timing = Objects.requireNonNull(timing);
      return this;
    }

    /** Returns the client. It opens no connection until its first call. */
    public EnhancedBusHttpClient build() {
      AwsSetup.checkVersions("http-auth-aws");
      return new EnhancedBusHttpClient(this);
    }
  }
}
