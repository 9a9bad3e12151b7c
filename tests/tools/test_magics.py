import pytest
from jupyter_client.manager import start_new_kernel


@pytest.fixture(scope="module")
def kernel():
    manager, client = start_new_kernel(kernel_name="python3")
    client.execute_interactive("%load_ext pylogic", timeout=120)
    yield client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def run(kernel, code, cell_id=None, form="text/plain"):
    """Everything that a notebook would show under the cell."""
    request = kernel.session.msg(
        "execute_request",
        {"code": code, "silent": False, "stop_on_error": False},
        metadata={"cellId": cell_id} if cell_id else {},
    )
    kernel.shell_channel.send(request)
    shown = ""
    while True:
        message = kernel.get_iopub_msg(timeout=120)
        content = message["content"]
        if message["parent_header"].get("msg_id") != request["header"]["msg_id"]:
            continue
        if content.get("execution_state") == "idle":
            return shown
        shown += content.get("text", "") + content.get("data", {}).get(form, "")
        if "ename" in content:
            shown += f"raised {content['ename']}: {content['evalue']}"


def test_a_cell_loads_clauses_and_answers_its_queries(kernel):
    cell = "%%prolog\np(1).\n?- p(X),\n   writeln(hi). % note\np(2).\n?- p(2), Y in 1..3"
    assert run(kernel, cell) == "hi\nhi\nX = 1 ;\nX = 2.\n\nY in 1..3."
    assert run(kernel, "prolog.once('p(X), X > 1')") == "{X = 2}"


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        ("c(1).\n/*\n?- boom.\n*/\n?- c(X).", "X = 1."),
        ("c('a.\\\n?- boom.\\\n').  ?- c(_). % ?- boom.", "true."),
        ("?- X = 'a.\\\nb', Y = 0'. , /* . \n */ Z = 1.5.", "X = 'a.b',\nY = 46,\nZ = 1.5."),
        ("?- X = (a is_a b).\n:- op(700, xfx, is_a).", "X = (a is_a b)."),
    ],
)
def test_prologs_reader_splits_the_cell(kernel, cell, shown):
    assert run(kernel, f"%%prolog reader\n{cell}", "reader") == shown


def test_every_query_of_a_cell_shows_as_a_table(kernel):
    assert run(kernel, "%%prolog\n?- X = 1.\n?- X = 2.", form="text/html").count("<table>") == 2


def test_a_cell_can_ask_for_traces(kernel):
    cell = "%%prolog traced --trace --limit 2\nt(1).\n?- t(X).\n?- t(X), t(X)."
    first, second = run(kernel, cell, "traced").split("\n\n")
    assert first == "Call: t(X)\nExit: t(1)\nX = 1."
    assert second.endswith("cut off at the limit of 2 ports")
    assert run(kernel, cell, "traced", form="image/svg+xml").count("<svg") == 2


def test_running_an_edited_cell_replaces_its_clauses(kernel):
    for number in (1, 2):
        cell = f"%%prolog edited\n:- dynamic d/1.\nd({number}). s({number}).\n"
        assert run(kernel, cell + "?- d(X) ; s(X).", "edited") == f"X = {number} ;\nX = {number}."


def test_cells_without_identity_warn_as_files_do(kernel):
    red = "%%prolog nameless\ncolour(red).\n?- colour(X)."
    assert [run(kernel, red), run(kernel, red)] == ["X = red."] * 2
    assert "Redefined static procedure colour/1" in run(kernel, red.replace("red", "blue"))


def test_a_predicate_deleted_from_a_cell_is_gone(kernel):
    run(kernel, "%%prolog\ndeleted.\n?- deleted.", "one")
    run(kernel, "%%prolog\nkept.", "two")
    assert run(kernel, "%%prolog\n?- kept, \\+ catch(deleted, _, fail).", "one") == "true."


def test_an_asp_cell_shows_its_models_and_replaces_the_last(kernel):
    assert sorted(run(kernel, "%%asp\n1 {x; y} 1.").split()) == ["{x}", "{y}"]
    assert run(kernel, "%%asp --optimal\n1 {a; b} 1. #minimize {1: a}.").startswith("{b}")
    assert run(kernel, "asp.brave()") == "{a, b}"
    cell = "%%asp --option=--heuristic=Domain\n1 {a; b} 1. #heuristic b. [1, true]"
    assert run(kernel, cell) == "{b}\n{a}"
    assert run(kernel, '%%asp --option="--const=n=3"\np(n).') == "{p(3)}"


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        ("%%prolog\n?- true.\nq(.", "raised ProgramError: <cell bad>:3:"),
        ("%%prolog\n?- missing.", "raised ProgramError: Unknown procedure: missing/0"),
        ("%%prolog --timeout 0.1\n?- repeat, fail.", "raised SolveTimeout"),
        ("%%asp\na.\nb :- (.", "raised ProgramError: <cell>:3:"),
        ("%%prolog In\np.", "UsageError: In cannot hold the program"),
        ("%%prolog --limit 5\np.", "UsageError: --limit is the number of ports for --trace"),
        ("%%asp --fast\na.", "UsageError: unrecognized arguments: --fast"),
    ],
)
def test_a_fault_fails_the_cell(kernel, cell, shown):
    assert run(kernel, cell, "bad").startswith(shown)
