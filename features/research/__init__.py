"""Research runs the ordinary loop with agents that plan, search and look for gaps."""
