type: object
required: [amount, currency]
properties:
  amount: { type: number, minimum: 0 }
  currency: { type: string, pattern: "^[A-Z]{3}$" }
