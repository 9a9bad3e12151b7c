"""Each program in prolog/ gives the same answers, errors and output here as in plain swipl.

Its queries are its comments that start with `?-`.
"""

import re
import subprocess
from pathlib import Path

import pytest

import pylogic
from pylogic import ProgramError, Term

HERE = Path(__file__).parent
PROGRAMS = sorted(HERE.glob("prolog/*.pl"))
# As report/1 in reference.pl. The session under test must not be asked to do this.
REPORT = """copy_term_nat(Term, _Plain), numbervars(_Plain, 0, _),
    write_term(_Plain, [quoted(true), ignore_ops(true), numbervars(true), nl(true)])"""


def run_in_swipl(program, queries):
    command = ["swipl", "-f", "none", "-g", "reference:main", "-t", "halt", HERE / "reference.pl"]
    lines = "\n".join([str(program), *queries])
    result = subprocess.run(command, input=lines, capture_output=True, encoding="utf-8", timeout=60)
    return result.stdout, result.stderr


def run_here(program, queries):
    def report(name, value):
        reporter.once(REPORT, Term=Term(name, (value,)))

    prolog, reporter = pylogic.Prolog(), pylogic.Prolog()
    prolog.consult(program)
    for query in queries:
        try:
            for answer in prolog.query(query):
                report("answer", [Term("=", binding) for binding in answer.items()])
        except ProgramError as error:
            match error.term:
                case Term("error", (formal, _)):
                    report("error", formal)
                case ball:
                    report("thrown", ball)


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
def test_same_as_in_swipl(program, capsys):
    queries = re.findall(r"^% \?- (.*)", program.read_text(encoding="utf-8"), flags=re.MULTILINE)
    expected = run_in_swipl(program, queries)
    assert "answer(" in expected[0]
    run_here(program, queries)
    assert tuple(capsys.readouterr()) == expected
