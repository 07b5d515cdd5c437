package dev.eventwright.internal.consume;

/** Lets our own transports reach a pipeline's {@link BatchRunner} without making it public API. */
public abstract class PipelineBase {
  final BatchRunner batches;

  protected PipelineBase(BatchRunner batches) {
    this.batches = batches;
  }
}
