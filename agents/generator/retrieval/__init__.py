"""Find the topics and the sentences of the sources that answer a request."""
