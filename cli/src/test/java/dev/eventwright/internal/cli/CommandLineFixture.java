package dev.eventwright.internal.cli;

import dev.eventwright.internal.tools.ProjectFixture;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.Map;

/** Runs commands through the whole command line. */
abstract class CommandLineFixture extends ProjectFixture {
  static final String GENERATE = "generate --contracts ~/events --out ~/out --package shop";
  static final String LOCK = "lock --contracts ~/events";

  final Map<String, String> environment = new HashMap<>();

  @Override
  protected int execute(PrintWriter out, PrintWriter err, String... args) {
    return new EventwrightTool(environment).run(out, err, args);
  }
}
