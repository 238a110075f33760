"""What is built on the loop. The loop imports none of it."""
