"""The real XBoard on a screen of its own, started by `heterodox xboard` and worked with a mouse and a keyboard."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import time

from heterodox.variants import new_game
from heterodox.variants.registry import find_variant

from .daemon import PATIENCE, forked

_QUIET = [
    *("-animateMoving", "false", "-animateDragging", "false"),
    *("-soundProgram", "", "-popupExitMessage", "false", "-ponderNextMove", "false", "-autoFlipView", "false"),
    *("-searchDepth", "1", "-timeControl", "30", "-defaultHashSize", "1", "-matchPause", "10", "-debugMode", "true"),
    *("-sweepPromotions", "false", "-alwaysPromoteToQueen", "false", "-oneClickMove", "false", "-flipView", "false"),
]
_LINE = re.compile(r"[0-9]+ ([<>])first : (.*)")


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what() if callable(what) else what}"
        time.sleep(0.01)
    return value


@contextlib.contextmanager
def screen(xvfb):
    """Yields the name of a new display."""
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1100x800x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


def rows_of(fen):
    return [re.sub(r"[0-9]+", lambda run: "." * int(run[0]), row) for row in fen.split()[0].split("[")[0].split("/")]


def base_of(variant):
    spec = find_variant(variant)
    return (spec.base or spec).name


def true_rows(variant, position):
    """What XBoard must show, worked out from the position string alone and apart from the adapter."""
    fields, variant = position.split(), base_of(variant)
    if variant == "graveyard":
        return ["".join(rows) for rows in zip(*map(rows_of, fields[0].split("|")), strict=True)]
    if variant == "flaggrid":
        return [row.translate(str.maketrans("xoXO", "SsCc")) for row in rows_of(position)]
    if variant != "slide":
        return rows_of(position)
    rows = [list(f"..{row}..") for row in ["." * 7] * 2 + rows_of(position) + ["." * 7] * 2]
    for handle, cage in zip("Cc", fields[2:4], strict=True):
        x, y = "abcdefghi".index(cage[0]) + 1, int(cage[1])
        rows[y][x] = cage[2:].strip("*") or "."
        rows[{1: 0, 8: 9}.get(y, y)][{1: 0, 9: 10}.get(x, x)] = handle
    return list(map("".join, rows))


def squares_of(variant, position, move):
    """The two squares of XBoard's board that a person clicks for a move that has no comma."""
    ends = re.findall(r"([a-i])([1-9])", move)
    variant = base_of(variant)
    if variant == "flaggrid":
        return [f"{file}{len(rows_of(position)) + 1 - int(rank)}" for file, rank in ends]
    if variant != "slide":
        return [chr(ord(file) + 8 * ("@1" in move)) + rank for file, rank in ends]
    points = [(ord(file) + 1, 9 - int(rank)) for file, rank in ends]
    is_square = ends[1][0] in "bcdefgh" and ends[1][1] in "234567"
    if not is_square and "".join(ends[1]) not in [cage[:2] for cage in position.split()[2:4]]:
        lane = [({ord("b"): ord("a"), ord("j"): ord("k")}.get(x, x), {1: 0, 8: 9}.get(y, y)) for x, y in points]
        points = [lane[0], points[1] if ">" in move else lane[1]]
    return [f"{chr(x)}{y}" for x, y in points]


def fen_of(variant, position):
    rows = "/".join(re.sub(r"\.+", lambda run: str(len(run[0])), row) for row in true_rows(variant, position))
    return position if len(rows_of(rows)[0]) == 8 else f"{rows} {position.split()[1]} - - 0 1"


class XBoard:
    def __init__(self, display, folder, variant, *arguments, settings=None, record=None):
        self.variant, self.folder, self.games = variant, folder, folder / "my games"
        self.environment = os.environ | {"DISPLAY": display, "HOME": str(folder), "LANGUAGE": "en"}
        self.environment |= {"NO_AT_BRIDGE": "1", "TMPDIR": str(folder / "scratch space")}
        (folder / "scratch space").mkdir(exist_ok=True)
        if settings:
            self._read_first(settings)
        (folder / "xboard.debug").write_text("")
        start = true_rows(variant, new_game(variant).position())
        self._width, self._height = len(start[0]), len(start)
        size = ["-boardSize", "64"] if self._width == 8 else []  # so that the board is as wide as the window
        game = [record] if record else ["--variant", variant]
        command = forked("xboard", *game, "--save-dir", str(self.games), "--", *_QUIET, *size)
        self.process = subprocess.Popen(
            [*command, *arguments], cwd=folder, env=self.environment, stdout=subprocess.DEVNULL
        )
        self._window = ""

    def _read_first(self, settings):
        """Makes XBoard read a settings file before the launcher's flags, as it does with the user's own."""
        real = shutil.which("xboard", path=f"{os.environ['PATH']}:/usr/games")
        script = self.folder / "xboard"
        script.write_text(f'#!/bin/sh\nexec {real} -settingsFile "{settings}" "$@"\n')
        script.chmod(0o755)
        self.environment["PATH"] = f"{self.folder}:{os.environ['PATH']}"

    def kill(self):
        os.kill(int(self._run("xdotool", "getwindowpid", self._window)), signal.SIGKILL)

    def close(self):
        self.process.terminate()
        self.process.wait(PATIENCE)

    def _run(self, *command):
        done = subprocess.run(list(map(str, command)), env=self.environment, capture_output=True, timeout=PATIENCE)
        return done.stdout.decode()

    def log(self, direction):
        """The lines so far to the first engine (`>`) or from it (`<`), as XBoard has noted them."""
        text = (self.folder / "xboard.debug").read_text(errors="replace")
        text = re.sub(r"usermove [0-9]+ >first : ", "usermove ", text)
        return [found[2] for found in _LINE.finditer(text) if found[1] == direction]

    def said(self, prefix):
        return [line for line in self.log("<") if line.startswith(prefix)]

    def heard(self, prefix):
        return [line for line in self.log(">") if line.startswith(prefix)]

    def wait_until_ready(self):
        wait_for(lambda: 0 < len(self.said("pong")) == len(self.heard("ping")), "the engine's answer")
        search = ("xdotool", "search", "--onlyvisible", "--name", r"^xboard|\.pgn$")
        self._window = self._window or wait_for(lambda: self._run(*search).split(), "the window")[0]
        wait_for(self._has_its_size, "the window to take the board's shape")
        wait_for(self.fen, "XBoard to take keys")

    def _has_its_size(self):
        width, height = self._size()
        return 60 < height - width // self._width * self._height < 130

    def _size(self):
        found = re.search(r"Geometry: ([0-9]+)x([0-9]+)", self._run("xdotool", "getwindowgeometry", self._window))
        return int(found[1]), int(found[2])

    def _point(self, square):
        x, y = ord(square[0]) - ord("a"), int(square[1]) - (self._height != 10)
        width, height = self._size()
        side = width // self._width
        return x * side + side // 2, height - y * side - side // 2

    def _click_at(self, x, y):
        self._work_at(x, y, "click", "--delay", 0, 1)

    def _work_at(self, x, y, *action):
        # With no window manager, other windows open on top of the board.
        self._run("xdotool", "windowraise", self._window, "mousemove", "--window", self._window, x, y, *action)

    def paste(self, fen):
        """Sets up a position, which leaves XBoard in Edit Game mode."""
        before = len(self.heard("setboard"))
        command = ["xclip", "-selection", "clipboard", "-quiet"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, stdin=subprocess.PIPE, env=self.environment, **quiet) as owner:
            try:
                owner.stdin.write(fen.encode())
                owner.stdin.close()
                wait_for(lambda: self._clipboard() == fen, "the clipboard")
                self.key("ctrl+shift+v")
                wait_for(lambda: self.heard("setboard")[before:], "setboard")
            finally:
                owner.terminate()
        self.wait_until_ready()

    def promote(self, letter):
        """Answers the dialog, whose first buttons are for a queen, a rook, a bishop and a knight."""
        search = ("xdotool", "search", "--onlyvisible", "--name", "^Promotion")
        dialog = wait_for(lambda: self._run(*search).split(), "the choice of a piece")[0]
        self._run("xdotool", "mousemove", "--window", dialog, 5, 100, "windowfocus", "--sync", dialog)
        self._run("xdotool", "key", *["Tab"] * "qrbn".index(letter), "space")
        wait_for(lambda: not self._run(*search), "the dialog to close")

    def lift(self, square):
        """Returns the engine's marks."""
        before = len(self.said("highlight"))
        self._click_at(*self._point(square))
        return wait_for(lambda: self.said("highlight")[before:], f"marks for {square}")[0].split()[1]

    def put(self, square):
        self._click_at(*self._point(square))

    def click_clock(self, colour):
        self._click_at(self._size()[0] * (1 if colour == "white" else 3) // 4, 45)

    def key(self, keys):
        self._work_at(5, 45, "windowfocus", self._window, "key", keys)

    def fen(self):
        """XBoard's own board, by Copy Position."""
        self.key("ctrl+shift+c")
        return self._clipboard()

    def _clipboard(self):
        return self._run("xclip", "-o", "-selection", "clipboard")

    def wait_for_picture(self, position):
        wanted = true_rows(self.variant, position), position.split()[1]

        def shown():
            fen = self.fen()
            return (rows_of(fen), fen.split()[1]) if fen else None

        wait_for(lambda: shown() == wanted, lambda: f"{position}; XBoard has {self.fen()} after {self.log('<')[-8:]}")

    def screenshot(self, path):
        self._run("import", "-window", self._window, path)
