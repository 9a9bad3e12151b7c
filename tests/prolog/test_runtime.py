import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from pylogic.core.shipped import prolog_program

# Runs prolog/tiny.pl from the folder in PROGRAMS, as a worker would.
RUN_TINY = """
    import os, pathlib, pylogic.core.shipped
    folder = pathlib.Path(os.environ["PROGRAMS"])
    pylogic.core.shipped.prolog_program = lambda name: folder / f"{name}.pl"
    from pylogic.prolog import worker
    worker._janus = worker.import_janus(str(folder / "bridge/cache.pl"))
    print(worker._query("M:value(X)", M=worker.load_program("tiny"))["X"])
"""


@pytest.fixture
def programs(tmp_path):
    folder = shutil.copytree(prolog_program("bridge").parent, tmp_path / "prolog")
    (folder / "tiny.pl").write_text(":- module(tiny, [value/1]). :- reexport(part).")
    write_part(folder, 1)
    return folder


def write_part(folder, value):
    (folder / "part.pl").write_text(
        ":- module(part, [value/1]).\n"
        f"term_expansion(build, value({value})) :- writeln(compiling), flush_output.\nbuild.\n"
    )


def test_a_program_is_compiled_once_and_again_after_any_edit(python, programs, tmp_path):
    def run():
        return python(RUN_TINY, PROGRAMS=programs, XDG_CACHE_HOME=tmp_path / "cache")

    assert [run(), run()] == ["compiling\n1\n", "1\n"]
    write_part(programs, 2)
    assert run() == "compiling\n2\n"


def test_an_edit_while_python_runs_does_not_spoil_the_cache(python, programs, tmp_path):
    edit = (
        """worker.load_program("bridge"); (folder / "part.pl").write_text(os.environ["EDITED"])"""
    )
    script = RUN_TINY.replace("    print(", f"    {edit}\n    print(")
    settings = {"PROGRAMS": programs, "XDG_CACHE_HOME": tmp_path / "cache"}
    assert python(script, EDITED=":- module(part, [value/1]). value(2).", **settings) == "2\n"
    write_part(programs, 1)
    assert python(RUN_TINY, **settings) == "compiling\n1\n"


def test_processes_may_fill_the_cache_at_once(python, programs, tmp_path):
    def run(_=None):
        return python(RUN_TINY, PROGRAMS=programs, XDG_CACHE_HOME=tmp_path / "cache")

    with ThreadPoolExecutor(3) as threads:
        assert [printed.split()[-1] for printed in threads.map(run, range(3))] == ["1"] * 3
    assert run() == "1\n"
    assert {file.suffix for file in tmp_path.glob("cache/pylogic/qlf/*/*")} == {".qlf"}


def test_a_cache_that_cannot_be_written_is_done_without(python, programs):
    not_a_folder = programs / "tiny.pl"
    assert python(RUN_TINY, PROGRAMS=programs, XDG_CACHE_HOME=not_a_folder) == "compiling\n1\n"


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[: len(content) // 2],
        lambda content: content[:200] + bytes(len(content) - 400) + content[-200:],
    ],
    ids=["empty", "cut short", "zeroed"],
)
def test_a_damaged_compiled_file_is_compiled_again(python, programs, tmp_path, damage):
    def run():
        return python(RUN_TINY, PROGRAMS=programs, XDG_CACHE_HOME=tmp_path / "cache")

    run()
    for file in tmp_path.glob("cache/pylogic/qlf/*/*"):
        file.write_bytes(damage(file.read_bytes().ljust(500)))
    assert [run(), run()] == ["compiling\n1\n", "1\n"]


@pytest.mark.parametrize("room", [0, 5000])
def test_a_full_disk_leaves_nothing_that_harms(python, programs, tmp_path, room):
    settings = {"PROGRAMS": programs, "XDG_CACHE_HOME": tmp_path / "cache"}
    fill = f"    import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"
    assert python(fill + RUN_TINY, PYTHONDONTWRITEBYTECODE=1, **settings) == "compiling\n1\n"
    assert python(RUN_TINY, **settings).endswith("1\n")
    assert {file.suffix for file in tmp_path.glob("cache/pylogic/qlf/*/*")} == {".qlf"}


def test_python_exits_in_silence_with_everything_left_open(python):
    printed = python("""
        import pylogic

        def double(n):
            return 2 * n

        pl = pylogic.Prolog()
        stream = pl.query("between(1, 9, _N), py_call('__main__':double(_N), X)")
        handle = pl.once("current_output(S)")
        asp = pylogic.Asp()
        asp.load("{a; b}.")
        models = asp.models()
        next(models)
        print(next(stream))
    """)
    assert printed == "X = 2\n"


def test_users_init_file_is_not_loaded(python, tmp_path):
    (tmp_path / "swi-prolog").mkdir()
    (tmp_path / "swi-prolog" / "init.pl").write_text(":- writeln(loaded).")
    script = "import pylogic; print(pylogic.query('true'))"
    assert python(script, XDG_CONFIG_HOME=tmp_path) == "true.\n"
