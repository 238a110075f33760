"""From a model's reply to a draft: take off what surrounds the text, and notice what is left out."""
