"""clingo's own application, with Python scripts: `application.py REPORT ARGUMENT...`.

Its JSON goes to the file REPORT, so that standard output holds only what scripts print.
"""

import os
import sys

import clingo
from clingo.script import enable_python


class Plain(clingo.Application):
    """Without a `main`, so that clingo's own is used."""


def run(report, *arguments):
    sys.stdout = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(os.open(report, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 1)
    enable_python()
    clingo.clingo_main(Plain(), ["--outf=2", *arguments])


run(*sys.argv[1:])
