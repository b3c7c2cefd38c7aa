"""The library's files. A file is named by its path within the folder, and no name comes from the page."""

import contextlib
import errno
import hashlib
import itertools
import os
import re
import stat
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from heterodox.protocol.files import claim
from heterodox.protocol.replacing import write_whole

from ...records.problems import printable
from ...records.text.decoding import decode_whole
from ..messages import Refusal
from .splitting import MARK, split_games

OWN = ".heterodox"
BIN = f"{OWN}/bin"
ORIGINALS = f"{OWN}/originals"
SUFFIX = ".pgn"
LARGEST_FILE = 64 << 20

_REMEMBERED_FILES = 4
_LONGEST_STEM = 50
_NOT_IN_A_STEM = re.compile(r"[^\w-]+")
_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d", re.I)  # Windows keeps these names for itself
_DIGEST_LENGTH = 12
_LATEST_NANOSECONDS = (1 << 63) - 1  # SQLite's largest integer, which is in the year 2262


class Stamp(NamedTuple):
    """It differs when a file has changed."""

    nanoseconds: int
    size: int


class Contents(NamedTuple):
    stamp: Stamp
    data: bytes
    pieces: Sequence[str]
    problem: str = ""
    """Why the file can't be read. It then has one empty piece."""


class Folder:
    """Reading and writing are for whoever holds the library's lock."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self._real_path = Path(os.path.realpath(path))
        self._remembered: dict[str, Contents] = {}
        self.path_of(BIN).mkdir(parents=True, exist_ok=True)

    def holds(self, name: str) -> bool:
        """Whether the name leads into the folder, through no link. Those in the index may have come from anyone."""
        path = self._real_path / name
        return path.is_relative_to(self._real_path) and Path(os.path.realpath(path)) == path

    def path_of(self, name: str) -> Path:
        """To write to. Raises `Refusal` unless the folder `holds` it."""
        if not self.holds(name):
            raise Refusal(f"a link leads {printable(name)} elsewhere, and the library follows none")
        return self.path / name

    def stamps(self) -> dict[str, Stamp]:
        """Of every PGN file, also in the bin. Other hidden files and folders are left out, as are links to folders."""
        found, folders = {}, ["", f"{BIN}/"]
        for folder in folders:
            with contextlib.suppress(OSError), os.scandir(self.path / folder) as entries:
                for entry in entries:
                    if entry.name.startswith("."):
                        continue
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(f"{folder}{entry.name}/")
                    elif entry.name.lower().endswith(SUFFIX):
                        with contextlib.suppress(FileNotFoundError):
                            found[folder + entry.name] = _stamp(entry.stat(follow_symlinks=False))
        return found

    def stamp(self, name: str) -> Stamp | None:
        """None if there is no such file, or only behind a link to a folder."""
        if not self.holds(os.path.dirname(name)):
            return None
        try:
            return _stamp((self.path / name).lstat())
        except (FileNotFoundError, NotADirectoryError):
            return None

    def read(self, name: str) -> Contents | None:
        """None if there is no such file."""
        path = self.path / name
        if (stamp := self.stamp(name)) is None:
            return None
        try:
            if not stat.S_ISREG(path.lstat().st_mode):
                return Contents(stamp, b"", [""], "it is a link or a device, and only plain files are read")
            if stamp.size > LARGEST_FILE:
                return Contents(stamp, b"", [""], f"a file of the library can have at most {LARGEST_FILE >> 20} MiB")
            data = path.read_bytes()
        except FileNotFoundError:
            return None
        except OSError as error:
            # This may pass, as when an editor holds the file. With no true stamp, the next scan tries again.
            return Contents(stamp._replace(size=-1), b"", [""], f"the file can't be read: {error.strerror}")
        known = self._remembered.get(name)
        pieces = known.pieces if known and known.data == data else split_games(decode_whole(data))
        return self._remember(name, Contents(stamp, data, pieces))

    def write(self, name: str, pieces: Sequence[str]) -> Contents:
        path, data = self.path_of(name), "".join(pieces).encode("utf-8", "replace")
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, data)
        # Should another program have written since, the size differs, and the file is read again.
        return self._remember(name, Contents(_stamp(path.stat())._replace(size=len(data)), data, pieces))

    def rewrite(self, name: str, old: Contents, place: int, piece: str | None) -> Contents:
        """Replace one game, or leave it out. A file in another encoding becomes UTF-8, so its bytes are kept."""
        if "".join(old.pieces).encode("utf-8", "replace") != old.data:
            self.keep_original(name, old.data)
        if piece and "\r\n" in old.pieces[place]:
            piece = piece.replace("\n", "\r\n")
        if piece and old.pieces[place].startswith(MARK):
            piece = MARK + piece
        return self.write(name, [*old.pieces[:place], *([piece] if piece else []), *old.pieces[place + 1 :]])

    def keep_original(self, name: str, data: bytes) -> None:
        digest = hashlib.sha256(data).hexdigest()[:_DIGEST_LENGTH]
        path = self.path_of(f"{ORIGINALS}/{stem_for(PurePosixPath(name).stem)}-{digest}{SUFFIX}")
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, data)

    def move(self, name: str, target: str) -> None:
        self.path_of(target).parent.mkdir(parents=True, exist_ok=True)
        self.path_of(name).rename(self.path_of(target))

    def delete(self, name: str) -> None:
        if self.stamp(name):
            (self.path / name).unlink(missing_ok=True)

    def hindrance(self, name: str) -> str:
        """Why the file must not be replaced. Empty if it may be."""
        path = self.path_of(name)
        if not os.access(path.parent, os.W_OK):
            return "its folder is read-only"
        try:
            with open(path, "r+b") as file:
                return "" if claim(file.fileno()) else "a match is writing to its file"
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS):
                raise
            return "its file is read-only"

    def free_name(self, wanted: str) -> str:
        """The name itself, or one with a number."""
        return next(name for name in _numbered(PurePosixPath(wanted)) if self.stamp(name) is None)

    def _remember(self, name: str, contents: Contents) -> Contents:
        self._remembered.pop(name, None)
        self._remembered[name] = contents
        if len(self._remembered) > _REMEMBERED_FILES:
            del self._remembered[next(iter(self._remembered))]
        return contents


def stem_for(text: str) -> str:
    """A file's name without its suffix, which is safe on every system."""
    stem = _NOT_IN_A_STEM.sub("-", text)[:_LONGEST_STEM].strip("-") or "games"
    return f"{stem}-games" if _DEVICE.fullmatch(stem) else stem


def is_in_bin(name: str) -> bool:
    return name.startswith(f"{BIN}/")


def _numbered(path: PurePosixPath) -> Iterator[str]:
    yield str(path)
    yield from (str(path.with_stem(f"{path.stem}-{number}")) for number in itertools.count(2))


def _stamp(status: os.stat_result) -> Stamp:
    return Stamp(min(max(status.st_mtime_ns, 0), _LATEST_NANOSECONDS), status.st_size)
