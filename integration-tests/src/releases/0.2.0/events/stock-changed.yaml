eventType: Stock.Changed
eventVersion: 1.0.0
source: warehouse
transport: dynamodb
javaName: Item
payload:
  type: object
  required: [quantity]
  properties:
    quantity: { type: integer, minimum: 0 }
