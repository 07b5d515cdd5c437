package dev.eventwright.internal.tools.infra;

import dev.eventwright.internal.compiler.RunResult;
import dev.eventwright.internal.compiler.output.ProjectFiles;
import dev.eventwright.internal.compiler.rules.RuleRegistry;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.SharedTypes;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import dev.eventwright.internal.model.diagnostic.UsageException;
import dev.eventwright.internal.model.load.ContractLoader;
import dev.eventwright.internal.model.load.PackedContracts;
import dev.eventwright.internal.model.load.RuleSettings;
import dev.eventwright.internal.model.load.SettingsSection;
import dev.eventwright.internal.tools.consumers.ConsumerRecord;
import dev.eventwright.internal.tools.consumers.ConsumerRecords;
import dev.eventwright.internal.tools.infra.deployment.Deployment;
import dev.eventwright.internal.tools.infra.lock.InfrastructureLock;
import dev.eventwright.internal.tools.infra.lock.LockOptions;
import dev.eventwright.internal.tools.infra.output.ManifestWriter;
import dev.eventwright.internal.tools.infra.output.TemplateWriter;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run that writes a service's infrastructure. Nothing is written if a finding is an error.
 *
 * @param contracts the service's own contracts, which need not exist if it has libraries
 * @param libraries jars and folders of classes, which may hold more contracts
 * @param classes the compiler's output folder, which has the consumers' records
 * @param sourceRoots where the consumers' sources are, for the positions in findings
 * @param settings the file of settings, or null for the usual one if it exists
 * @param code the functions' jar, which need not exist yet
 * @param service the default for {@code SERVICE_NAME}
 */
public record InfraRun(
    Path project,
    Path contracts,
    List<Path> libraries,
    Path classes,
    List<Path> sourceRoots,
    @Nullable Path settings,
    Path code,
    @Nullable String service) {
  private static final String USUAL_SETTINGS = "src/main/infrastructure.yaml";
  private static final int CLASS_VERSION_OFFSET = 44;

  /**
   * Writes the template into a folder, and brings the lock up to date.
   *
   * @param tool {@code sam} or {@code serverless}, in any letter case
   */
  public RunResult write(String tool, Path folder, LockOptions locking, Instant now) {
    try {
      return write(toolNamed(tool), folder, locking, now);
    } catch (IOException failure) {
      throw UsageException.of(failure);
    }
  }

  private RunResult write(DeployTool tool, Path folder, LockOptions locking, Instant now)
      throws IOException {
    if (!Files.isDirectory(classes)) {
      throw new UsageException(classes + " does not exist. Compile the consumers first.");
    }
    Path file = folder.resolve(tool.fileName());
    Diagnostics diagnostics = new Diagnostics();
    // Only errors in contracts are reported here. generate and check report the warnings.
    Diagnostics loading = new Diagnostics();
    Map<String, byte[]> files =
        hasOwnContracts() ? ContractLoader.readFolder(contracts, loading) : Map.of();
    List<Contract> inFolder =
        hasOwnContracts() ? ContractLoader.load(files, contracts.toString(), loading) : List.of();
    List<Contract> loaded = withLibraries(inFolder, loading);
    RuleSettings rules = RuleSettings.read(files, contracts.toString(), RuleRegistry.ALL, loading);
    List<ConsumerRecord> consumers = ConsumerRecords.read(classes, sourceRoots, loading);
    SettingsSection own = readSettings(diagnostics);
    Path named = Objects.requireNonNullElse(settingsFile(), project.resolve(USUAL_SETTINGS));
    InfrastructureLock lock = InfrastructureLock.read(locking, named, file, diagnostics);
    loading.errors().forEach(diagnostics::add);
    Written written = new Written("", "");
    if (!diagnostics.hasErrors()) {
      DeploymentPlanner.Options options =
          new DeploymentPlanner.Options(
              ProjectFiles.relative(folder, code),
              service,
              javaRelease(consumers),
              now,
              inFolder,
              lock);
      Deployment plan = DeploymentPlanner.plan(loaded, consumers, own, options, diagnostics);
      if (!diagnostics.hasErrors()) {
        written = textsOf(plan, tool);
        lock.check(written.template());
      }
    }
    RunResult result =
        RunResult.of(
            rules.apply(diagnostics.sorted()),
            lock.summary() + "Wrote " + file + ".",
            "The service has");
    if (!result.failed()) {
      lock.save();
      Files.createDirectories(folder);
      Files.writeString(file, written.template());
      Files.writeString(folder.resolve("manifest.json"), written.manifest());
    }
    return result;
  }

  private record Written(String template, String manifest) {}

  private Written textsOf(Deployment deployment, DeployTool tool) {
    String template =
        switch (tool) {
          case SAM -> TemplateWriter.sam(deployment);
          case SERVERLESS ->
              TemplateWriter.serverless(deployment, ProjectFiles.relative(project, code));
        };
    return new Written(template, ManifestWriter.write(deployment));
  }

  /** Returns whether there are consumers or settings to write a template from. */
  public boolean hasInput() {
    return settingsFile() != null || ConsumerRecords.existIn(classes);
  }

  private boolean hasOwnContracts() {
    return Files.exists(contracts) || libraries.isEmpty();
  }

  /**
   * Of two contracts with one type, source and version, the service's own or the earlier one
   * counts.
   */
  private List<Contract> withLibraries(List<Contract> own, Diagnostics diagnostics)
      throws IOException {
    List<Contract> all = new ArrayList<>(own);
    for (Path library : libraries) {
      all.addAll(PackedContracts.load(library, diagnostics));
    }
    return SharedTypes.merge(all);
  }

  private @Nullable Path settingsFile() {
    if (settings != null) {
      return settings;
    }
    return Stream.of(USUAL_SETTINGS, USUAL_SETTINGS.replace(".yaml", ".yml"))
        .map(project::resolve)
        .filter(Files::exists)
        .findFirst()
        .orElse(null);
  }

  private SettingsSection readSettings(Diagnostics diagnostics) throws IOException {
    Path file = settingsFile();
    if (file == null) {
      return SettingsSection.parse(
          project.resolve(USUAL_SETTINGS).toString(), new byte[0], "", diagnostics);
    }
    if (!Files.isRegularFile(file)) {
      throw new UsageException(file + " is not a file. Name the settings file.");
    }
    return SettingsSection.read(file, "settings file", diagnostics);
  }

  private int javaRelease(List<ConsumerRecord> consumers) throws IOException {
    if (consumers.isEmpty()) {
      return 0;
    }
    Path file = classes.resolve(consumers.get(0).className().replace('.', '/') + ".class");
    try (DataInputStream in = new DataInputStream(Files.newInputStream(file))) {
      // The magic number and the minor version come first.
      in.skipNBytes(6);
      return in.readUnsignedShort() - CLASS_VERSION_OFFSET;
    }
  }

  private static DeployTool toolNamed(String name) {
    try {
      return DeployTool.valueOf(name.toUpperCase(Locale.ROOT));
    } catch (IllegalArgumentException unknown) {
      throw new UsageException(
          Suggestions.quote(name) + " is not a framework. Use sam or serverless.");
    }
  }
}
