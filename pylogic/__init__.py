"""Prolog and ASP from Python, with solvers for header grids, IcoSoKu and IQ XOXO.

The public names are those in `__init__.pyi`. Each is imported when it is first used, so that
`import pylogic` is instant and starts no engine.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
