eventType: Order.Created
version: 1.0.0
source: orders
transport: eventbridge
payload:
  type: object
  required: [orderId]
  properties:
    orderId: { type: string, format: uuid }
    coupon: { type: string }
---
eventType: Order.Created
eventVersion: 1.1.0
wireVersion: 1.0.0
source: orders
transport: eventbridge
description: An order, with a property of each Java type.
owner: checkout
deprecated: false
compatibility: full
waivers:
  - { rule: PROPERTY_REMOVED, path: /coupon, reason: No producer ever set it. }
payload:
  type: object
  required: [orderId]
  properties:
    orderId: { type: string, format: uuid }
    total: { $ref: types/money.yaml }
    placed_at: { type: string, format: date-time }
    due: { type: string, format: date }
    count: { type: integer, format: int32, default: 1 }
    serial: { type: integer, maximum: 99999999999999999999 }
    weight: { type: number, format: double }
    gift: { type: boolean, x-java-name: wrapped }
    seal: { type: string, contentEncoding: base64 }
    email: { type: string, format: email, x-sensitive: true }
    status: { enum: [placed, on-hold] }
    channel: { type: string, x-extensible-enum: [web, app] }
    tags: { type: array, uniqueItems: true, items: { type: string, maxLength: 5 } }
    stock: { type: object, additionalProperties: { type: integer } }
    note: { type: [string, "null"], x-keep-null: true }
    extra: { not: { type: string } }
    payment:
      oneOf:
        - { type: object, required: [kind], properties: { kind: { const: card } } }
        - { type: object, required: [kind], properties: { kind: { const: cash } } }
examples:
  - { orderId: 3f2b8c1e-5a47-4d0e-9c3a-7b1d2e4f6a80 }
---
eventType: Order.Created
eventVersion: 2.0.0
source: orders
transport: eventbridge
orderingKey: reference
idempotencyKey: [reference]
payload:
  type: object
  required: [reference]
  properties:
    reference: { type: string }
  additionalProperties: { type: string }
