"""Prolog and ASP, driven from Python. Nothing here knows a puzzle."""
