eventType: Parcel.Scanned
eventVersion: 1.0.0
source: depot
transport: eventbridge
envelope: cloudevents
orderingKey: recipient
payload:
  type: object
  required: [parcel, recipient]
  properties:
    parcel: { type: string }
    recipient: { type: string, x-sensitive: true }
    barcode: { type: integer, format: uint64 }
    priority: { type: integer, enum: [1, 2], x-enum-varnames: [LOW, HIGH] }
    postage: { $ref: types/money.yaml, nullable: true }
    place:
      oneOf: [{ $ref: '#/$defs/Locker' }, { $ref: '#/$defs/Van' }]
      discriminator:
        propertyName: kind
        mapping: { locker: '#/$defs/Locker', van: '#/$defs/Van' }
  $defs:
    Locker:
      type: object
      required: [kind, town]
      properties: { kind: { type: string }, town: { type: string }, door: { type: integer } }
    Van:
      type: object
      required: [kind, town]
      properties: { kind: { type: string }, town: { type: string }, plate: { type: string } }
---
eventType: Parcel.Scanned
eventVersion: 2.0.0
source: depot
transport: eventbridge
envelope: cloudevents
payload:
  type: object
  required: [parcel, town]
  properties:
    parcel: { type: string }
    town: { type: string }
