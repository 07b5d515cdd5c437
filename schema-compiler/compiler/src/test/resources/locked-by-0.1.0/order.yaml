eventType: Order.Created
eventVersion: 1.1.0
source: shop
transport: sqs
payload:
  type: object
  additionalProperties: true
  properties:
    item: {$ref: billing/item.yaml}
    user_id: {type: string}
    note: {type: string}
    series: {type: array, items: {type: object, properties: {a: {type: string}}}}
    blood: {enum: [A, A+]}
    level: {type: integer, enum: [1, 2], x-enum-varnames: [LOW, HIGH]}
    hash: {type: integer, format: uint64}
    owner: {allOf: [{$ref: billing/item.yaml}], nullable: true}
    notice: {$ref: '#/$defs/Notice'}
    method:
      oneOf:
        - {title: Card, type: object, required: [kind], properties: {kind: {const: crd}}}
        - {title: Cash, type: object, required: [kind], properties: {kind: {const: csh}}}
    pay:
      oneOf:
        - {type: object, required: [iban], properties: {iban: {type: string}}}
        - {type: object, required: [last4], properties: {last4: {type: string}}}
  $defs:
    Notice:
      type: object
      required: [kind]
      properties: {kind: {type: string}}
      discriminator: {propertyName: kind, mapping: {mail: '#/$defs/Mail'}}
    Mail: {allOf: [{$ref: '#/$defs/Notice'}, {properties: {address: {type: string}}}]}
