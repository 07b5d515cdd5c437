package dev.eventwright.internal.compiler;

import dev.eventwright.internal.compiler.output.OutputFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Generated Java files that are still in memory, with the result of the run that made them.
 *
 * @param files each file's text, by its path below the source root
 * @param contracts how many contracts they come from
 * @param checked what the run found
 */
public record GeneratedSources(Map<String, String> files, int contracts, RunResult checked) {
  /** Writes the files, unless a finding is an error. */
  RunResult writeTo(OutputFolder output) throws IOException {
    if (checked.failed()) {
      return checked;
    }
    OutputFolder.Changes changes = output.write(files, checked.findings());
    String summary =
        "Generated %s from %s: %s written, %s removed."
            .formatted(
                RunResult.count(files.size(), "source"),
                RunResult.count(contracts, "contract"),
                changes.written().size(),
                changes.removed().size());
    List<Path> changed =
        Stream.concat(changes.written().stream(), changes.removed().stream()).toList();
    return new RunResult(checked.findings(), summary, changed, "");
  }
}
