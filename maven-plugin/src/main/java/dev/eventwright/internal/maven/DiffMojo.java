package dev.eventwright.internal.maven;

import dev.eventwright.internal.compiler.RunResult;
import dev.eventwright.internal.model.diagnostic.UsageException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Prints what changed since the baseline, as Markdown for a pull request. */
@Mojo(name = "diff", threadSafe = true)
public final class DiffMojo extends ComparingMojo {
  /** A file to write the Markdown to, in place of standard output. */
  @Parameter(property = "eventwright.outputFile")
  @Nullable File outputFile;

  /** Creates the goal. Maven calls this. */
  public DiffMojo() {}

  @Override
  RunResult run() {
    RunResult result = consumerReview().addToDiff(newRun(false).diff());
    if (outputFile == null) {
      System.out.print(result.markdown());
    } else if (!result.failed()) {
      try {
        Files.createDirectories(outputFile.getAbsoluteFile().toPath().getParent());
        Files.writeString(outputFile.toPath(), result.markdown());
      } catch (IOException failure) {
        throw UsageException.of(failure);
      }
    }
    return result;
  }
}
