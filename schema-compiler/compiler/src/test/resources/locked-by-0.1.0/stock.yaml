eventType: Stock.Counted
eventVersion: 1.0.0
source: shop
transport: sqs
payload:
  type: object
  properties:
    item: {$ref: stock/item.yaml}
