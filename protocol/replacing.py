"""The one way to replace a file: it has its old content or all of the new, however the process ends."""

import contextlib
import io
import itertools
import os
import shutil
import stat
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Self

_DESCRIPTOR_FOLDER = "/dev/fd"
_NEW_FILE_MODE = 0o666  # less the umask
_PRIVATE_MODE = 0o600
_RENAME_RETRIES, _RETRY_SECONDS = 40, 0.05
_LONGEST_PART = 100  # bytes of a file's stem or suffix in its draft's name; most systems allow a name 255


def write_whole(path: str | os.PathLike[str], content: bytes) -> None:
    with Replacement(path) as replacement:
        replacement.write(content)
        replacement.commit()


def remove_drafts(folder: Path, name: str = "*") -> None:
    """Those that `write_whole` left when it was killed, for files of this pattern. Nobody may be writing one."""
    for draft in folder.glob(f".{name}.partial*"):
        draft.unlink(missing_ok=True)


def is_stream(path: str | os.PathLike[str]) -> bool:
    """Whether it is a device, a pipe or a name such as /dev/stdout. Those can be written to, but not replaced."""
    try:
        return not stat.S_ISREG(os.stat(path).st_mode) or _descriptor_of(path) is not None
    except FileNotFoundError:
        return not os.path.basename(path)  # so that opening it fails, as for any folder


def open_stream(path: str | os.PathLike[str]) -> io.BufferedWriter:
    """A descriptor is shared and not opened anew, which would empty a file that the shell is adding to."""
    descriptor = _descriptor_of(path)
    return open(path if descriptor is None else os.dup(descriptor), "wb")


def _descriptor_of(path: str | os.PathLike[str]) -> int | None:
    """The path must not be a loop of links."""
    folder, name = os.path.split(path)
    if name.isdecimal() and os.path.realpath(folder) == os.path.realpath(_DESCRIPTOR_FOLDER):
        return int(name)
    return _descriptor_of(os.path.join(folder, os.readlink(path))) if os.path.islink(path) else None


class Replacement:
    """A draft beside a regular file, which takes its place on `commit`. Without that or `keep`, it is deleted.

    A symbolic link is followed, and permissions are kept. Every `OSError` names the file, and not its draft.
    """

    def __init__(self, path: str | os.PathLike[str], *, visible: bool = False) -> None:
        """A `visible` draft is named for people to find, as `games.partial.pgn` is. No draft takes a used name."""
        self._path, self._target = os.fspath(path), Path(os.path.realpath(path))
        self._is_settled = False
        self.size = 0
        with self._naming_errors():
            exists = self._target.exists()
            if exists:
                os.close(os.open(self._target, os.O_WRONLY))  # renaming would ignore that it is read-only
            self.draft, self._file = _create_draft(self._target, visible, _PRIVATE_MODE if exists else _NEW_FILE_MODE)
        if exists:
            _copy_permissions(self._target, self.draft)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with contextlib.suppress(OSError):
            self._file.close()
        if not self._is_settled:
            with contextlib.suppress(OSError):
                self.draft.unlink()

    def write(self, data: bytes) -> None:
        """Adds all of it to the draft, or nothing."""
        with self._naming_errors():
            try:
                rest = memoryview(data)
                while rest:
                    rest = rest[self._file.write(rest) :]
            except BaseException:
                self._file.truncate(self._file.seek(self.size))
                raise
        self.size += len(data)

    def commit(self) -> None:
        with self._naming_errors():
            os.fsync(self._file.fileno())
            self._file.close()  # Windows can't rename an open file
            _rename(self.draft, self._target)
        self._is_settled = True
        _sync_folder(self._target.parent)

    def keep(self) -> None:
        """Leave the file as it is, and the draft beside it."""
        self._is_settled = True

    @contextlib.contextmanager
    def _naming_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise OSError(error.errno, error.strerror, self._path) from None


def _create_draft(target: Path, visible: bool, mode: int) -> tuple[Path, io.FileIO]:
    stem, suffix = _shortened(target.stem), _shortened(target.suffix)
    marks = (f"partial-{number}" if number > 1 else "partial" for number in itertools.count(1))
    while True:
        mark = next(marks)
        draft = target.with_name(f"{stem}.{mark}{suffix}" if visible else f".{stem}{suffix}.{mark}")
        with contextlib.suppress(FileExistsError):
            return draft, io.FileIO(draft, "x", opener=lambda name, flags: os.open(name, flags, mode))


def _rename(draft: Path, target: Path) -> None:
    """Windows refuses while another program, such as a virus scanner, has either file open. That seldom lasts."""
    for _ in range(_RENAME_RETRIES if sys.platform == "win32" else 0):
        try:
            draft.replace(target)
            return
        except PermissionError:
            time.sleep(_RETRY_SECONDS)
    draft.replace(target)


def _shortened(text: str) -> str:
    while len(os.fsencode(text)) > _LONGEST_PART:
        text = text[:-1]
    return text


def _copy_permissions(source: Path, draft: Path) -> None:
    """As far as the user may and the file system can."""
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            status = source.stat()
            os.chown(draft, -1, status.st_gid)
            os.chown(draft, status.st_uid, -1)
    with contextlib.suppress(OSError):
        shutil.copystat(source, draft)  # unlike copymode, it takes Linux's access lists too
        os.utime(draft)


def _sync_folder(folder: Path) -> None:
    """So that the new name survives a power cut. Windows and some file systems can't do this."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
