"""The one SWI-Prolog of this process: starting it, and loading the programs in prolog/."""

from __future__ import annotations

import atexit
import os
import sys
import threading
from functools import cache
from pathlib import Path
from typing import Any

from pylogic.logic.errors import ProgramError
from pylogic.logic.prolog.cache import NOWHERE, cache_folder, seal, sealed_files
from pylogic.logic.prolog.watcher import running
from pylogic.logic.shipped import prolog_program
from pylogic.logic.swipl import import_janus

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
    # A finalizer may run in the middle of a search, and must not be stopped in its place.
    if watcher := running.get(threading.get_ident()):
        watcher.errands += 1
    try:
        outputs: dict[str, Any] = janus.query_once(goal, inputs)
    except janus.PrologError as error:
        message = error_text(error)
    else:
        return outputs
    finally:
        if watcher:
            watcher.errands -= 1
    # Raised out here to keep no link to janus's exception, which crashes whoever unpickles it.
    raise ProgramError(message)


def error_text(error: Exception) -> str:
    """Prolog's message. When janus cannot convert an answer, the next call raises once more."""
    try:
        return str(error)
    except import_janus().PrologError:
        return str(error)


def load_program(name: str) -> str:
    """The module of prolog/<name>.pl, or of the file at an absolute path. It is loaded once."""
    if name not in _modules:
        with _loading:
            folder = _start()
            _modules[name] = _load(name, NOWHERE if Path(name).is_absolute() else folder)
    return _modules[name]


def _load(name: str, folder: Path) -> str:
    loaded = call(
        "statistics(errors, Before), "
        "bridge_cache:load_program(File, Folder, Sealed, Module, Drafts), "
        "statistics(errors, After)",
        File=str(prolog_program(name)),
        Folder=str(folder),
        Sealed=list(sealed_files(folder).items()),
    )
    # The folder's name covers only prolog/. After an edit there, what we compile beside the
    # modules already loaded fits neither version.
    seal(folder, loaded["Drafts"] if loaded["Drafts"] and folder == _cache_folder() else [])
    if loaded["After"] > loaded["Before"]:
        raise ProgramError(f"{prolog_program(name)} did not load")
    return str(loaded["Module"])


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
    # A Handle that lasts until Python exits would find janus gone, and complain.
    atexit.register(setattr, import_janus().Term, "__del__", lambda _: None)
    call("use_module(Loader, [])", Loader=str(prolog_program("bridge/cache")))
    folder = _cache_folder()
    _load("bridge", folder)
    call(
        "assertz(bridge_watch:(call_python(_Call, _Out) :- janus:py_call(Module:_Call, _Out))),"
        "assertz(bridge_tokens:(janus_goal(_Goal) :- janus:_Goal))",
        Module=f"{__package__}.watcher",
    )
    return folder


def _cache_folder() -> Path:
    system = call("current_prolog_flag(version, Version), current_prolog_flag(home, Home)")
    return cache_folder(system)
