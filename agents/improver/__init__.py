"""The improver. Start with rule_improver.py or model_improver.py."""
