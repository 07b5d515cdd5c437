label: US dollars, us-east-1, October 2026
enhancedPublishPerGb: 0.18
enhancedFirstTierGb: 5000
enhancedPublishPerGbBeyond: 0.12
enhancedDeliveryPerGb: 0.05
enhancedRetentionPerGbMonth: 0.08
enhancedJsonataPerMillion: 0.15
classicPerMillion: 1.00
classicArchivePerGb: 0.10
classicStoragePerGbMonth: 0.023
