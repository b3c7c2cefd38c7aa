"""Every file that a match reads or writes, so that none is used for two things."""

import os
import re
from collections.abc import Iterator

from heterodox.protocol.errors import SameFileError
from heterodox.protocol.files import STANDARD_OUTPUT, NamedFile, identity, require_separate_files

from .engine_files import engine_files
from .player import command_of
from .settings import Entrant, MatchError, Run

_NAMES_A_FILE = re.compile("^book$|file|path|log", re.I)


def check_files(run: Run) -> None:
    reads: list[NamedFile] = [("-openings", run.match.openings.file)]
    for entrant in run.match.entrants:
        reads += _files_of(entrant)
    # Engines may share a file for their standard error, since each only adds to it.
    error_files = {identity(entrant.error_file): entrant.error_file for entrant in run.match.entrants}
    writes: list[NamedFile] = [
        ("-pgnout", run.pgn_file),
        ("-json", run.json_file or None),
        ("-epdout", run.epd_file.path if run.epd_file else None),
        ("-log", run.log.file.path if run.log else None),
        *(("stderr", path) for path in error_files.values()),
        STANDARD_OUTPUT,
    ]
    try:
        require_separate_files(reads=reads, writes=writes)
    except SameFileError as error:
        raise MatchError(str(error)) from None


def _files_of(entrant: Entrant) -> Iterator[NamedFile]:
    """Only the engine knows what its arguments and options mean, so any of them that names a file counts."""
    yield "cmd", command_of(entrant)[0]
    yield from (file for file in engine_files(entrant) if os.path.isfile(file.path) or _NAMES_A_FILE.search(file.label))
