"""The files that shape the engines' play. Each game is stored with their digests, so that no match pools two networks.

The digests are taken where the engine runs, when it starts. Their keys are part of the stored format.
"""

import functools
import hashlib
import os
import re
import stat
from collections.abc import Iterator
from typing import NamedTuple

from ..settings import Entrant, Match, MatchError
from .player import command_of

Digests = dict[str, str]
"""By the keys of `EngineFile`."""

_IGNORED = "*"
"""In place of the digest of a file that changes by itself, such as an engine's log."""

_PROGRAM, _BOOK = "cmd", "book"
_INPUTS = re.compile(r"cmd|book|option\.(EvalFile|WeightsFile).*", re.I)
_OUTPUTS = re.compile(r"option\..*(log|debug).*", re.I)
_DIGEST_LENGTH = 8


class EngineFile(NamedTuple):
    """A word of an engine's settings that may name a file. Only the engine knows whether it does."""

    label: str
    """Such as `cmd`, `arg1` or `option.EvalFile`."""
    path: str

    def key(self, index: int) -> str:
        return f"{index + 1}.{re.sub('[^A-Za-z0-9.]', '_', self.label)}"


def engine_files(entrant: Entrant) -> Iterator[EngineFile]:
    folder, (program, *arguments) = entrant.folder or "", entrant.command
    if program not in ("", "heterodox"):  # a match may go on after an upgrade of this program
        yield EngineFile(_PROGRAM, command_of(entrant)[0])
    if entrant.config.book:
        yield EngineFile(_BOOK, entrant.config.book)
    for number, text in enumerate(arguments, 1):
        value = text.partition("=")[2] if text.startswith("-") else text
        yield EngineFile(f"arg{number}", os.path.join(folder, value))
    for number, line in enumerate(entrant.config.first_lines, 1):
        value = line.partition(" value ")[2] or line.rpartition(" ")[2]
        yield EngineFile(f"initstr{number}", os.path.join(folder, value))
    for name, value in entrant.options:
        yield EngineFile(f"option.{name}", os.path.join(folder, value))


class LoadedFiles:
    """An engine's files as they are now, just before it starts."""

    def __init__(self, index: int, entrant: Entrant) -> None:
        self._index = index
        files = (file for file in engine_files(entrant) if not _OUTPUTS.fullmatch(file.label))
        self._versions = {file: (version, _digest(file.path, version)) for file in files if (version := _version(file))}

    def digests(self) -> Digests:
        """Of what the engine has played with so far."""
        digests = {}
        for file, (version, digest) in self._versions.items():
            now = _version(file)
            if now != version and file.label == _BOOK:  # it is read again for each move
                digest = _digest(file.path, now)
            elif now != version and not _INPUTS.fullmatch(file.label):
                digest = _IGNORED
            digests[file.key(self._index)] = digest
        return digests


class MatchFiles:
    """What the games so far were played with."""

    def __init__(self, match: Match, *, on_cluster: bool) -> None:
        self._files = {
            file.key(index): (entrant.name, file)
            for index, entrant in enumerate(match.entrants)
            for file in engine_files(entrant)
        }
        self._on_cluster = on_cluster
        self._digests: Digests = {}

    def add_stored(self, digests: Digests) -> None:
        for key, digest in digests.items():
            if key in self._files and self._digests.setdefault(key, digest) != digest:
                self._digests[key] = _IGNORED

    def check_start(self, machines: list[Digests]) -> None:
        """Raises `MatchError` unless the machines agree with each other, and with the stored games."""
        for key, (name, file) in self._files.items():
            found, stored = {digests.get(key) for digests in machines}, self._digests.get(key)
            if len(found) > 1 and self._must_stay(key):
                raise MatchError(f"{file.path}, which {name} plays with, is not the same file on every worker")
            if stored not in (None, _IGNORED) and found.isdisjoint({stored, _IGNORED}):
                raise self._changed(key)
        for digests in machines:
            self.add_stored(digests)

    def check_game(self, digests: Digests) -> None:
        """Raises `MatchError` if it was played with another program, network or book than the others."""
        for key, digest in digests.items():
            if self._must_stay(key) and self._digests.get(key, digest) not in (digest, _IGNORED):
                raise self._changed(key)
        self.add_stored(digests)

    def _must_stay(self, key: str) -> bool:
        """Each worker may have its own build of a program."""
        label = self._files[key][1].label
        return bool(_INPUTS.fullmatch(label)) and not (self._on_cluster and label == _PROGRAM)

    def _changed(self, key: str) -> MatchError:
        name, file = self._files[key]
        return MatchError(
            f"{file.path}, which {name} plays with, has changed since the match began;"
            " put the old file back and use -resume, or begin a new match"
        )


def write_digests(digests: Digests) -> str:
    return " ".join(f"{key}={digest}" for key, digest in sorted(digests.items()))


def read_digests(text: str) -> Digests:
    return {key: digest for key, _, digest in (part.partition("=") for part in text.split())}


def _version(file: EngineFile) -> tuple[int, ...] | None:
    """Changes whenever the file is written. None unless it is a regular file."""
    try:
        status = os.stat(file.path)
    except (OSError, ValueError):
        return None
    if not stat.S_ISREG(status.st_mode):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


@functools.lru_cache
def _digest(path: str, version: tuple[int, ...] | None) -> str:
    """`version` is for the cache, which spares reading a large network again at each start."""
    try:
        with open(path, "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:_DIGEST_LENGTH]
    except OSError:
        return "unreadable"
