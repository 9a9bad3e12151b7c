"""CLP(FD)'s pending constraints as a CP-SAT model. This runs in Prolog's worker, for cp_sat.pl.

CLP(FD) has already taken each expression apart, so a few operations are all that is left. The
model may allow too much, as Prolog checks every solution, but it must never allow too little.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import pairwise, product
from math import prod
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, NamedTuple

GREATEST = 2**62 - 1
LARGEST_TABLE = 250_000
SECONDS_TO_WAIT = 0.02
_COMPARISONS = {
    "#=": (operator.eq, operator.ne),
    "#\\=": (operator.ne, operator.eq),
    "#>=": (operator.ge, operator.lt),
    "#=<": (operator.le, operator.gt),
    "#>": (operator.gt, operator.le),
    "#<": (operator.lt, operator.ge),
}
# None where CLP(FD) has no result.
_TABULATED: dict[str, Callable[..., int | None]] = {
    "^": lambda x, y: x**y if y >= 0 else x ** (-y) if abs(x) <= 1 else None,
    "<<": lambda x, y: x << y if y >= 0 else x >> -y,
    ">>": lambda x, y: x >> y if y >= 0 else x << -y,
}


def load() -> None:
    import ortools.sat.python.cp_model  # noqa: F401


class Value(NamedTuple):
    """A linear expression with its bounds."""

    linear: Any
    low: int
    high: int


class Model:
    """A term is an integer, or a list of a name and its arguments."""

    def __init__(self, domains: list[list[list[int]]], constraints: list[Any]) -> None:
        from ortools.sat.python import cp_model

        self._domain = cp_model.Domain.from_intervals
        self._sum = cp_model.LinearExpr.sum
        self.model: Any = cp_model.CpModel()
        self._domains = domains
        _require_range(bound for domain in domains for bound in (domain[0][0], domain[-1][1]))
        self.variables = [
            self.model.new_bool_var("")
            if domain == [[0, 1]]
            else self.model.new_int_var_from_domain(self._domain(domain), "")
            for domain in domains
        ]
        self._equals: dict[tuple[int, int], Any] = {}
        self._defined: list[Any] = []  # where the operations of the constraint at hand have results
        for constraint in constraints:
            self._post(constraint)

    def _post(self, term: Any, only_if: Sequence[Any] = ()) -> None:
        name, *arguments = term
        if name in _COMPARISONS:
            self._defined = []
            left, right = (self.value(each).linear for each in arguments)
            self.model.add(_COMPARISONS[name][0](left, right)).only_enforce_if(only_if)
            self.model.add_bool_and(self._defined).only_enforce_if(only_if)
        elif name == "#==>":
            self._post(arguments[1], [self._truth(arguments[0])])
        elif name == "#<==>":
            self._reify(arguments[0], self._truth(arguments[1]))
        elif method := getattr(self, f"_post_{name}", None):
            method(*arguments)

    # Truth values

    def _truth(self, term: Any) -> Any:
        if isinstance(term, int):
            return self.model.new_constant(term)
        if term[0] == "v":
            return self.variables[term[1]]
        self._reify(term, literal := self.model.new_bool_var(""))
        return literal

    def _reify(self, term: Any, literal: Any) -> None:
        name, *arguments = term
        if name in _COMPARISONS:
            self._defined = []
            left, right = (self.value(each).linear for each in arguments)
            holds, fails = (compare(left, right) for compare in _COMPARISONS[name])
            self.model.add(holds).only_enforce_if(literal)
            self.model.add_bool_and(self._defined).only_enforce_if(literal)
            self.model.add(fails).only_enforce_if([~literal, *self._defined])
        elif name == "in":
            value, intervals = self.value(arguments[0]).linear, _finite(arguments[1])
            inside = self._domain(intervals)
            outside = inside.complement().intersection_with(self._domain([[-GREATEST, GREATEST]]))
            self.model.add_linear_expression_in_domain(value, inside).only_enforce_if(literal)
            self.model.add_linear_expression_in_domain(value, outside).only_enforce_if(~literal)
        elif name == "tuples_in":
            [tuple_], rows = _items(arguments[0]), [_items(row) for row in _items(arguments[1])]
            cells = [self._variable(each) for each in _items(tuple_)]
            self.model.add_allowed_assignments(cells, rows).only_enforce_if(literal)
            self.model.add_forbidden_assignments(cells, rows).only_enforce_if(~literal)
        elif name in ("#/\\", "#\\/", "#\\"):
            parts = [self._truth(each) for each in arguments]
            if name != "#/\\":
                parts, literal = [~each for each in parts], ~literal if name == "#\\/" else literal
            self.model.add_bool_and(parts).only_enforce_if(literal)
            self.model.add_bool_or([literal, *(~each for each in parts)])

    def _equal(self, term: Any, number: int) -> Any:
        """One literal for each variable and value, so that CP-SAT sees what constraints share."""
        if isinstance(term, int):
            return term == number
        if (term[1], number) not in self._equals:
            self._equals[term[1], number] = self._truth(["#=", term, number])
        return self._equals[term[1], number]

    def _values(self, term: Any) -> list[range]:
        intervals = [[term, term]] if isinstance(term, int) else self._domains[term[1]]
        return [range(low, high + 1) for low, high in intervals]

    # Arithmetic

    def value(self, term: Any) -> Value:
        if isinstance(term, int):
            _require_range([term])
            return Value(term, term, term)
        name, *arguments = term
        if name == "v":
            domain = self._domains[arguments[0]]
            return Value(self.variables[arguments[0]], domain[0][0], domain[-1][1])
        values = [self.value(each) for each in arguments]
        if name in ("+", "-", "\\"):
            if name != "+":
                last = values.pop()
                values += [
                    Value(-last.linear, -last.high, -last.low),
                    *[Value(-1, -1, -1)] * (name == "\\"),
                ]
            linear, low, high = zip(*values, strict=True)
            return Value(self._sum(linear), sum(low), sum(high))
        if name in ("min", "max", "abs"):
            return self._extreme(name, values)
        if name in ("//", "rem", "div", "mod", "rdiv"):
            return self._division(name, *values)
        if name == "*" or (name == "^" and isinstance(arguments[1], int) and 0 < arguments[1] < 64):
            return reduce(self._product, values if name == "*" else values[:1] * arguments[1])
        if name in _TABULATED:
            return self._tabulated(name, arguments)
        return self._bitwise(name, values)

    def _new(self, low: int, high: int) -> Value:
        _require_range([low, high])
        return Value(self.model.new_int_var(low, high, ""), low, high)

    def _variable(self, term: Any) -> Any:
        return self.model.new_constant(term) if isinstance(term, int) else self.value(term).linear

    def _product(self, x: Value, y: Value) -> Value:
        corners = [a * b for a in x[1:] for b in y[1:]]
        if isinstance(x.linear, int) or isinstance(y.linear, int):
            return Value(x.linear * y.linear, min(corners), max(corners))
        result = self._new(min(corners), max(corners))
        self.model.add_multiplication_equality(result.linear, [x.linear, y.linear])
        return result

    def _extreme(self, name: str, values: list[Value]) -> Value:
        if name == "abs":
            values.append(Value(-values[0].linear, -values[0].high, -values[0].low))
        pick, (linear, low, high) = min if name == "min" else max, zip(*values, strict=True)
        result = self._new(pick(low), pick(high))
        add = self.model.add_min_equality if name == "min" else self.model.add_max_equality
        add(result.linear, linear)
        return result

    def _division(self, name: str, x: Value, y: Value) -> Value:
        """The remainder has the sign of y for div and mod, and that of x for // and rem."""
        most_x, most_y = (max(-each.low, each.high) for each in (x, y))
        quotient, rest = self._new(-most_x, most_x), self._new(-most_y, most_y)
        self._defined.append(defined := self._holds(y.linear != 0, y.linear == 0))
        whole = self._product(y, quotient).linear + rest.linear
        self.model.add(whole == x.linear).only_enforce_if(defined)
        size = self._extreme("abs", [y]).linear
        signed = y.linear if name in ("div", "mod") else x.linear
        is_positive = self._holds(signed >= 0, signed < 0)
        for literal, part in (is_positive, rest.linear), (~is_positive, -rest.linear):
            self.model.add(part >= 0).only_enforce_if([defined, literal])
            self.model.add(part < size).only_enforce_if([defined, literal])
        for unused in quotient, rest:
            self.model.add(unused.linear == 0).only_enforce_if(~defined)
        if name == "rdiv":
            self._defined.append(self._holds(rest.linear == 0, rest.linear != 0))
        return rest if name in ("rem", "mod") else quotient

    def _holds(self, relation: Any, opposite: Any) -> Any:
        literal = self.model.new_bool_var("")
        self.model.add(relation).only_enforce_if(literal)
        self.model.add(opposite).only_enforce_if(~literal)
        return literal

    def _tabulated(self, name: str, arguments: list[Any]) -> Value:
        ranges = [self._values(each) for each in arguments]
        if prod(sum(map(len, each)) for each in ranges) > LARGEST_TABLE:
            raise ValueError(f"for CP-SAT, the operands of {name} have too many values")
        if max(abs(value) for each in ranges[1] for value in (each[0], each[-1])) > 4096:
            raise ValueError(f"for CP-SAT, the right operand of {name} is too large")
        pairs = product(*([value for part in each for value in part] for each in ranges))
        rows = [(*pair, it) for pair in pairs if (it := _TABULATED[name](*pair)) is not None]
        rows = [row for row in rows if abs(row[2]) <= GREATEST]  # The result's own domain is less.
        result = self._new(*(pick([0, *(row[2] for row in rows)]) for pick in (min, max)))
        self.model.add_allowed_assignments([*map(self._variable, arguments), result.linear], rows)
        return result

    def _bitwise(self, name: str, values: list[Value]) -> Value:
        """In two's complement. msb, lsb and popcount are for numbers that are not negative."""
        width = 1 + max(abs(bound) for each in values for bound in each[1:]).bit_length()
        weights = [*(2**place for place in range(width - 1)), -(2 ** (width - 1))]
        bits = [[self.model.new_bool_var("") for _ in weights] for _ in values]
        for value, own in zip(values, bits, strict=True):
            self.model.add(value.linear == self._sum(list(map(operator.mul, weights, own))))
        if name == "popcount":
            return Value(self._sum(bits[0]), 0, width)
        if name in ("msb", "lsb"):
            unset = 0 if name == "msb" else width
            places = [Value(unset + (n - unset) * bit, 0, width) for n, bit in enumerate(bits[0])]
            return self._extreme("max" if name == "msb" else "min", places)
        both = [
            self._product(Value(a, 0, 1), Value(b, 0, 1)).linear for a, b in zip(*bits, strict=True)
        ]
        common = self._sum(list(map(operator.mul, weights, both)))
        total = values[0].linear + values[1].linear
        linear = {"/\\": common, "\\/": total - common, "xor": total - 2 * common}[name]
        return Value(linear, weights[-1], -weights[-1])

    # Global constraints

    def _linear(self, items: Any) -> list[Any]:
        return [self.value(each).linear for each in _items(items)]

    def _post_all_different(self, items: Any) -> None:
        self.model.add_all_different(self._linear(items))

    _post_all_distinct = _post_all_different

    def _post_element(self, index: Any, items: Any, value: Any) -> None:
        entries, result = _items(items), self.value(value).linear
        if isinstance(index, int) or not all(isinstance(each, int) for each in entries):
            self.model.add_element(self.value(index).linear - 1, self._linear(items), result)
            return
        picks = [
            (self._equal(index, n), entries[n - 1]) for each in self._values(index) for n in each
        ]
        self.model.add(result == self._sum([literal * entry for literal, entry in picks]))

    def _post_tuples_in(self, tuples: Any, relation: Any) -> None:
        rows = [_items(row) for row in _items(relation)]
        for each in map(_items, _items(tuples)):
            fitting = [row for row in rows if len(row) == len(each)]
            self.model.add_allowed_assignments(list(map(self._variable, each)), fitting)

    def _post_global_cardinality(self, items: Any, pairs: Any) -> None:
        for _, key, count in _items(pairs):
            having = (it for it in _items(items) if any(key in each for each in self._values(it)))
            self.model.add(
                self._sum([self._equal(it, key) for it in having]) == self.value(count).linear
            )

    def _post_circuit(self, items: Any) -> None:
        self.model.add_circuit(
            (node, successor, self._equal(term, successor))
            for node, term in enumerate(_items(items), 1)
            for each in self._values(term)
            for successor in each
        )

    def _post_lex_chain(self, lists: Any) -> None:
        for first, second in pairwise(map(self._linear, _items(lists))):
            equal_so_far: list[Any] = []
            for a, b in zip(first, second, strict=True):
                self.model.add(a <= b).only_enforce_if(equal_so_far)
                equal_so_far = [*equal_so_far, self._holds(a == b, a != b)]

    def _interval(self, start: Any, size: Any) -> Any:
        begin, length = self.value(start), self.value(size)
        if isinstance(size, int):
            return self.model.new_fixed_size_interval_var(begin.linear, size, "")
        end = self._new(begin.low + length.low, begin.high + length.high)
        return self.model.new_interval_var(begin.linear, length.linear, end.linear, "")

    def _post_serialized(self, starts: Any, durations: Any) -> None:
        self.model.add_no_overlap(list(map(self._interval, _items(starts), _items(durations))))

    def _post_cumulative(self, tasks: Any, limit: int) -> None:
        numbers = list(map(_items, _items(tasks)))
        intervals = [self._interval(start, duration) for start, duration, _, _ in numbers]
        self.model.add_cumulative(intervals, [self.value(it[3]).linear for it in numbers], limit)

    def _post_disjoint2(self, rectangles: Any) -> None:
        across, down = (
            [self._interval(*each[at : at + 2]) for each in _items(rectangles)] for at in (1, 3)
        )
        self.model.add_no_overlap_2d(across, down)


def _items(term: Any) -> list[Any]:
    return list(term[1:])


def _finite(intervals: list[list[Any]]) -> list[list[int]]:
    ends = {"inf": -GREATEST, "sup": GREATEST}
    return [[max(-GREATEST, min(GREATEST, ends.get(it, it))) for it in each] for each in intervals]


def _require_range(numbers: Any) -> None:
    for number in numbers:
        if abs(number) > GREATEST:
            shown = number if number.bit_length() < 200 else "a huge number"
            raise ValueError(f"{shown} is beyond CP-SAT's range of 62 bits")


class Search:
    """Runs in a thread of its own, and hands Prolog one solution at a time.

    Two solutions differ in the first `shown` variables. With `objectives`, each is cheaper than the
    last that Prolog accepted.
    """

    def __init__(
        self,
        domains: list[Any],
        constraints: list[Any],
        shown: int,
        objectives: list[Any],
        seed: int,
    ) -> None:
        self._shown, self._seed = shown, seed % 2**31
        self._replies: SimpleQueue[Any] = SimpleQueue()
        self._verdicts: SimpleQueue[bool] = SimpleQueue()
        self._is_closed = self._awaits_verdict = False
        self._solver: Any = None
        Thread(target=self._run, args=(domains, constraints, objectives), daemon=True).start()

    def next(self, verdict: str) -> Any:
        """`verdict` is on the solution before."""
        if self._awaits_verdict:
            self._awaits_verdict = False
            self._verdicts.put(verdict == "accepted")
        try:
            reply = self._replies.get(timeout=SECONDS_TO_WAIT)
        except Empty:
            return "waiting"
        self._awaits_verdict = True
        return reply

    def close(self) -> None:
        self._is_closed = True
        self._verdicts.put(False)

    def _run(self, domains: list[Any], constraints: list[Any], objectives: list[Any]) -> None:
        try:
            self._built = Model(domains, constraints)
            if fault := self._built.model.validate():
                raise ValueError(f"a number is beyond CP-SAT's range: {fault.partition(':')[0]}")
            if objectives:
                self._optimise([self._built.value(each).linear for each in objectives])
            else:
                self._list()
            self._replies.put("done")
        except Exception as error:  # Prolog must not wait for ever.
            self._replies.put(("error", str(error) or type(error).__name__))

    def _offer(self, values: list[int]) -> bool:
        if self._is_closed:
            return False
        self._replies.put(("values", values))
        return self._verdicts.get()

    def _list(self) -> None:
        """Enumerating does without presolve, so the first solution is sought by itself.

        Variables that are not shown can repeat a solution very often. Then it starts again.
        """
        seen: set[tuple[int, ...]] = set()
        is_over = False
        while not (is_over or self._is_closed):
            before, repeats, is_over = set(seen), 0, True
            for values in self._solutions(self._built.model, enumerates=bool(before)):
                if (key := tuple(values[: self._shown])) in seen:
                    repeats += 1
                else:
                    seen.add(key)
                    self._offer(values)
                if not before or repeats > len(seen) + 100:
                    is_over = not self._shown
                    break
            self._forbid(seen - before)

    def _optimise(self, costs: list[Any]) -> None:
        model, best = self._built.model, None
        for cost in costs:
            is_over = False
            while not (is_over or self._is_closed):
                step, is_over = model.clone(), True
                step.minimize(cost)
                if best is not None:
                    step.add(cost < self._at(cost, best))
                for values in self._solutions(step, skips=True):
                    if not (is_over := self._offer(values)):
                        self._forbid({tuple(values[: self._shown])})
                        break
                    best = values
            if best is None:
                return
            model.add(cost == self._at(cost, best))

    def _at(self, cost: Any, values: list[int]) -> int:
        return cost if isinstance(cost, int) else values[cost.index]

    def _forbid(self, rows: set[tuple[int, ...]]) -> None:
        if not self._shown:
            self._built.model.add_bool_or([])
        elif rows:
            shown = self._built.variables[: self._shown]
            self._built.model.add_forbidden_assignments(shown, sorted(rows))

    def _solutions(
        self, model: Any, *, enumerates: bool = False, skips: bool = False
    ) -> Iterator[list[int]]:
        """With `skips`, the solver does not wait, and only its newest solution is given."""
        from ortools.sat.python import cp_model

        found: SimpleQueue[Any] = SimpleQueue()
        wanted: SimpleQueue[None] = SimpleQueue()
        count = len(self._built.variables)

        class Reader(cp_model.CpSolverSolutionCallback):
            def on_solution_callback(self) -> None:
                found.put(list(self.response_proto.solution)[:count])
                if not skips:
                    wanted.get()

        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1  # so that the same seed gives the same solutions
        solver.parameters.random_seed = self._seed
        solver.parameters.catch_sigint_signal = False
        solver.parameters.enumerate_all_solutions = enumerates
        thread = Thread(target=lambda: found.put(solver.solve(model, Reader())), daemon=True)
        thread.start()
        try:
            yield from self._received(found, wanted, skips)
        finally:
            while thread.is_alive():  # A stop that comes before the search has begun is lost.
                solver.stop_search()
                wanted.put(None)
                thread.join(SECONDS_TO_WAIT)

    def _received(
        self, found: SimpleQueue[Any], wanted: SimpleQueue[None], skips: bool
    ) -> Iterator[list[int]]:
        from ortools.sat.python import cp_model

        newest = None
        while not self._is_closed:
            try:
                item = found.get(timeout=0 if newest else SECONDS_TO_WAIT)
            except Empty:
                item = None
            if newest and not (skips and isinstance(item, list)):
                yield newest
                wanted.put(None)
            newest = item if isinstance(item, list) else None
            if item is not None and newest is None:
                if item not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
                    raise ValueError(f"CP-SAT stopped before the end of the search: {item}")
                return
