"""Read the prompt, once, into the Request that all three agents use."""
