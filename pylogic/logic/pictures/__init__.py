"""Pictures of a Prolog search: its tree of decisions, and its tree of calls."""
