eventType: Order.Created
eventVersion: 1.0.0
source: orders
transport: sqs
description: A customer placed an order.
payload:
  type: object
  required: [orderId, total]
  properties:
    orderId: { type: string, format: uuid }
    total: { type: number, minimum: 0 }
    channel: { type: string, x-extensible-enum: [web, app] }
