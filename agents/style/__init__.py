"""Slips of wording, and the edits that mend them."""
