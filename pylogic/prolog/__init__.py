"""SWI-Prolog: `tasks` runs the programs in prolog/, and `program` runs anybody's."""
