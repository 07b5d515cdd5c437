package dev.eventwright.internal.tools.infra;

import dev.eventwright.JsonValue;

/**
 * The alias of a function's newest version. SnapStart has no effect on {@code $LATEST}.
 *
 * @param id the resource that SAM or the Serverless Framework makes for it
 */
record SnapStartAlias(String id) {
  /** The Serverless Framework allows no other name, so both forms use it. */
  static final String NAME = "snapstart";

  static SnapStartAlias of(String consumerId, DeployTool tool) {
    return new SnapStartAlias(
        consumerId
            + (tool == DeployTool.SAM ? "LambdaFunctionAlias" + NAME : "SnapStartLambdaAlias"));
  }

  JsonValue arn() {
    return CloudFormation.ref(id);
  }
}
