package dev.eventwright.internal.consume;

import dev.eventwright.ConsumerPipeline;
import dev.eventwright.Correlation;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Lets the runtime's other packages reach what its public classes keep out of their API. {@link
 * ConsumerPipeline} registers the one implementation as it is loaded, before any pipeline exists.
 */
public abstract class PipelineAccess {
  private static volatile @Nullable PipelineAccess instance;

  protected PipelineAccess() {}

  public static void register(PipelineAccess access) {
    instance = access;
  }

  static PipelineAccess get() {
    return Objects.requireNonNull(instance);
  }

  protected abstract BatchRunner runnerOf(ConsumerPipeline pipeline);

  protected abstract void attach(HandledEvent event, Correlation correlation);
}
