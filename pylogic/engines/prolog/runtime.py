"""The one SWI-Prolog of this process: starting it, and loading the programs in prolog/."""

from __future__ import annotations

import os
import sys
import threading
from contextlib import suppress
from functools import cache
from importlib.util import source_hash
from pathlib import Path
from typing import Any

from pylogic.engines.swipl import import_janus
from pylogic.errors import ProgramError
from pylogic.programs import prolog_program

_loading = threading.RLock()
_modules: dict[str, str] = {}
# A fork must not copy a half-loaded program, nor a lock that nobody is left to release.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_loading.acquire, after_in_parent=_loading.release, after_in_child=_loading.release
    )


def call(goal: str, **inputs: object) -> dict[str, Any]:
    """Run a fixed goal once. Janus keeps every distinct text for good, so data goes in `inputs`."""
    janus = import_janus()
    try:
        outputs: dict[str, Any] = janus.query_once(goal, inputs)
    except janus.PrologError as error:
        message = error_text(error)
    else:
        return outputs
    # Raised out here to keep no link to janus's exception, which crashes whoever unpickles it.
    raise ProgramError(message)


def error_text(error: Exception) -> str:
    """Prolog's message. When janus cannot convert an answer, the next call raises once more."""
    try:
        return str(error)
    except import_janus().PrologError:
        return str(error)


def load_program(name: str) -> str:
    """Load prolog/<name>.pl, or the file at an absolute path, and the bridge. Gives its module."""
    if name in _modules:
        return _modules[name]
    with _loading:
        folder, file = _start(), str(prolog_program(name))
        if Path(name).is_absolute():  # The cache's key covers only our own sources.
            errors = call(
                "statistics(errors, _Before), load_files(File:File, [encoding(utf8)]), "
                "statistics(errors, _After), Errors is _After - _Before",
                File=file,
            )
            if errors["Errors"]:
                raise ProgramError(f"{name} did not load")
        else:
            # After an edit, what we compile beside the modules already loaded fits neither version.
            _load(name, folder if folder == _cache_folder() else Path(os.devnull))
        header = call("source_file_property(File, module(Module))", File=file)
        _modules[name] = header["Module"] or file
    return _modules[name]


def _load(name: str, folder: Path) -> None:
    file = prolog_program(name)
    call("bridge_cache:load_compiled(File, Folder)", File=str(file), Folder=str(folder))


@cache
def deepen_stack() -> None:
    """Prolog writes and asserts by recursion in C and, embedded, cannot catch an overflow.

    Linux leaves 128 MB below the main thread's stack, whatever the limit was at the start.
    """
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
        wanted = 120 * 2**20 if hard == resource.RLIM_INFINITY else min(hard, 120 * 2**20)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            resource.setrlimit(resource.RLIMIT_STACK, (wanted, hard))


@cache
def _start() -> Path:
    """Start SWI-Prolog and the bridge, and return the folder for its compiled files."""
    call("set_prolog_gc_thread(false)")  # That thread would not survive a fork.
    call("use_module(Loader, [])", Loader=str(prolog_program("bridge/cache")))
    folder = _cache_folder()
    with suppress(OSError):  # Without the folder, programs load from source.
        folder.mkdir(parents=True, exist_ok=True)
    _load("bridge", folder)
    call(
        "assertz((bridge_watch:call_python(_Call, _Result) :- py_call(Module:_Call, _Result)))",
        Module=f"{__package__}.watcher",
    )
    return folder


def _cache_folder() -> Path:
    system = call("current_prolog_flag(version, Version), current_prolog_flag(home, Home)")
    sources = sorted(prolog_program("bridge").parent.rglob("*.pl"))
    key = repr([system, sources]).encode() + b"\0".join(map(Path.read_bytes, sources))
    return _user_cache() / "pylogic" / "qlf" / source_hash(key).hex()


def _user_cache() -> Path:
    """Importing platformdirs would take longer than loading a compiled program."""
    if chosen := os.environ.get("XDG_CACHE_HOME"):
        return Path(chosen)
    usual = {"darwin": "Library/Caches", "win32": "AppData/Local"}
    try:
        return Path.home() / usual.get(sys.platform, ".cache")
    except RuntimeError:  # A user without a home, as in some containers.
        return Path(os.devnull)
