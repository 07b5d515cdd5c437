package dev.eventwright.internal.tools.infra;

import static dev.eventwright.internal.tools.infra.CloudFormation.ref;

import dev.eventwright.JsonValue;

/** A queue of the stack's own. */
record SqsQueue(String id, boolean fifo) {
  JsonValue arn() {
    return CloudFormation.arn(id);
  }

  JsonValue url() {
    return ref(id);
  }
}
