eventType: File.Uploaded
eventVersion: 1.0.0
source: scanner
transport: sqs
external: true
envelope: none
match: { field: /action, startsWith: "created:" }
ignoreFormats: [uri]
payload:
  type: object
  required: [action, link]
  properties:
    action: { type: string }
    link: { type: string, format: uri }
