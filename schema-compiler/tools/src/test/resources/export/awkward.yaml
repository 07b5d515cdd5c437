eventType: Awkward.Names
eventVersion: 1.0.0
source: "shop: 'main'"
transport: dynamodb
description: "*/ throw 1; /* `${x}` <script>\n@ts-nocheck \u202e\u2028"
deprecated: "*/ Use nothing."
payload:
  type: object
  properties:
    constructor: { type: string }
    toString: { type: integer }
    "+1": { enum: ['a"b', "\\", "\u2028", __proto__] }
    $ref: { type: boolean }
    __proto__: { type: number }
    rule: { $ref: "#/$defs/any" }
    counts: { type: array, contains: { const: 1 }, minContains: 2, maxContains: 3 }
    price: { type: number, multipleOf: 0.01 }
    small: { type: integer, format: int32 }
    short: { type: string, minLength: 2, maxLength: 2 }
    data: { type: object }
  $defs:
    any: {}
examples:
  - { data: { $ref: nowhere.json } }
---
eventType: JsonValue
eventVersion: 1.0.0
source: shop
transport: rabbitmq
payload:
  type: object
  properties:
    size: { type: integer, default: 3 }
    note: { type: [string, "null"], default: none }
    box:
      type: object
      default: {}
      properties:
        depth: { type: number, default: 0.5 }
    next: { $ref: "#" }
---
eventType: Payment.Made
eventVersion: 2.1.0
wireVersion: 2.0.0
source: shop
transport: sns
payload:
  oneOf:
    - type: object
      required: [kind, last4]
      properties: { kind: { const: card }, last4: { type: string, pattern: '^\d{4}$' } }
    - type: object
      required: [kind, parts]
      properties: { kind: { const: split }, parts: { type: array, items: { $ref: "#" } } }
