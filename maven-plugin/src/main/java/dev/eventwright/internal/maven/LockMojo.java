package dev.eventwright.internal.maven;

import dev.eventwright.internal.compiler.BaselineSource;
import dev.eventwright.internal.compiler.CompilerRun;
import dev.eventwright.internal.compiler.RunResult;
import org.apache.maven.plugins.annotations.Mojo;

/** Records the current versions in events.lock, unless one of them is a breaking change. */
@Mojo(name = "lock", threadSafe = true)
public final class LockMojo extends ContractsMojo {
  /** Creates the goal. Maven calls this. */
  public LockMojo() {}

  @Override
  RunResult run() {
    return new CompilerRun(contracts.toPath(), BaselineSource.LOCK, false).lock();
  }
}
