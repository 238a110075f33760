"""The critic. Start with rule_critic.py or model_critic.py."""
