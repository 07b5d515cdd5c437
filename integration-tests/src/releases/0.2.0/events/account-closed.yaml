eventType: Account.Closed
eventVersion: 1.0.0
source: accounts
transport: sns
envelope: compact
javaName: AccountClosed
payload:
  type: object
  required: [account]
  properties:
    account: { type: string }
---
eventType: Account.Closed
eventVersion: 1.0.0
source: bank
transport: sns
external: true
javaName: BankAccountClosed
payload:
  type: object
  required: [iban]
  properties:
    iban: { type: string, x-sensitive: true }
