"""What a query did: the tree that labeling/2 searched, and the debugger's ports."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from typing import Any

from pylogic.core.errors import ProgramError, SolveTimeout
from pylogic.core.streams import Pictured
from pylogic.core.terms import Term, term_text
from pylogic.core.trees import Call, Node, Step, counted, indented, most_steps
from pylogic.prolog.answers import Answer, Goal
from pylogic.prolog.database import Database
from pylogic.prolog.tokens import valid_text

# The tree that labeling/2 searches.


class SearchTree(Pictured):
    """The numbers of `nodes` and `failures`, and the `solutions` in the order of their finding.

    Unless it is `complete`, the search was cut off and there may be more of each.
    """

    def __init__(self, visits: list[tuple[Node, int]], cut_off: str) -> None:
        """Each node comes with its number of branches."""
        self.nodes = len(visits)
        self.failures = sum(node.state == "failure" for node, _ in visits)
        self.solutions: list[list[Any]] = [n.solution for n, _ in visits if n.state == "solution"]
        self.complete = not cut_off
        self._cut_off = cut_off
        self._nodes = _under_one_root([node for node, _ in visits] + _unexplored(visits, cut_off))

    def __repr__(self) -> str:
        return "\n".join([*map(_line, self._nodes[1:] or self._nodes), *self._caption()])

    def svg(self, fold: bool | None = None) -> str:
        """The picture. `fold=True` folds each failed subtree, and `fold=False` nothing.

        By default, as much is folded as it takes to fit a page.
        """
        from pylogic.core.tree_pictures import draw_search

        return draw_search(self._nodes, self._caption(), fold)

    def _caption(self) -> list[str]:
        counts = {"node": self.nodes, "failure": self.failures, "solution": len(self.solutions)}
        totals = ", ".join(counted(number, noun) for noun, number in counts.items())
        return [totals] if self.complete else [f"{totals} so far", f"Incomplete: {self._cut_off}"]


def explore(
    database: Database,
    goal: Goal,
    variables: str,
    shown: str,
    options: Iterable[str | Term],
    limit: int | None,
    timeout: float | None,
) -> SearchTree:
    """A solution is the value of `shown`. Like `variables`, it is text over the goal's names."""
    most = most_steps(limit)
    if not isinstance(variables, str) or not variables.strip():
        raise TypeError(f'name the variables in text, as "Vars" or "[X, Y]", not {variables!r:.40}')
    texts = [valid_text(text) for text in (variables, shown, *_option_texts(options))]
    job, arguments = f"{database.require('bridge/labeling')}:tree_nodes", [*goal.arguments, texts]
    visits, cut_off = [], ""
    with closing(database.start(job, arguments, timeout, encoded=goal.encoded)) as replies:
        try:
            for reply in islice(replies, most):
                visits.append(_visit(database, *reply))
            if next(replies, None):
                cut_off = f"cut off at the limit of {counted(most, 'node')}"
        except SolveTimeout as error:
            if not visits:
                raise
            cut_off = f"cut off, {error}"
    return SearchTree(visits, cut_off)


def _option_texts(options: Iterable[str | Term]) -> Iterator[str]:
    for option in [options] if isinstance(options, str | Term) else options or ():
        if not isinstance(option, str | Term) or not str(option).strip():
            raise TypeError(f'an option is text, as "ff" or "min(Cost)", not {option!r:.40}')
        yield str(option)


def _visit(
    database: Database, depth: int, decision: str, state: str, detail: Any
) -> tuple[Node, int]:
    if state != "solution":
        return Node(depth, decision, state), detail
    value = database.decode(detail)[0]
    return Node(depth, decision, state, value if isinstance(value, list) else [value]), 0


def _unexplored(visits: list[tuple[Node, int]], cut_off: str) -> list[Node]:
    """An open node under each choice that had branches left, or else for the goal's next answer."""
    if not cut_off:
        return []
    left: list[int] = []  # On the path to the last node, by depth.
    for node, branches in visits:
        left[node.depth :] = [branches]
        if node.depth:
            left[-2] -= 1
    depths = [depth for depth, branches in enumerate(left, 1) if branches > 0]
    return [Node(depth, "", "open") for depth in reversed(depths or [0])]


def _under_one_root(nodes: list[Node]) -> list[Node]:
    """Each answer of the goal has a tree of its own."""
    if sum(node.depth == 0 for node in nodes) == 1:
        return nodes
    joined, answers = [Node(0, "", "choice")], 0
    for node in nodes:
        answers += node.depth == 0
        decision = node.decision if node.depth or node.state == "open" else f"answer {answers}"
        joined.append(node._replace(depth=node.depth + 1, decision=decision))
    return joined


def _line(node: Node) -> str:
    found = {"choice": "", "failure": "fail", "open": "..."}.get(node.state)
    parts = [node.decision, term_text(node.solution) if found is None else found]
    return indented(node.depth, ": ".join(filter(None, parts)))


# The debugger's ports for one goal.

_keys = itertools.count()


class Trace(Pictured):
    """The `steps` of a goal, and its first `answer` or the `error` that it raised, if any.

    Unless it is `complete`, the goal was cut off, and having no answer does not mean failure.
    """

    def __init__(
        self, ports: list[Any], answer: Answer | None, error: ProgramError | None, cut_off: str
    ) -> None:
        self._ports = ports  # Flat, unlike the calls, which may nest too deeply to be copied.
        self.steps = _steps_and_calls(ports)[0]
        self.answer, self.error, self.complete = answer, error, not cut_off
        if cut_off:
            self._ending = f"Incomplete: {cut_off}"
        else:
            self._ending = f"Error: {error}" if error else f"{answer or 'false'}."

    def __repr__(self) -> str:
        lines = (indented(depth, f"{port.title()}: {goal}") for port, depth, goal in self.steps)
        return "\n".join([*lines, self._ending])

    def svg(self) -> str:
        """The picture of the call tree."""
        from pylogic.core.tree_pictures import draw_calls

        return draw_calls(_steps_and_calls(self._ports)[1], self._ending)


def record(database: Database, goal: Goal, limit: int | None, timeout: float | None) -> Trace:
    most, key = most_steps(limit), next(_keys)
    goal.check(database, timeout)
    arguments, read = [*goal.arguments, key, most], partial(goal.reader, database)
    answer, stopped = None, None
    try:
        answer = database.run(
            "bridge_queries:traced_answers", arguments, timeout, read, goal.encoded
        )
    except (ProgramError, SolveTimeout) as error:
        stopped = error
    finally:
        ports = database.run("bridge_tracer:take_ports", [key])
    if len(ports) > most:
        return Trace(ports[:most], None, None, f"cut off at the limit of {counted(most, 'port')}")
    if isinstance(stopped, SolveTimeout):
        return Trace(ports, None, None, f"cut off, {stopped}")
    return Trace(ports, answer, stopped, "")


def _steps_and_calls(ports: list[Any]) -> tuple[list[Step], list[Step | Call]]:
    """A call's first port names its caller's frame. A frame belongs to the last call to take it."""
    top = Call([])
    steps, frames = [], {"none": (0, top)}
    for port, frame, caller, goal in ports:
        if caller != "known":
            depth, parent = frames[caller]
            frames[frame] = depth + 1, Call([])
            parent.history.append(frames[frame][1])
        depth, called = frames[frame]
        steps.append(Step(port, depth, goal))
        called.history.append(steps[-1])
    return steps, top.history
