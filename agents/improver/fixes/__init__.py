"""The fixes of rule mode. Each proposes edits to a draft."""
