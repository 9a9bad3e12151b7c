"""Whether a Prolog program and an ASP program have the same answers."""
