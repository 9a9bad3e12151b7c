"""Finding the SWI-Prolog that the user has."""

from __future__ import annotations

import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pylogic.logic.installing.commands import run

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
