"""Prolog and ASP from Python. Nothing here knows a puzzle."""
