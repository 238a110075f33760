"""The generator. Start with rule_generator.py or model_generator.py."""
