"""Who handed in what: loose files, students' folders, or a download from Moodle or Canvas."""

from __future__ import annotations

import os
import re
import shutil
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple

from pylogic.core.errors import InvalidPuzzle, warn
from pylogic.core.terms import term_text
from pylogic.puzzles.common import listed
from pylogic.puzzles.facts import holds_only_facts
from pylogic.solving.sources import loaded_by, without_comments

PathLike = str | os.PathLike[str]

ENDINGS = {".pl": ".pl", ".pro": ".pl", ".prolog": ".pl", ".lp": ".lp", ".asp": ".lp"}
MOST_BYTES_OF_A_CLASS, MOST_BYTES_OF_A_STUDENT = 4 * 10**9, 10**8  # unzipped
_DOWNLOADED = [
    re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)"),  # Moodle
    re.compile(  # Canvas
        r"(?:LATE_)?(?P<name>.+?)(?:_LATE|_late)?_(?P<id>\d+)_(?:\d+_|(?=(?:text|link)\.html))"
        r"(?P<file>.+)"
    ),
]
_LITTER = re.compile(r"\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|.*~", re.IGNORECASE)
_NOT_A_STUDENT = re.compile(r"readme|notes?|index|licen[cs]e|makefile", re.IGNORECASE)
_SHOWS = "#show"


class Assignment(NamedTuple):
    """What tells a student's main file: the predicates to define, and the reference's name."""

    predicates: frozenset[str]
    reference: Path | None = None
    only: str | None = None  # the ending of the one language that will do


class Submission(NamedTuple):
    """`file` is the program, in the language of `ending`. Without one, `problem` says why."""

    student: str
    source: str
    file: Path | None
    ending: str = ""
    problem: str = ""
    id: str | None = None


class _Item(NamedTuple):
    """A file or folder, with the path that the teacher knows it by."""

    path: Path
    shown: Path


@dataclass
class _Student:
    name: str
    id: str | None = None
    # By their names in the submission. That of a folder which is the whole of it is empty.
    items: list[tuple[str, _Item]] = field(default_factory=list)


@contextmanager
def submissions(
    paths: Iterable[PathLike], assignment: Assignment, others: Iterable[PathLike], is_one: bool
) -> Iterator[list[Submission]]:
    """One for each student. Files that had to be unpacked last for as long as this context."""
    with TemporaryDirectory(prefix="pylogic-", ignore_cleanup_errors=True) as scratch:
        finder = _Finder(assignment, {Path(each).resolve() for each in others}, scratch)
        given = [_Item(Path(path), Path(path)) for path in paths]
        if is_one:
            items = [("" if each.path.is_dir() else each.path.name, each) for each in given]
            students = [_Student(given[0].path.resolve().stem, None, items)]
        else:
            students = finder.students([each for item in given for each in finder.opened(item)])
        if not students:
            raise InvalidPuzzle("there is no .pl or .lp file to mark")
        namesakes = Counter(student.name for student in students)
        for student in students:
            if namesakes[student.name] > 1:
                student.name += f" ({student.id or student.items[0][1].shown})"
        yield list(map(finder.submission, students))


class _Finder:
    def __init__(self, assignment: Assignment, others: set[Path], scratch: str) -> None:
        self._assignment, self._others, self._scratch = assignment, others, scratch

    def opened(self, item: _Item) -> list[_Item]:
        """The entries of a class's folder or zip file, or else the item itself."""
        is_zip = _is_zip(item.path)
        if _downloaded(item.path.name) or not (is_zip or item.path.is_dir()):
            return [item]
        if is_zip:
            folder = Path(mkdtemp(dir=self._scratch))
            if problem := _unzip(item.path, folder, MOST_BYTES_OF_A_CLASS):
                raise InvalidPuzzle(f"{item.shown}: {problem}")
            item = item._replace(path=folder)
        inside = [_Item(path, item.shown / path.name) for path in self._visible(item.path)]
        is_wrapped = len(inside) == 1 and inside[0].path.is_dir()
        if is_wrapped and (is_zip or any(_downloaded(it.name) for it in inside[0].path.iterdir())):
            return self.opened(inside[0])
        programs = {_stem(each.path) for each in inside if self._ending(each.path)}
        return [each for each in inside if not self._is_stray(each, programs)]

    def students(self, items: list[_Item]) -> list[_Student]:
        students: dict[object, _Student] = {}
        loose = [item.path for item in items if not _downloaded(item.path.name)]
        helpers = {file for path in loose if self._ending(path) for file in loaded_by(path)}
        for item in items:
            name = item.path.name
            if found := _downloaded(name):
                is_blind = found["name"] in ("Participant", "anon")
                who = f"{found['name']} {found['id']}" if is_blind else found["name"]
                student = students.setdefault(found["id"], _Student(who, found["id"]))
                student.items.append((found["file"], item))
            elif Path(os.path.abspath(item.path)) in helpers and not self._offers([item.path]):  # noqa: PTH100
                warn(f"{item.shown} gets no row, as it is a helper that another file loads")
            else:
                is_folder = item.path.is_dir()
                who, name = (name, "") if is_folder else (_stem(item.path), name)
                students[item.path] = _Student(who, None, [(name, item)])
        return list(students.values())

    def submission(self, student: _Student) -> Submission:
        files, problems = self._gathered(student)
        main, problem = self._main(list(files))
        if not main:
            where = student.items[0][1].shown
            problem = " ".join([problem, *problems])
            return Submission(student.name, str(where), None, "", problem, student.id)
        file = main[0]
        ending = self._ending(file) or ""
        if main[1:]:
            file = Path(mkdtemp(dir=self._scratch), file.name)
            names = ", ".join(term_text(each.absolute().as_posix()) for each in main)
            file.write_text(f":- encoding(utf8).\n:- ensure_loaded([{names}]).\n", "utf-8")
        return Submission(student.name, str(files[main[0]]), file, ending, "", student.id)

    def _gathered(self, student: _Student) -> tuple[dict[Path, Path], list[str]]:
        """Its files side by side under their own names, each with the path that shows it."""
        found: list[tuple[Path, _Item]] = []
        for start, item in student.items:
            inside = self._files(item.path) if item.path.is_dir() else [item.path]
            for file in inside:
                below = file.relative_to(item.path)
                found.append((Path(start, below), _Item(file, item.shown / below)))
        if not (student.id or any(_is_zip(item.path) for _, item in found)):
            return {item.path: item.shown for _, item in found}, []
        files: dict[Path, Path] = {}
        folder, problems = Path(mkdtemp(dir=self._scratch)), []
        texts = "".join(without_comments(item.path) for _, item in found if self._ending(item.path))
        for name, item in found:
            # Canvas numbers a file that was handed in before.
            plain = name.with_name(re.sub(r"-\d+(?=\.\w+(\.txt)?$)", "", name.name))
            if not (name.stem in texts or plain in dict(found) or (folder / plain).exists()):
                name = plain
            (copy := folder / name).parent.mkdir(parents=True, exist_ok=True)
            if _is_zip(item.path):
                problem = _unzip(item.path, copy, MOST_BYTES_OF_A_STUDENT)
                problems += [f"{name}: {problem}."] if problem else []
                files |= {each: item.shown / each.relative_to(copy) for each in self._files(copy)}
            elif os.access(item.path, os.R_OK):
                files[Path(shutil.copyfile(item.path, copy))] = item.shown
        return files, problems

    def _main(self, files: list[Path]) -> tuple[list[Path], str]:
        """Several Prolog files will do, if each has other predicates."""
        files = [file for file in files if file.exists()]
        _, reference, only = self._assignment
        programs = [
            file for file in files if self._ending(file) and only in (None, self._ending(file))
        ]
        if not programs:
            names = listed([file.name for file in files[:10]]) if files else "no file"
            wanted = f"{only} file" if only else ".pl or .lp file"
            return [], f"There is no program: a {wanted} was expected, and it has {names}."
        parts = {file: [Path(os.path.abspath(file)), *loaded_by(file)] for file in programs}  # noqa: PTH100
        helpers = {helper for _, *loaded in parts.values() for helper in loaded}
        offers = {file: self._offers(parts[file]) for file in programs}
        preferences = [
            lambda file: bool(offers[file]),
            lambda file: parts[file][0] not in helpers,
            lambda file: not holds_only_facts(without_comments(file)) or bool(offers[file]),
            lambda file: file.suffix.lower() in ENDINGS or _stem(file) != file.stem,
        ]
        for is_better in preferences:
            programs = list(filter(is_better, programs)) or programs
        are_parts = all(offers[file] and self._ending(file) == ".pl" for file in programs)
        if are_parts and all(offers[a].isdisjoint(offers[b]) for a, b in combinations(programs, 2)):
            return programs, ""
        usual = {"main", _stem(reference).lower() if reference else "main"}
        programs = [file for file in programs if _stem(file).lower() in usual] or programs
        if reference:
            ending = self._ending(reference)
            programs = [file for file in programs if self._ending(file) == ending] or programs
        if programs[1:]:
            names_given = listed([file.name for file in programs])
            lack = "" if offers[programs[0]] else ", as none has what the tests ask for"
            return [], f"It is not clear which is the program{lack}: {names_given}."
        return programs, ""

    def _offers(self, files: list[Path]) -> set[str]:
        """The assignment's predicates that these define, or for ASP whether they show any."""
        text = "\n".join(map(without_comments, files))
        if self._ending(files[0]) == ".lp":
            return {_SHOWS} if _SHOWS in text else set()
        return set(re.findall(r"(?:\A|\.\s)\s*([a-z]\w*)", text)) & self._assignment.predicates

    def _ending(self, file: Path) -> str | None:
        """That of its language. An editor may add `.txt`, or save the file as nothing else."""
        name = file.name.lower().removesuffix(".txt")
        if (suffix := Path(name).suffix) or file.is_dir():
            return None if file.is_dir() else ENDINGS.get(suffix)
        text = without_comments(file) if file.is_file() and file.stat().st_size < 10**6 else ""
        if not re.search(r"\)\s*:-", text) or _NOT_A_STUDENT.fullmatch(name):
            return None
        return ".lp" if re.search(r"#show|#const|^\s*\d*\s*\{", text, re.MULTILINE) else ".pl"

    def _is_stray(self, item: _Item, programs: set[str]) -> bool:
        """A loose file that is plainly no student's only work."""
        path = item.path
        if path.is_dir() or _downloaded(path.name) or self._ending(path) or not path.exists():
            return False
        if (
            path.stat().st_size
            and not _NOT_A_STUDENT.fullmatch(path.stem)
            and path.stem not in programs
        ):
            return False
        warn(f"{item.shown} gets no row, as it is no program")
        return True

    def _visible(self, folder: Path) -> list[Path]:
        inside = sorted(path for path in folder.iterdir() if not _LITTER.fullmatch(path.name))
        return [path for path in inside if path.resolve() not in self._others]

    def _files(self, folder: Path) -> list[Path]:
        inside = self._visible(folder) if folder.is_dir() else []
        folders = [path for path in inside if path.is_dir() and not path.is_symlink()]
        below = [file for each in folders for file in self._files(each)]
        return [path for path in inside if not path.is_dir()] + below


def _downloaded(name: str) -> re.Match[str] | None:
    return next(filter(None, (form.fullmatch(name) for form in _DOWNLOADED)), None)


def _stem(file: Path) -> str:
    return Path(re.sub(r"(?i)(?<=\w)\.txt$", "", file.name)).stem


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def _unzip(file: Path, folder: Path, most_bytes: int) -> str | None:
    """What went wrong, if anything. No name in it can lead out of the folder."""
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(each.file_size for each in archive.infolist()) > most_bytes:
                return f"unzipped it is larger than {most_bytes // 10**6:,} MB, which is the limit"
            archive.extractall(folder)
    except (zipfile.BadZipFile, zlib.error, OSError, RuntimeError, EOFError) as error:
        return f"it cannot be unzipped: {error}"
    return None
