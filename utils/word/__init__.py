"""Read a Word document as Markdown, and write it back with tracked changes and comments."""
