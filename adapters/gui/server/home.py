"""The user's data folder, with the secret that keeps other users of the machine out."""

import os
import re
import secrets
from pathlib import Path

import filelock
import platformdirs

from heterodox.protocol.replacing import write_whole

VARIABLE = "HETERODOX_DATA"

_SECRET_BYTES = 24
_SECRET = re.compile(f"[0-9a-f]{{{2 * _SECRET_BYTES}}}".encode())
_PRIVATE_FOLDER, _PRIVATE_FILE, _FOR_OTHERS = 0o700, 0o600, 0o077


def data_folder() -> Path:
    """It is made if it is missing. Raises `OSError`."""
    folder = Path(os.environ.get(VARIABLE) or platformdirs.user_data_path("heterodox", appauthor=False))
    folder.mkdir(_PRIVATE_FOLDER, parents=True, exist_ok=True)
    return folder.absolute()


def read_secret(folder: Path) -> str:
    """One that is missing, or that others could have read, is replaced. Raises `OSError`."""
    path = folder / "secret"
    with filelock.FileLock(folder / "secret.lock"):
        # On Windows, the mode says nothing, and the user's profile is private.
        is_private = path.exists() and not (os.name == "posix" and path.stat().st_mode & _FOR_OTHERS)
        if not (is_private and _SECRET.fullmatch(path.read_bytes().strip())):
            write_private(path, secrets.token_hex(_SECRET_BYTES))
        return path.read_text("ascii").strip()


def write_private(path: Path, text: str) -> None:
    """Its draft is private from the start, since the file is there before it."""
    path.touch(_PRIVATE_FILE)
    path.chmod(_PRIVATE_FILE)
    write_whole(path, f"{text}\n".encode())
