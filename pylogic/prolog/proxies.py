"""The caller's objects, as py_call/2 meets them in the worker.

An object stays in the caller, and the worker gets a proxy that forwards what is done to it. Janus
makes Prolog data of lists, dicts and the like, so the proxy of one is also a copy.
"""

from __future__ import annotations

import builtins
import io
import pickle
import sys
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from functools import cache
from typing import Any
from weakref import WeakValueDictionary

# Janus goes by these to tell iterators and sequences, so a proxy has only those of its object.
_SPECIAL_METHODS = (
    "call str repr bool hash eq lt int float index iter next len getitem setitem contains "
    "add sub mul truediv enter exit"
)
_COPIED: dict[str, type] = {kind.__name__: kind for kind in (list, dict, set, str, int, float)}


# In the caller


class Box:
    """An object on its way to Prolog. Janus would make a list of any that it can iterate."""

    __slots__ = ("content",)

    def __init__(self, content: object) -> None:
        self.content = content

    def __reduce__(self) -> tuple[Any, ...]:
        return _boxed, _description(self.content, is_copied=False)


def serve(request: str, objects: dict[int, object]) -> str:
    """Apply a function for the worker. The objects that it may refer to are kept in `objects`."""

    def reference(value: Any) -> tuple[Any, ...] | None:
        if _is_plain(value):
            return None
        objects[id(value)] = value
        return _description(value, is_copied=True)

    try:
        function, *arguments = _loads(request, objects.__getitem__)
        return _dumps((True, function(*arguments)), reference)
    except Exception as error:
        return _dumps((False, error), reference)


def unpickled(text: str) -> Any:
    return pickle.loads(text.encode("latin-1"))


def _is_plain(value: object) -> bool:
    kind = type(value)
    return kind in (type(None), bool, int, float, str, bytes, tuple) or kind.__name__ == "Fraction"


def _description(value: Any, *, is_copied: bool) -> tuple[Any, ...]:
    """Its number, the name and methods of its class, a built-in base, and what to copy."""
    kind = type(value)
    methods = tuple(
        name
        for name in _SPECIAL_METHODS.split()
        if any(vars(each).get(f"__{name}__") for each in kind.__mro__[:-1])
    )
    base = next(each for each in kind.__mro__ if each.__module__ == "builtins").__name__
    content: Any = None
    if isinstance(value, BaseException):
        base = base if hasattr(builtins, base) else "Exception"
    elif not is_copied or not isinstance(value, (Enum, tuple, *_COPIED.values())):
        base = "object"
    elif isinstance(value, Enum):
        base, content = "str", value.name
    elif isinstance(value, Mapping):
        base, content = "dict", tuple(value.items())
    elif isinstance(value, list | set | tuple):
        base, content = "set" if isinstance(value, set) else "list", tuple(value)
    else:
        content = _COPIED[base](value)
    return id(value), kind.__name__, () if content is not None else methods, base, content


def _module(name: str) -> object:
    return sys.modules.get(name)


# In the worker

ask_caller: Callable[[Sequence[object]], Any] = NotImplemented  # The worker puts it here.
_unique: WeakValueDictionary[int, Proxy] = WeakValueDictionary()
_living: Counter[int] = Counter()


class Proxy:
    _pylogic_number: int

    def __getattribute__(self, name: str) -> Any:
        is_own = name == "_pylogic_number" or (name.startswith("__") and name != "__name__")
        return super().__getattribute__(name) if is_own else _in_caller(getattr, self, name)

    def __setattr__(self, name: str, value: object) -> None:
        if name.startswith("__"):  # as an exception's traceback
            super().__setattr__(name, value)
        else:
            _in_caller(setattr, self, name, value)

    def __str__(self) -> str:
        return str(_in_caller(str, self))

    def __repr__(self) -> str:
        return str(_in_caller(repr, self))

    def __del__(self) -> None:
        _living[self._pylogic_number] -= 1


class _Main:
    """The caller's `__main__`, whichever module that is by now."""

    __spec__ = None

    def __getattr__(self, name: str) -> Any:
        return getattr(callers_module("__main__"), name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(callers_module("__main__"), name, value)


def caller_main() -> Any:
    return _Main()


def callers_module(name: str) -> Any:
    """None if the caller has not imported it."""
    return _in_caller(_module, name)


def export(value: object) -> list[object]:
    """Its token for the caller. An object of the worker's goes only if a copy is as good."""
    if isinstance(value, Proxy):
        return ["object", value._pylogic_number]
    if isinstance(value, BaseException) or type(value).__hash__ not in (None, object.__hash__):
        try:
            return ["pickled", _dumps(value, _refuse_proxies)]
        except Exception:  # Any class may have its own way to refuse.
            return []
    return []


def live_objects() -> list[int]:
    global _living
    _living = +_living
    return list(_living)


def _boxed(*description: Any) -> Box:
    return Box(_proxy(description))


def _proxy(description: tuple[Any, ...]) -> Proxy:
    number, name, methods, base, content = description
    if content is not None:
        proxy: Proxy = _proxy_class(name, methods, base)(content)
    elif (known := _unique.get(number)) is not None:
        return known
    else:
        kind = _proxy_class(name, methods, base)
        proxy = _unique[number] = getattr(builtins, base).__new__(kind)
    vars(proxy)["_pylogic_number"] = number
    _living[number] += 1
    return proxy


@cache
def _proxy_class(name: str, methods: tuple[str, ...], base: str) -> Any:
    def forwarder(method: str) -> Callable[..., Any]:
        def forward(self: Proxy, *arguments: object, **options: object) -> Any:
            return _in_caller(_apply, self, method, arguments, options)

        return forward

    forwarders = {f"__{method}__": forwarder(f"__{method}__") for method in methods}
    return type(name, (Proxy, getattr(builtins, base)), forwarders)


def _apply(target: object, method: str, arguments: Any, options: Any) -> Any:
    """In the caller."""
    return getattr(type(target), method)(target, *arguments, **options)


def _in_caller(*call: object) -> Any:
    succeeded, result = _loads(ask_caller(["proxy", _dumps(call, _number_of)]), _proxy)
    if succeeded:
        return result
    raise result


def _number_of(value: object) -> int | None:
    if type(value).__module__.startswith("janus_swi"):
        raise TypeError("a Prolog term in janus's wrapping cannot leave the worker")
    return value._pylogic_number if isinstance(value, Proxy) else None


def _refuse_proxies(value: object) -> None:
    if _number_of(value) is not None:
        raise TypeError("it holds an object of the caller's")


# On both sides. Pickles travel as text, which janus can carry.


def _dumps(value: object, reference: Callable[[Any], object]) -> str:
    class Pickler(pickle.Pickler):
        def persistent_id(self, part: object) -> object:
            return reference(part)

    Pickler(file := io.BytesIO()).dump(value)
    return file.getvalue().decode("latin-1")


def _loads(text: str, resolve: Callable[[Any], object]) -> Any:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, reference: object) -> object:
            return resolve(reference)

    return Unpickler(io.BytesIO(text.encode("latin-1"))).load()
