package dev.eventwright.spring;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscription;
import reactor.core.CoreSubscriber;
import reactor.core.Fuseable;
import reactor.util.context.Context;

/**
 * Passes each signal between two operators with the thread marked. It declines fusion, by which an
 * operator would run its neighbour's code outside any signal.
 */
final class MarkingSubscriber
    implements CoreSubscriber<Object>, Fuseable.QueueSubscription<Object> {
  private final CoreSubscriber<? super Object> downstream;
  private final WatchedTransaction mark;
  private @Nullable Subscription upstream;

  MarkingSubscriber(CoreSubscriber<? super Object> downstream, WatchedTransaction mark) {
    this.downstream = downstream;
    this.mark = mark;
  }

  @Override
  public Context currentContext() {
    return downstream.currentContext();
  }

  @Override
  public void onSubscribe(Subscription subscription) {
    upstream = subscription;
    mark.during(() -> downstream.onSubscribe(this));
  }

  @Override
  public void onNext(Object value) {
    mark.during(() -> downstream.onNext(value));
  }

  @Override
  public void onError(Throwable failure) {
    mark.during(() -> downstream.onError(failure));
  }

  @Override
  public void onComplete() {
    mark.during(downstream::onComplete);
  }

  @Override
  public void request(long count) {
    mark.during(() -> Objects.requireNonNull(upstream).request(count));
  }

  @Override
  public void cancel() {
    mark.cancelled();
    mark.during(Objects.requireNonNull(upstream)::cancel);
  }

  @Override
  public int requestFusion(int mode) {
    return Fuseable.NONE;
  }

  @Override
  public @Nullable Object poll() {
    return null;
  }

  @Override
  public int size() {
    return 0;
  }

  @Override
  public boolean isEmpty() {
    return true;
  }

  @Override
  public void clear() {}
}
