eventType: Order.Created
eventVersion: 1.2.0
source: orders
transport: sqs
description: A customer placed an order.
orderingKey: orderId
payload:
  type: object
  required: [orderId, total, lines]
  properties:
    orderId: { type: string, format: uuid, description: Names the order in every service. }
    total: { $ref: money.yaml }
    state: { enum: [open, on hold], default: open }
    channel: { type: string, x-extensible-enum: [web, app] }
    email: { type: string, format: email, x-sensitive: true }
    note: { type: [string, "null"], x-keep-null: true, not: { const: "" } }
    lines: { type: array, minItems: 1, items: { type: [string, integer] } }
