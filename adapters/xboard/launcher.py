"""Starts XBoard with what a game needs, and leaves the user's settings as they are."""

import contextlib
import copy
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import chess

from heterodox.protocol.client import own_command
from heterodox.protocol.process import child_environment
from heterodox.variants import new_game
from heterodox.variants.registry import find_variant
from heterodox.variants.spec import GameSpec

from ..records.tree.pgn import write_pgn
from ..records.tree.record import Record
from .games import config_of, xboard_names
from .layout import Layout
from .reopening import Reopened
from .theme import write_pieces, write_texture

FOLDER_VARIABLE = "HETERODOX_XBOARD_FOLDER"
"""Tells the engine where to keep games. XBoard's own parsing of a command would not let every path through."""
GAME_VARIABLE = "HETERODOX_XBOARD_GAME"
"""Names the file of the game that is reopened."""
VARIANT_VARIABLE = "HETERODOX_XBOARD_VARIANT"
"""Holds the game's definition, so that the engines need no variant file."""
ENGINE_FLAG = "--as-engine"

_SQUARE_PIXELS = 56
_OTHER_PLACES = ("/usr/games", "/usr/local/games", "/opt/homebrew/bin", "/opt/local/bin")
_HOW_TO_INSTALL = {
    "darwin": "install it with: brew install xboard",
    "win32": "install WinBoard, its Windows version, and put the folder of winboard.exe on PATH",
}
_ON_LINUX = "install it with: sudo apt install xboard (or your system's package of that name)"
_BLACK_BEGINS = (
    "Black moves first, but XBoard begins with White, who must pass. To play Black, choose Machine White."
    " To play White, choose Edit Game, click Black's clock, and choose Machine Black."
)

# XBoard must not referee a game whose rules it doesn't know, nor play its openings.
_HANDS_OFF = {
    "testLegality": "false",
    "testClaims": "false",
    "checkMates": "false",
    "materialDraws": "false",
    "trivialDraws": "false",
    "repeatsToDraw": "0",
    "ruleMoves": "0",
    "adjudicateLossThreshold": "0",
    "usePolyglotBook": "false",
    "popupMoveErrors": "false",
    "showCoords": "false",
}


class LaunchError(Exception):
    """The message says what the user can do."""


def find_xboard() -> str:
    search = os.pathsep.join([os.environ.get("PATH", os.defpath), *_OTHER_PLACES])
    found = shutil.which("xboard", path=search) or shutil.which("winboard", path=search)
    if found is None:
        raise LaunchError(f"XBoard is not installed; {_HOW_TO_INSTALL.get(sys.platform, _ON_LINUX)}")
    return found


def prepare_folder(folder: Path) -> Path:
    """Finds out now, and not after the first move, whether games can be kept there."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        return folder.resolve()
    except OSError as error:
        raise LaunchError(
            f"games can't be saved in {folder}: {error.strerror}; choose a folder with --save-dir"
        ) from None


def advice(spec: GameSpec, *, reopens: bool) -> list[str]:
    """What a person can't guess."""
    starts_with_black = not reopens and new_game(spec).turn == chess.BLACK
    return list(filter(None, [config_of(spec).advice, starts_with_black * _BLACK_BEGINS]))


def launch(xboard: str, spec: GameSpec, folder: Path, arguments: Sequence[str], record: Record | None = None) -> int:
    """Runs XBoard until it is closed, and returns its exit status. `arguments` come last, so they prevail."""
    with tempfile.TemporaryDirectory(prefix="heterodox-") as scratch:
        if "}" in scratch:
            raise LaunchError(f"XBoard can't read the path {scratch}; set TMPDIR to a folder with no brace in its name")
        settings, environment = _settings(spec, Path(scratch)), _environment(spec, folder)
        if record:
            settings |= _reopening_settings(record, Path(scratch))
            Reopened.of(record).write(Path(scratch, "game.json"))
            environment[GAME_VARIABLE] = os.path.join(scratch, "game.json")
        flags = [word for name, value in settings.items() for word in (f"-{name}", value)]
        try:
            child = subprocess.Popen([xboard, *flags, *arguments], env=environment)
        except OSError as error:
            raise LaunchError(f"{xboard} can't be started: {error.strerror}") from None
        previous = signal.signal(signal.SIGTERM, lambda *_: child.terminate())
        try:
            status = child.wait()
        finally:
            signal.signal(signal.SIGTERM, previous)
            child.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                child.wait(5)
    return status if status >= 0 else 128 - status


def _settings(spec: GameSpec, scratch: Path) -> dict[str, str]:
    program, *rest = own_command()
    # The program's folder goes on PATH, because XBoard splits a command at spaces and quotes and cuts a long one.
    engine = " ".join([f'"{Path(program).name}"', *rest, "xboard", ENGINE_FLAG])
    config, game = config_of(spec), new_game(spec)
    picture = game.picture()
    settings = {
        "firstChessProgram": f"{engine} first",
        "secondChessProgram": f"{engine} second",
        "variant": xboard_names(spec)[-1],
        "saveSettingsOnExit": "false",
        "saveSettingsFile": str(scratch / "xboardrc"),  # where Save Settings Now writes
        "startupMessage": "",
        "showTargetSquares": "true",
        "highlightDragging": "true",
    }
    if config.is_native:
        return settings | {"testLegality": "true"}
    settings |= _HANDS_OFF
    if game.series():
        settings |= {"showThinking": "true", "hideThinkingFromHuman": "false"}  # for "move 2 of 3"
    if config.position:
        layout = Layout(config, picture)
        texture = str(write_texture(scratch, layout, picture))
        settings |= {"useBoardTexture": "true", "liteBackTextureFile": texture, "darkBackTextureFile": texture}
        # XBoard sizes its window for eight files, and shrinks the squares of a wider board to fit.
        settings |= {"overrideLineGap": "1", "boardSize": str(_SQUARE_PIXELS * max(layout.width, 8) // 8)}
        if write_pieces(scratch, layout, picture, spec.art):
            settings |= {"pieceImageDirectory": str(scratch), "trueColors": "true", "flipBlack": "false"}
        if len(picture.grids) > 1:
            settings["autoFlipView"] = "false"  # the texture would not turn with the pieces
    return settings


def _reopening_settings(record: Record, scratch: Path) -> dict[str, str]:
    settings = {"initialMode": "EditGame"}
    if (config := config_of(record.spec)).is_native:
        record = copy.copy(record)
        record.spec = find_variant(config.parent)  # XBoard would not know a variant file's name for it
        path = scratch / "game.pgn"
        path.write_text(write_pgn(record), "utf-8")
        settings |= {"loadGameFile": str(path), "timeDelay": "0"}
    return settings


def _environment(spec: GameSpec, folder: Path) -> dict[str, str]:
    path = os.pathsep.join([os.path.dirname(own_command()[0]), os.environ.get("PATH", os.defpath)])
    return child_environment() | {VARIANT_VARIABLE: spec.definition, FOLDER_VARIABLE: str(folder), "PATH": path}
