package dev.eventwright.internal.tools.infra;

import static dev.eventwright.internal.tools.infra.CloudFormation.ref;

import dev.eventwright.JsonValue;

/** An SQS queue that the stack creates, by its logical id. */
record SqsQueue(String id, boolean fifo) {
  JsonValue arn() {
    return CloudFormation.arn(id);
  }

  JsonValue url() {
    return ref(id);
  }
}
