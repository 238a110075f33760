"""Flat against recursive, on tasks judged by tests that the workers do not see."""
