"""A/B tests: several ways to answer the same prompts, scored by a judge outside the loop."""
