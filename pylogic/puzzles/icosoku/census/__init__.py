"""Solving every IcoSoKu up to symmetry, and keeping and checking the solutions."""
