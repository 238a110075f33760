"""The rules that cost points, grouped by dimension."""
