"""Find lessons by trial: propose them from rows that have a judge, and keep those that help."""
