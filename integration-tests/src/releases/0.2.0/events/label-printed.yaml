eventType: Label.Printed
eventVersion: 1.0.0
source: depot
transport: sqs
envelope: none
match: { attribute: kind, equals: label }
payload:
  type: object
  required: [text]
  properties:
    text: { type: string }
