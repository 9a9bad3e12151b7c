"""The side that drives clingo, in a child process.

clingo cannot be interrupted while it grounds, and some programs crash it: a child can be killed,
and may die. It imports nothing else of pylogic, so that it starts quickly, and speaks plain data.
"""
