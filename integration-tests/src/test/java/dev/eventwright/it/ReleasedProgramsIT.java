package dev.eventwright.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.File;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A program that follows a release's docs keeps working, or the changelog has its upgrade step. */
class ReleasedProgramsIT {
  @TempDir private Path folder;

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void eachRuntimeJarKeepsItsDocumentedApi(Release release) {
    List<Path> jars = Checkout.filesIn(release.file("api"));
    List<String> breaks = new ArrayList<>();
    for (Path released : jars) {
      String module = released.getFileName().toString().replace(".jar", "");
      Path current = Checkout.jarOf(Checkout.ROOT.resolve("runtime").resolve(module));
      breaks.addAll(PublicApi.breaks(released, current));
    }

    assertThat(jars).isNotEmpty();
    if (!release.isFirst()) {
      assertThat(jars)
          .extracting(jar -> jar.getFileName().toString())
          .contains("jdbc.jar", "s3.jar", "jackson2.jar", "jackson3.jar", "opentelemetry.jar");
    }
    release.assertAllows("api", breaks);
  }

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void eachKeyRuleGoalAndFlagIsStillThere(Release release) throws Exception {
    List<String> released = release.read("names.txt").lines().toList();

    assertThat(released)
        .contains(
            "contract eventType",
            "payload x-sensitive",
            "rule PROPERTY_REMOVED",
            "mvn eventwright:generate <packageName>",
            "mvn eventwright:check -Deventwright.against",
            "eventwright check --format=json",
            "eventwright dlq redrive --dry-run",
            "module sqs dev.eventwright.sqs",
            "javac eventwright.contracts");
    Set<String> current = PublicNames.ofThisBuild();
    release.assertAllows(
        "name", released.stream().filter(name -> !current.contains(name)).toList());
  }

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void theProgramRunsOnItsOwnGeneratedCodeAndOnTodays(Release release) throws Exception {
    Path asReleased = release.compileAsReleased(folder.resolve("released"));
    Path afresh = release.compileAfresh(folder.resolve("afresh"));

    List<String> changedLines = new ArrayList<>();
    for (Path classes : List.of(asReleased, afresh)) {
      changedLines.addAll(Release.changedLines(release.read("expected.txt"), outputOf(classes)));
      assertHasATemplate(release, classes);
    }

    release.assertAllows("output", changedLines);
    release.assertAllows("generated", PublicApi.breaks(Tools.jar(asReleased), Tools.jar(afresh)));
  }

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void aProjectFromItsInitPassesWithOnlyTheVersionChanged(Release release) throws Exception {
    Checkout.copyFolder(release.file("init"), folder);
    UserProject project = new UserProject(folder);
    project.write(
        "pom.xml",
        release
            .read("init/pom.xml")
            .replaceFirst("(?<=<eventwright.version>)[^<]+", Checkout.VERSION));

    // On a CI server, the release's lock must also count as up to date.
    assertThat(project.mvn(Map.of("CI", "true"), "test").passed())
        .contains(":" + Checkout.VERSION + ":generate")
        .contains("Tests run: 3, Failures: 0, Errors: 0, Skipped: 0")
        .doesNotContain("[WARNING]");
  }

  private static void assertHasATemplate(Release release, Path classes) throws Exception {
    Path out = classes.resolveSibling(classes.getFileName() + "-infra");
    Path settings = release.file("infrastructure.yaml");
    Command asReleased = release.infra(settings, classes, out);
    release.assertAllows(
        "infra",
        Pattern.compile(": error (\\w+)")
            .matcher(asReleased.output())
            .results()
            .map(it -> it.group(1))
            .toList());
    if (asReleased.exit() != 0) {
      String upgraded = Checkout.read(settings) + release.read("infrastructure-upgrade.yaml");
      settings = Files.writeString(Files.createDirectories(out).resolve("upgraded.yaml"), upgraded);
      release.infra(settings, classes, out).passed();
    }
    List<String> handlers = new ArrayList<>(List.of("shop.BillingLambda", "shop.StockLambda"));
    if (!release.isFirst()) {
      handlers.add("dev.eventwright.dynamodb.OutboxRelayLambda");
      handlers.add("dev.eventwright.dynamodb.OutboxSweepLambda");
    }
    assertThat(new TemplateFile(out.resolve("template.yaml")).resources(".*::Function").values())
        .extracting(function -> function.at("/Properties/Handler").asText().split("::")[0])
        .containsExactlyInAnyOrderElementsOf(handlers);
  }

  private String outputOf(Path classes) throws Exception {
    // The program calls no service unless it fails. Then it meets this one, which refuses all.
    HttpServer aws = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    aws.start();
    try {
      return Command.java(
              folder,
              SqsServer.variablesFor("http://127.0.0.1:" + aws.getAddress().getPort()),
              "-Dorg.slf4j.simpleLogger.defaultLogLevel=off",
              "-cp",
              classes + File.pathSeparator + Tools.CLASS_PATH,
              "shop.Main")
          .passed();
    } finally {
      aws.stop(0);
    }
  }
}
