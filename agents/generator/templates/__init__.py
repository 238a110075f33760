"""Templates for writing tasks that no source can answer."""
