"""clingo: `tasks` runs the encodings in asp/, and `program` runs anybody's."""
