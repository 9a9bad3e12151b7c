"""Making the Prolog engine work in this environment: find or fetch SWI-Prolog, then build janus."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Callable, Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from pylogic.logic.errors import EngineUnavailable
from pylogic.logic.swipl import HOME_RECORD

OLDEST_VERSION = (9, 1, 12)  # janus refuses anything older
# The tests pass on this and on 10.0.2, in which a left recursion spins and does not overflow.
FETCHED_PACKAGE = "swi-prolog==9.2.9"
FETCHED_PREFIX = Path(sys.prefix, "swi-prolog")
OWN_SWIPL_ADVICE = (
    "Install SWI-Prolog 9.1.12 or later yourself (www.swi-prolog.org/download), put its `swipl` on "
    "PATH, and run `pylogic install-prolog` again."
)
PROBE = """
from pylogic.logic.swipl import import_janus
assert import_janus().query_once("exists_source(library(clpfd))")["truth"]
"""

Report = Callable[[str], None]


class Swipl(NamedTuple):
    program: Path
    version: tuple[int, ...]
    home: str

    def __str__(self) -> str:
        return f"SWI-Prolog {'.'.join(map(str, self.version))} ({self.program})"


def install_prolog(report: Report) -> None:
    """Does nothing where Prolog already works. Raises EngineUnavailable, naming the fix."""
    if _python("-c", PROBE).returncode == 0:
        report("The Prolog engine already works.")
        return
    _require_writable_environment()
    compiler = _find_compiler()
    own = _users_swipl(report)
    if own is not None:
        try:
            _build_janus(own, compiler, report)
        except EngineUnavailable as error:
            report(f"{error}\nTrying conda-forge's SWI-Prolog instead.")
            own = None
    if own is None:
        fetched = _fetch_swipl(report)
        _build_janus(fetched, compiler, report)
        _offer_as_command(fetched)
    report("The Prolog engine is ready.")


def describe_swipl(program: Path) -> Swipl | None:
    """What a swipl says about itself, or None if it does not run."""
    try:
        dump = _run(program, "--dump-runtime-variables").stdout
    except OSError:
        return None
    variables = dict(re.findall(r'^(\w+)="(.*)";$', dump, flags=re.MULTILINE))
    if "PLVERSION" not in variables:
        return None
    number = int(variables["PLVERSION"])
    return Swipl(program, (number // 10000, number // 100 % 100, number % 100), variables["PLBASE"])


def _require_writable_environment() -> None:
    if not os.access(sys.prefix, os.W_OK):
        raise EngineUnavailable(
            f"cannot write to {sys.prefix}: install pylogic in a virtual environment "
            "(`python3 -m venv .venv`), and run `pylogic install-prolog` there"
        )


def _find_compiler() -> str:
    names = [os.environ.get("CC", ""), "gcc", "cc", "clang", "cl"]
    compiler = next((name for name in names if name and shutil.which(name.split()[0])), None)
    if compiler is None:
        raise EngineUnavailable(
            "janus-swi is built from source, and there is no C compiler: install one "
            "(Debian: `apt install gcc`; macOS: `xcode-select --install`)"
        )
    if not Path(sysconfig.get_path("include"), "Python.h").is_file():
        raise EngineUnavailable(
            "janus-swi is built from source, and Python's headers are missing: install them "
            "(Debian: `apt install python3-dev`)"
        )
    return compiler


def _users_swipl(report: Report) -> Swipl | None:
    program = shutil.which(os.environ.get("SWIPL", "swipl"))
    swipl = describe_swipl(Path(program)) if program else None
    if swipl is not None and swipl.version < OLDEST_VERSION:
        report(f"{swipl} is too old for janus, and is left as it is.")
        return None
    return swipl


def _fetch_swipl(report: Report) -> Swipl:
    report(f"Fetching SWI-Prolog from conda-forge into {FETCHED_PREFIX}")
    # The fetcher is large and needed only now, so it stays out of the environment.
    with tempfile.TemporaryDirectory() as tools:
        _require(
            _pip_install("--target", tools, "py-rattler"),
            f"could not download py-rattler. Is the network up? Otherwise: {OWN_SWIPL_ADVICE}",
        )
        fetch = _python(
            "-m", "pylogic.logic.conda", FETCHED_PREFIX, FETCHED_PACKAGE, env={"PYTHONPATH": tools}
        )
    _require(fetch, f"could not fetch SWI-Prolog. {OWN_SWIPL_ADVICE}")
    swipl = describe_swipl(FETCHED_PREFIX / "bin" / "swipl")
    if swipl is None:
        raise EngineUnavailable(f"conda-forge's SWI-Prolog does not run here. {OWN_SWIPL_ADVICE}")
    return swipl


def _build_janus(swipl: Swipl, compiler: str, report: Report) -> None:
    report(f"Building janus-swi for {swipl}")
    env = {"SWIPL": str(swipl.program)}
    if sys.platform == "linux":
        # Python's own flags fail on gcc 16, and in folders with spaces.
        env |= {"CC": compiler, "LDSHARED": f"{compiler} -shared", "CFLAGS": "-O2 -std=gnu17"}
    # A cached wheel would point at the libswipl of whichever environment built it.
    build = _pip_install("--no-cache-dir", "--force-reinstall", "janus-swi>=1.5", env=env)
    _require(build, "could not build janus-swi. Is the network up?")
    HOME_RECORD.parent.mkdir(parents=True, exist_ok=True)
    HOME_RECORD.write_text(swipl.home, encoding="utf-8")
    _require(_python("-c", PROBE), f"janus-swi does not start with {swipl}.")


def _offer_as_command(swipl: Swipl) -> None:
    link = Path(sysconfig.get_path("scripts"), "swipl")
    if link.is_symlink():
        link.unlink()
    if not link.exists():
        link.symlink_to(swipl.program)


def _require(step: subprocess.CompletedProcess[str], problem: str) -> None:
    if step.returncode != 0:
        last_lines = (step.stdout + step.stderr).strip().splitlines()[-12:]
        raise EngineUnavailable("\n    ".join([problem, *last_lines]))


def _pip_install(
    *arguments: str, env: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    if find_spec("pip") is None:
        _require(_python("-m", "ensurepip"), "this environment has no pip: install it.")
    quietly = ("--quiet", "--disable-pip-version-check", "--retries", "1")
    return _python("-m", "pip", "install", *quietly, *arguments, env=env)


def _python(
    *arguments: str | Path, env: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    return _run(sys.executable, *arguments, env=env)


def _run(
    *command: str | Path, env: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    inherited = {name: value for name, value in os.environ.items() if name != "SWI_HOME_DIR"}
    return subprocess.run(
        command,
        env=inherited | dict(env or {}),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
