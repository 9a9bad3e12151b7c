"""Many puzzles on an executor, and their results as plain data."""
