"""The file of `-json`."""

import json
import os

from heterodox.protocol.replacing import write_whole

from ..settings import MatchError
from .fingerprint import Fingerprint, OtherSettings
from .standings import Standings


class SummaryFile:
    def __init__(self, path: str, fingerprint: Fingerprint, *, resume: bool) -> None:
        """Only the summary of the match that is being resumed is ever replaced."""
        self._path, self._fingerprint = path, fingerprint
        if os.path.lexists(path) and not (resume and os.path.isfile(path) and self._is_ours()):
            raise MatchError(f"{path} exists already; choose another file")
        if not os.access(os.path.dirname(path) or ".", os.W_OK):
            raise MatchError(f"{path} can't be written")

    def _is_ours(self) -> bool:
        try:
            with open(self._path, "rb") as file:
                return self._fingerprint.planned_length(str(json.load(file)["settings"])) > 0
        except (OSError, ValueError, LookupError, TypeError, OtherSettings):
            return False

    def write(self, standings: Standings) -> None:
        text = json.dumps(standings.summary() | {"settings": str(self._fingerprint)}, indent=2)
        try:
            write_whole(self._path, f"{text}\n".encode())
        except OSError as error:
            raise MatchError(f"{self._path}: {error.strerror}") from None
