package dev.eventwright.internal.tools.infra;

import dev.eventwright.JsonValue;

/**
 * The alias that triggers invoke under SnapStart, which has no effect on {@code $LATEST}.
 *
 * @param id the logical id that SAM or the Serverless Framework gives it
 * @see <a href="https://docs.aws.amazon.com/lambda/latest/dg/snapstart.html">SnapStart</a>
 */
record SnapStartAlias(String id) {
  /** The Serverless Framework allows no other name, so SAM templates use it too. */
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
