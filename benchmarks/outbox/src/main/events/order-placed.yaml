eventType: Order.Placed
eventVersion: 1.0.0
source: shop
transport: rabbitmq
description: A customer has placed an order.
orderingKey: customerId
payload:
  type: object
  required: [orderId, customerId, total, currency, placedAtMicros]
  properties:
    orderId: { type: string, format: uuid }
    customerId: { type: string, maxLength: 40 }
    total: { type: number, minimum: 0 }
    currency: { type: string, pattern: "^[A-Z]{3}$" }
    placedAtMicros: { type: integer, description: "When it was published, just before its commit." }
