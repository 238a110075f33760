"""The generator. Start with rule_generator.py, which lists its ways in order, or model_generator.py."""
