import os
import warnings

import pytest

from pylogic import Asp, ProgramError
from tests.asp.programs import program, texts

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CLINGOPATH", raising=False)

    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


def consulted(*paths, options=()):
    asp = Asp(options=options)
    for path in paths:
        asp.consult(path)
    return asp


@pytest.mark.posix
def test_a_folder_with_a_colon_and_nested_includes(write):
    write("a:b/c:d/two.lp", '#include "three.lp". #include "four.lp". two.')
    write("a:b/c:d/three.lp", "three.")
    write("a:b/four.lp", "four.")
    asp = consulted(write("a:b/one.lp", '#include "c:d/two.lp". one.'))
    assert texts(asp.models()) == ["{four, one, three, two}"]


def test_the_order_of_search_with_a_clingopath_that_changes(write, monkeypatch):
    places = ["x.lp", "own/x.lp", "first/x.lp", "second/x.lp"]
    files = [write(place, f"found({number}).") for number, place in enumerate(places)]
    asp = consulted(write("own/main.lp", '#include "x.lp".'))
    monkeypatch.setenv("CLINGOPATH", os.pathsep.join(["first", "second"]))
    for number, file in enumerate(files):
        assert texts(asp.models()) == [f"{{found({number})}}"]
        file.unlink()
    with pytest.raises(ProgramError, match=r"main\.lp:1: error: file could not be opened"):
        next(asp.models())


def test_a_file_comes_in_once_across_sources(write):
    shared = write("shared.lp", "#const n = 1. p(n).")
    paths = write("a.lp", '#include "shared.lp".'), write("b.lp", '\n#include "./shared.lp".')
    with pytest.warns(UserWarning, match=r"b\.lp:2: warning: already included"):
        assert texts(consulted(*paths).models()) == ["{p(1)}"]
    assert texts(consulted(*paths, shared, options=["-W", "none"]).models()) == ["{p(1)}"]


def test_a_file_that_includes_itself(write):
    asp = consulted(write("a.lp", '#include "a.lp". x.'), options=["--warn=no-file-included"])
    assert texts(asp.models()) == ["{x}"]


def test_messages_name_the_place_around_an_include(write):
    write("b.lp", "\n\nb :- in_b.")
    asp = program('\n#include "b.lp". a :- same_line.\nc :- below.')
    with warnings.catch_warnings(record=True, action="always") as caught:
        next(asp.models())
    places = {str(warning.message).split(": ")[0] for warning in caught}
    assert places == {"b.lp:3:6", "<text 1>:2:23", "<text 1>:3:6"}


@pytest.mark.parametrize(
    ("content", "error"),
    [
        ("p.\nq :- p", r"b\.lp:2: error: syntax error, unexpected EOF"),
        ("p.\n%* open % *%\nq.", r"b\.lp:2: .*not closed"),
        ("\n#script (python)\npass", r"b\.lp:2: .*no #end"),
        ("\np(é).", r"b\.lp:2: .*can only stand in"),
        ("\np(4000000000).", r"b\.lp:2: .*32-bit"),
    ],
)
def test_a_fault_stays_in_the_included_file(write, content, error):
    write("b.lp", content)
    with pytest.raises(ProgramError, match=error):
        program('#include "b.lp". , r. %* *%')


def test_an_include_is_a_statement_of_its_own(write):
    write("b.lp", "b.")
    with pytest.raises(ProgramError, match="<text 1>:1: error: syntax error"):
        program('a :- #include "b.lp".')


def test_an_included_file_need_not_be_utf8(write):
    write("b.lp", "% é\nb.".encode("latin-1"))
    assert texts(program('#include "b.lp".').models()) == ["{b}"]


@pytest.mark.parametrize(
    "content",
    [
        "#include <incmode>. #program step(t). p(t). #program check(t). :- query(t), t < 1.",
        "#script (python)\ndef main(c): c.add('p(1). query(1).'); c.ground(); c.solve()\n#end.",
    ],
)
def test_an_include_brings_the_incmode_or_the_main(write, content):
    write("b.lp", content)
    assert texts(program('#include "b.lp".').models()) == ["{p(1), query(1)}"]


def test_directives_in_comments_and_strings_are_none():
    words = "#include <incmode>. #program p. #heuristic #script (python)"
    asp = program(f'% {words}\n#! {words}\n%* %* *% {words}\n *% p("{words}").')
    assert texts(asp.models()) == [f'{{p("{words}")}}']
