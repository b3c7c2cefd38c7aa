"""Keeps a command from writing over a file that it reads, or writing two things into one file."""

import os
import stat
import sys
from collections.abc import Hashable, Iterable

from .errors import SameFileError

NamedFile = tuple[str, "str | os.PathLike[str] | int | None"]
"""What the user calls a file, such as its flag; and its path, its descriptor, or None if it isn't given."""

_ERROR_DESCRIPTOR = 2
STANDARD_INPUT: NamedFile = ("standard input", 0)
STANDARD_OUTPUT: NamedFile = ("standard output", 1)
_STANDARD_ERROR: NamedFile = ("standard error", _ERROR_DESCRIPTOR)


def require_separate_files(*, reads: Iterable[NamedFile] = (), writes: Iterable[NamedFile] = ()) -> None:
    """Raises `SameFileError` if an output is an input or another output. Call it before anything is written.

    Standard error is always an output, and may share a file with standard output. A file that is read and then
    written on purpose, as when work is resumed, is listed only as an output.
    """
    seen = {identity(file): (name, file) for name, file in reads}
    for name, file in (*writes, _STANDARD_ERROR):
        key = identity(file)
        if key is not None and key in seen and (seen[key], (name, file)) != (STANDARD_OUTPUT, _STANDARD_ERROR):
            _spare_from_complaints(key)
            raise SameFileError(f"{_shown(*seen[key])} and {_shown(name, file)} are the same file; give each its own")
        seen[key] = name, file


def identity(file: "str | os.PathLike[str] | int | None") -> Hashable:
    """Equal for all names of a file, even before it exists. None for a pipe or a device, which can be shared."""
    if file is None:
        return None
    try:
        status = os.stat(file)
    except ValueError:
        return None
    except OSError:
        return None if isinstance(file, int) else _future_identity(os.path.realpath(file))
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode) else None


def claim(descriptor: int) -> bool:
    """Keep other processes from claiming this file until it is closed. False if one has it already."""
    try:
        return _lock(descriptor)
    except OSError:
        return True  # some network file systems have no locks


if sys.platform == "win32":
    from .windows import lock_far_byte as _lock  # filelock's would keep all other programs from reading the file
else:

    def _lock(descriptor: int) -> bool:
        import filelock  # here, so that the daemon starts quickly

        return filelock.lock_descriptor(descriptor, blocking=False)


def _future_identity(path: str) -> Hashable:
    folder, name = os.path.split(path)
    while name and not os.path.isdir(folder):
        folder, outer = os.path.split(folder)
        if not outer:
            return path
        name = os.path.join(outer, name)
    ignores_case = sys.platform in ("win32", "darwin")
    return identity(folder) if name else path, name.casefold() if ignores_case else name


def _spare_from_complaints(key: Hashable) -> None:
    """After `2>>FILE`, the complaint itself would be added to the file that is at stake."""
    if identity(_ERROR_DESCRIPTOR) == key and os.fstat(_ERROR_DESCRIPTOR).st_size:
        os.dup2(os.open(os.devnull, os.O_WRONLY), _ERROR_DESCRIPTOR)


def _shown(name: str, file: "str | os.PathLike[str] | int | None") -> str:
    return name if file is None or isinstance(file, int) else f"{name} {os.fspath(file)!r}"
