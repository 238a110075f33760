"""What the critic works out about a text before any rule looks at it."""
