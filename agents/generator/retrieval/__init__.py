"""Find what the sources say: reading.py makes a Query of the prompt, and answers.py picks its sentences."""
