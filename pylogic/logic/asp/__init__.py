"""clingo: `tasks` runs the encodings in asp/, and `program` runs anybody's.

Only `child`, which runs in a process of its own, imports clingo.
"""
