"""What `install-prolog` decides on each system, with stand-ins for swipl, pip and the registry."""

import os
import subprocess
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from pylogic import EngineUnavailable
from pylogic.prolog import installing, swipl
from pylogic.prolog.installing import pip_install

APP = "SWI-Prolog.app/Contents"
FRAMEWORKS = f"{APP}/Frameworks"


def step(succeeds):
    return subprocess.CompletedProcess([], int(not succeeds), "", "")


class Machine:
    """It has no SWI-Prolog, no compiler and no janus to begin with."""

    def __init__(self, monkeypatch, folder):
        self.monkeypatch, self.folder = monkeypatch, folder
        self.registry, self.pip_calls, self.probes, self.said = {}, [], [], []
        self.has_wheel = self.can_build = self.has_janus = False
        self.record = folder / "share" / "swipl-home"
        (folder / "path").mkdir()
        monkeypatch.setenv("PATH", str(folder / "path"))
        monkeypatch.setenv("PROGRAMFILES", str(folder / "Program Files"))
        for name in ("SWIPL", "CC", "DYLD_LIBRARY_PATH"):
            monkeypatch.delenv(name, raising=False)
        in_folder = [f"{folder}/{each}" for each in installing.MACOS_FOLDERS]
        monkeypatch.setattr(installing, "MACOS_FOLDERS", in_folder)
        monkeypatch.setattr(installing, "HOME_RECORD", self.record)
        monkeypatch.setattr(installing, "pip_install", self._pip)
        monkeypatch.setattr(installing, "python", self._probe)
        registry = SimpleNamespace(
            HKEY_LOCAL_MACHINE="HKLM",
            HKEY_CURRENT_USER="HKCU",
            OpenKey=self._open_key,
            QueryValueEx=lambda key, name: (key[name], 1),
        )
        monkeypatch.setitem(sys.modules, "winreg", registry)

    def add_swipl(self, place, version=100002, home="home"):
        program = self.folder / place / "swipl"
        program.parent.mkdir(parents=True, exist_ok=True)
        dump = f'PLBASE="{self.folder / home}";\r\nPLVERSION="{version}";\r\n'
        program.write_text(f"#!/bin/sh\necho '{dump}'\n")
        program.chmod(0o755)
        return program

    def install(self, platform):
        system = SimpleNamespace(platform=platform, prefix=self.folder)
        self.monkeypatch.setattr(installing, "sys", system)
        installing.install_prolog(self.said.append)
        return os.path.relpath(self.record.read_text(), self.folder)

    def _open_key(self, hive, name):
        if (key := rf"{hive}\{name}") not in self.registry:
            raise FileNotFoundError(key)
        return nullcontext(self.registry[key])

    def _pip(self, *arguments, **environment):
        is_wheel = "--only-binary" in arguments
        self.pip_calls.append("wheel" if is_wheel else environment.get("SWIPL", arguments[-1]))
        self.has_janus = self.has_wheel if is_wheel else self.can_build
        return step(self.has_janus)

    def _probe(self, *_, **environment):
        self.probes.append(environment)
        return step(self.has_janus)


@pytest.fixture
def machine(monkeypatch, tmp_path):
    return Machine(monkeypatch, tmp_path)


@pytest.mark.parametrize(
    ("platform", "command"),
    [
        ("win32", "`winget install SWI-Prolog.SWI-Prolog`"),
        ("darwin", "`brew install swi-prolog`"),
        ("freebsd14", "swi-prolog.org/download"),
    ],
)
def test_without_swipl_the_systems_own_command_is_given(machine, platform, command):
    with pytest.raises(EngineUnavailable, match=command):
        machine.install(platform)
    assert machine.pip_calls == []


@pytest.mark.parametrize("hive", ["HKLM", "HKCU", None])
def test_windows_finds_its_installers_swipl_and_needs_no_compiler(machine, hive):
    place = "D/Pröl og" if hive else "Program Files/swipl"
    machine.add_swipl(f"{place}/bin", home=place)
    machine.registry[rf"{hive}\Software\SWI\Prolog"] = {"home": str(machine.folder / place)}
    machine.has_wheel = True
    assert (machine.install("win32"), machine.pip_calls) == (place, ["wheel"])


def test_windows_builds_janus_only_without_a_wheel(machine):
    program = machine.add_swipl("path")
    with pytest.raises(EngineUnavailable, match=r"`winget install Python\.Python\.3\.13`"):
        machine.install("win32")
    machine.can_build = True
    assert machine.install("win32") == "home"
    assert machine.pip_calls == ["wheel", str(program)] * 2


@pytest.mark.parametrize("place", ["opt/homebrew/bin", "usr/local/bin", "opt/local/bin"])
def test_macos_passes_over_an_old_swipl_and_the_app(machine, place):
    machine.add_swipl("path", version=90004)
    machine.add_swipl(f"Applications/{APP}/MacOS", home=f"Applications/{APP}/swipl")
    program = machine.add_swipl(place, home="Cellar")
    machine.can_build = True
    assert (machine.install("darwin"), machine.pip_calls) == ("Cellar", [str(program)])
    assert "9.0.4" in machine.said[0]
    assert machine.said[-1] == "The Prolog engine is ready."


def test_the_app_is_tried_with_its_libraries_and_the_line_for_them_is_given(machine):
    machine.add_swipl(f"Applications/{APP}/MacOS", home=f"Applications/{APP}/swipl")
    machine.can_build = True
    machine.install("darwin")
    frameworks = f"{machine.folder}/Applications/{FRAMEWORKS}"
    assert machine.probes[-1] == {"DYLD_LIBRARY_PATH": frameworks}
    assert machine.said[-1].endswith(f'export DYLD_LIBRARY_PATH="{frameworks}"')


@pytest.mark.parametrize(
    ("platform", "command"), [("darwin", "xcode-select --install"), ("linux", "apt install gcc")]
)
def test_a_missing_compiler_is_named_and_nothing_is_fetched(machine, platform, command):
    machine.add_swipl("path")
    with pytest.raises(EngineUnavailable, match=command):
        machine.install(platform)
    assert "py-rattler" not in machine.pip_calls


@pytest.mark.parametrize(
    ("version", "serves"),
    [(90112, False), (90208, False), (90209, True), (90300, False), (90317, True), (100100, True)],
)
def test_the_swipl_that_is_named_serves_when_it_is_new_enough(machine, version, serves):
    machine.monkeypatch.setenv("SWIPL", str(machine.add_swipl("elsewhere", version)))
    machine.can_build = True
    with nullcontext() if serves else pytest.raises(EngineUnavailable, match=r"9\.2\.9 or later"):
        assert machine.install("darwin") == "home"


def test_without_pip_uv_installs(machine):
    uv = machine.folder / "path" / "uv"
    uv.write_text('#!/bin/sh\necho "$SWIPL" "$@"\n')
    uv.chmod(0o755)
    machine.monkeypatch.setattr(installing, "find_spec", lambda _: None)
    said = pip_install("janus-swi", SWIPL="mine").stdout
    assert said == f"mine pip install --quiet --python {sys.executable} janus-swi\n"


@pytest.fixture
def start_janus(monkeypatch, tmp_path):
    """Calls `start` in place of janus, for a SWI-Prolog that was recorded in `home`."""

    def run(platform, home, start):
        (tmp_path / home).mkdir(parents=True)
        (tmp_path / "record").write_text(str(tmp_path / home))
        monkeypatch.setattr(swipl, "HOME_RECORD", tmp_path / "record")
        monkeypatch.setattr(swipl, "sys", SimpleNamespace(platform=platform))
        monkeypatch.setattr(swipl, "_start_janus", lambda _: start())
        return swipl.import_janus.__wrapped__()

    return run


def test_on_windows_janus_meets_the_recorded_swipl_first(start_janus, monkeypatch, tmp_path):
    before, libraries = dict(os.environ), []
    monkeypatch.setattr(os, "add_dll_directory", libraries.append, raising=False)
    seen = start_janus("win32", "swipl", lambda: dict(os.environ))
    assert libraries == seen["PATH"].split(os.pathsep)[:1] == [str(tmp_path / "swipl" / "bin")]
    assert os.environ == before


@pytest.mark.parametrize(
    ("home", "error", "cure"),
    [
        (f"{APP}/swipl", ImportError, f"export DYLD_LIBRARY_PATH=.*{FRAMEWORKS}"),
        ("swipl.framework/Versions/A/Resources/swipl", ImportError, "Versions/A/Frameworks"),
        ("swipl", RuntimeError, "pylogic install-prolog"),
    ],
)
def test_a_janus_that_does_not_start_names_the_cure(start_janus, home, error, cure):
    def fail():
        raise error("no library")

    with pytest.raises(EngineUnavailable, match=cure):
        start_janus("darwin", home, fail)
