"""`pylogic install-prolog`: finding or fetching SWI-Prolog, and building janus for it."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from pylogic.core.errors import EngineUnavailable
from pylogic.prolog.swipl import HOME_RECORD, app_advice, app_libraries

# Running Python, pip and swipl.

Step = subprocess.CompletedProcess[str]


def require(step: Step, problem: str) -> None:
    if step.returncode != 0:
        last_lines = (step.stdout + step.stderr).strip().splitlines()[-12:]
        raise EngineUnavailable("\n    ".join([problem, *last_lines]))


def pip_install(*arguments: str, **environment: str) -> Step:
    if find_spec("pip") is None:  # as after `uv tool install`
        if uv := shutil.which("uv"):
            command = (uv, "pip", "install", "--quiet", "--python", sys.executable)
            return run(*command, *arguments, **environment)
        require(
            python("-m", "ensurepip"),
            "this environment has no pip: install it (Debian: `apt install python3-venv`).",
        )
    quietly = ("--quiet", "--disable-pip-version-check", "--retries", "1")
    return python("-m", "pip", "install", *quietly, *arguments, **environment)


def python(*arguments: str | Path, **environment: str) -> Step:
    return run(sys.executable, *arguments, **environment)


def run(*command: str | Path, **environment: str) -> Step:
    inherited = {name: value for name, value in os.environ.items() if name != "SWI_HOME_DIR"}
    return subprocess.run(
        command,
        env=inherited | environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )


# Finding the SWI-Prolog that the user has.

# janus builds from 9.1.19 on. But until late in 2024 SWI-Prolog crashed on engines and threads as
# we use them. These are the stable and the development release of that December.
OLDEST_STABLE, OLDEST_DEVELOPMENT = (9, 2, 9), (9, 3, 17)
# Homebrew on Apple silicon and on Intel, MacPorts, the installer of 10.1.10 on, and the disk image.
MACOS_FOLDERS = (
    "/opt/homebrew/bin",
    "/usr/local/bin",
    "/opt/local/bin",
    "/Applications/swipl-win.app/Contents/MacOS",
    "/Library/Frameworks/swipl.framework/Versions/A/bin",
    "/Applications/SWI-Prolog.app/Contents/MacOS",
    "~/Applications/SWI-Prolog.app/Contents/MacOS",
)


class Swipl(NamedTuple):
    program: Path
    version: tuple[int, ...]
    home: Path

    def __str__(self) -> str:
        return f"SWI-Prolog {dotted(self.version)} ({self.program})"

    @property
    def is_too_old(self) -> bool:
        return self.version < OLDEST_STABLE or (9, 3) <= self.version < OLDEST_DEVELOPMENT


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def describe(program: Path) -> Swipl | None:
    """What a swipl says about itself, or None if it does not run."""
    try:
        dump = run(program, "--dump-runtime-variables").stdout
    except OSError:
        return None
    variables = dict(re.findall(r'^(\w+)="(.*)";$', dump, flags=re.MULTILINE))
    if "PLVERSION" not in variables:
        return None
    number, home = int(variables["PLVERSION"]), Path(variables["PLBASE"])
    return Swipl(program, (number // 10000, number // 100 % 100, number % 100), home)


def installed() -> Iterator[Swipl]:
    """The one in SWIPL or on PATH, and then those in the folders of this system's installers."""
    programs = [shutil.which(os.environ.get("SWIPL") or "swipl")]
    programs += [shutil.which("swipl", path=folder) for folder in _installers_folders()]
    distinct = {Path(program).resolve(): Path(program) for program in programs if program}
    return filter(None, map(describe, distinct.values()))


def _installers_folders() -> list[Path]:
    folders: list[Path] = []
    if sys.platform == "darwin":
        folders += (Path(folder).expanduser() for folder in MACOS_FOLDERS)
    if sys.platform == "win32":
        import winreg

        for hive in (winreg.HKEY_LOCAL_MACHINE, winreg.HKEY_CURRENT_USER):
            with suppress(OSError), winreg.OpenKey(hive, r"Software\SWI\Prolog") as key:
                folders.append(Path(winreg.QueryValueEx(key, "home")[0], "bin"))
        folders.append(Path(os.environ.get("PROGRAMFILES", r"C:\Program Files"), "swipl", "bin"))
    return folders


# Making the Prolog engine work in this environment.

JANUS = "janus-swi>=1.5.2"
# The tests pass on this and on 10.0.2, in which a left recursion spins and does not overflow.
RATTLER = "py-rattler>=0.27,<0.31"  # Before 1.0, any release may change its names.
FETCHED_PACKAGE = "swi-prolog==9.2.9"
FETCHED_PREFIX = Path(sys.prefix, "swi-prolog")
PROBE = """
from pylogic.prolog.swipl import import_janus
assert import_janus().query_once("exists_source(library(clpfd))")["truth"]
"""

# By sys.platform.
HOW_TO_GET_SWIPL = {
    "win32": "run `winget install SWI-Prolog.SWI-Prolog`",
    "darwin": "run `brew install swi-prolog`",
}
HOW_TO_GET_COMPILER = {
    "win32": (
        "use Python 3.13 or 3.14 (`winget install Python.Python.3.13`), for which janus-swi needs "
        "none, or install Microsoft's C++ Build Tools"
    ),
    "darwin": "run `xcode-select --install`",
    "linux": "install one (Debian: `apt install gcc`)",
}

Report = Callable[[str], None]


def install_prolog(report: Report) -> None:
    """Does nothing where Prolog already works. Raises EngineUnavailable, naming the fix."""
    if python("-c", PROBE).returncode == 0:
        report("The Prolog engine already works.")
        return
    _require_writable_environment()
    swipl = _users_swipl(report)
    if sys.platform == "linux":
        swipl = _install_or_fetch(swipl, report)
    elif swipl is None:
        raise EngineUnavailable(f"SWI-Prolog was not found. {_swipl_advice()}")
    else:
        _install_janus(swipl, report)
    advice = app_advice(swipl.home)
    report(f"One step is left. {advice}" if advice else "The Prolog engine is ready.")


def _swipl_advice() -> str:
    how = HOW_TO_GET_SWIPL.get(sys.platform, "see www.swi-prolog.org/download")
    return (
        f"To get SWI-Prolog {dotted(OLDEST_STABLE)} or later, {how}. If you have it elsewhere, "
        "name its swipl in SWIPL. Then run `pylogic install-prolog` again."
    )


def _require_writable_environment() -> None:
    with suppress(OSError):  # On Windows only trying tells.
        HOME_RECORD.parent.mkdir(parents=True, exist_ok=True)
    if not (os.access(sys.prefix, os.W_OK) and HOME_RECORD.parent.is_dir()):
        raise EngineUnavailable(
            f"cannot write to {sys.prefix}: install pylogic in a virtual environment "
            "(`python -m venv .venv`), and run `pylogic install-prolog` there"
        )


def _users_swipl(report: Report) -> Swipl | None:
    for swipl in installed():
        if not swipl.is_too_old:
            return swipl
        report(f"{swipl} is too old, and is left as it is.")
    return None


def _install_or_fetch(own: Swipl | None, report: Report) -> Swipl:
    """conda-forge builds SWI-Prolog for Linux only."""
    _compiler()  # Without one, nothing is worth fetching.
    if own is not None:
        try:
            _install_janus(own, report)
        except EngineUnavailable as error:
            report(f"{error}\nTrying conda-forge's SWI-Prolog instead.")
        else:
            return own
    fetched = _fetch_swipl(report)
    _install_janus(fetched, report)
    _offer_as_command(fetched)
    return fetched


def _fetch_swipl(report: Report) -> Swipl:
    report(f"Fetching SWI-Prolog from conda-forge into {FETCHED_PREFIX}")
    # The fetcher is large and needed only now, so it stays out of the environment.
    with tempfile.TemporaryDirectory() as tools:
        require(
            pip_install("--target", tools, RATTLER),
            f"could not download py-rattler. Is the network up? {_swipl_advice()}",
        )
        fetcher = f"{__package__}.conda"
        fetch = python("-m", fetcher, FETCHED_PREFIX, FETCHED_PACKAGE, PYTHONPATH=tools)
    require(fetch, f"could not fetch SWI-Prolog. {_swipl_advice()}")
    swipl = describe(FETCHED_PREFIX / "bin" / "swipl")
    if swipl is None:
        raise EngineUnavailable(f"conda-forge's SWI-Prolog does not run here. {_swipl_advice()}")
    return swipl


def _install_janus(swipl: Swipl, report: Report) -> None:
    report(f"Installing janus-swi for {swipl}")
    # Only Windows has wheels. The newest for this Python may be older than the newest source.
    wheel = ("--only-binary", "janus-swi", "--force-reinstall", JANUS)
    if sys.platform != "win32" or pip_install(*wheel).returncode != 0:
        _build_janus(swipl)
    HOME_RECORD.write_text(str(swipl.home), encoding="utf-8")
    probe = python("-c", PROBE, **app_libraries(swipl.home))
    require(probe, f"janus-swi does not start with {swipl}.")


def _build_janus(swipl: Swipl) -> None:
    environment = {"SWIPL": str(swipl.program)}
    problem = "could not build janus-swi. Is the network up?"
    if sys.platform == "linux":
        # Python's own flags fail on gcc 16, and in folders with spaces.
        compiler = _compiler()
        environment |= {"CC": compiler, "LDSHARED": f"{compiler} -shared"}
        environment |= {"CFLAGS": "-O2 -std=gnu17"}
    elif how := HOW_TO_GET_COMPILER.get(sys.platform):
        # PATH does not tell: Microsoft's compiler is not on it, and macOS has a stub for its own.
        problem += f" It needs a C compiler: {how}."
    # A cached wheel would point at the libswipl of whichever environment built it.
    require(pip_install("--no-cache-dir", "--force-reinstall", JANUS, **environment), problem)


def _compiler() -> str:
    names = [os.environ.get("CC", ""), "gcc", "cc", "clang"]
    compiler = next((name for name in names if name and shutil.which(name.split()[0])), None)
    if compiler is None:
        how = HOW_TO_GET_COMPILER["linux"]
        raise EngineUnavailable(f"janus-swi is built from source, and needs a C compiler: {how}")
    if not Path(sysconfig.get_path("include"), "Python.h").is_file():
        raise EngineUnavailable(
            "janus-swi is built from source, and Python's headers are missing: install them "
            "(Debian: `apt install python3-dev`)"
        )
    return compiler


def _offer_as_command(swipl: Swipl) -> None:
    link = Path(sysconfig.get_path("scripts"), "swipl")
    if link.is_symlink():
        link.unlink()
    if not link.exists():
        link.symlink_to(swipl.program)
