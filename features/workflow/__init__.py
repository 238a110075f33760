"""Take a task through stages of writing and review, with all state as text in the repository."""
