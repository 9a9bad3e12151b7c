"""Solving, counting, checking and comparing any puzzle, on any engine."""
