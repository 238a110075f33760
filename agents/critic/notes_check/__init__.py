"""Hold a text against the notes that the user names: key points, then names, dates and numbers."""
