"""Turn what went wrong in past runs into advice for the next."""
