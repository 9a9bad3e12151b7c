"""Prolog and ASP from Python, with solvers for header grids, IcoSoKu and IQ XOXO."""
