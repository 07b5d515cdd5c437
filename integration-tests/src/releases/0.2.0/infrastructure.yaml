service: shop
newStack: true
runtime: java21
architecture: x86_64
timeout: 20
memory: 512
environment: { STAGE: !Ref Stage }
parameters: { Stage: The stage's name }
tags: { team: checkout }
kmsKey: own
alarmTopic: arn:aws:sns:eu-west-1:000000000000:alarms
backlogAge: 1800
namedQueues: true
publishes: [Account.Closed@accounts]
unordered: [Order.Created]
bus: { existing: false }
enhancedBus: { existing: false, name: shop, retentionDays: 30, events: [Order.Created] }
topics:
  accounts: { existing: false, fifo: false }
largeEvents: { days: 90, readFrom: [depot] }
outbox:
  events: [Label.Printed]
consumers:
  billing.orders:
    fifo: true
    batchSize: 5
    maxConcurrency: 5
    outbox: true
    permissions: [{ Effect: Allow, Action: "dynamodb:GetItem", Resource: !GetAtt Stock.Arn }]
    function: { Description: Bills orders }
    subscriber:
      retries: 5
      maxEventAge: 3600
      from: horizon
      replays: { everything: { from: horizon } }
  stock.levels:
    batchWindow: 1
    streams: { stock: !GetAtt Stock.StreamArn }
subscribers:
  analytics: { events: [Order.Created], fifo: false, transform: '{ "order": $events.Data }' }
resources:
  Stock: { Type: "AWS::Serverless::SimpleTable" }
  Audit: { Type: "AWS::SQS::Queue", Properties: { QueueName: audit-2 } }
