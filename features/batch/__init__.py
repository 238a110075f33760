"""Work through the rows of a file: in parallel, within one budget, and resumably."""
