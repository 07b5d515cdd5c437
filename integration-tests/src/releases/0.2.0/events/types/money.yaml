type: object
required: [amount, currency]
properties:
  amount: { type: number, exclusiveMinimum: 0, multipleOf: 0.01 }
  currency: { type: string, pattern: '^[A-Z]{3}$' }
