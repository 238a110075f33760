"""Work a problem out, and show the steps. Start with problems.py."""
