# Part of what was deployed before. The lock records that this queue was given up, and that this
# bucket lets nothing expire.
Resources:
  Audit: { Type: "AWS::SQS::Queue", Properties: { QueueName: audit-1 } }
  StockLevelsFailureBucket: { Type: "AWS::S3::Bucket" }
