"""The Windows build as Linux sees it: its files, and Wine running it. WINDOWS_BUILD names its folder."""

import os
import re
import select
import subprocess
import zipfile
from pathlib import Path

import pytest
from support.daemon import PATIENCE
from support.games import DATA
from support.matches import play_match

from heterodox.variants import VARIANTS

pytestmark = pytest.mark.skipif("WINDOWS_BUILD" not in os.environ, reason="WINDOWS_BUILD names no build")

BUILD = Path(os.environ.get("WINDOWS_BUILD", ""))
BINARY = BUILD / "binary" / "heterodox"
PROGRAM = BINARY / "heterodox.exe"
PART_OF_WINDOWS = re.compile(
    r"(api-ms-win-.*|advapi32|bcrypt|bcryptprimitives|crypt32|gdi32|iphlpapi|kernel32|msvcrt|ntdll|ole32|oleaut32"
    r"|psapi|rpcrt4|shlwapi|user32|version|ws2_32)\.dll"
)
CTRL_C = "\x03"


def foreign_imports(files):
    """The libraries that these files load, and that Windows doesn't have."""
    command = ["x86_64-w64-mingw32-objdump", "--private-headers", *files]
    names = re.findall(rb"DLL Name: (\S+)", subprocess.run(command, capture_output=True, check=True).stdout)
    return {name for name in (name.decode().lower() for name in names) if not PART_OF_WINDOWS.fullmatch(name)}


def test_the_binary_carries_what_windows_lacks_and_nothing_of_wine():
    files = [path for path in BINARY.rglob("*") if path.suffix.lower() in (".exe", ".dll", ".pyd")]
    names = {path.name.lower() for path in files}
    assert {"python311.dll"} <= foreign_imports(files) <= names
    assert "bcryptprimitives.dll" not in names
    assert [path for path in files if b"Wine builtin DLL" in path.read_bytes()] == []


def test_the_wheel_needs_only_python(tmp_path):
    (wheel,) = (BUILD / "wheel").glob("*-win_amd64.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
    assert foreign_imports(tmp_path.rglob("*.pyd")) == {"python311.dll"}
    assert [path for path in tmp_path.rglob("*") if path.suffix in (".dll", ".so")] == []


@pytest.mark.parametrize("variant", [*VARIANTS, pytest.param(DATA / "cases" / "variants" / "sas.toml", id="file")])
def test_both_builds_play_the_same_game(tmp_path, variant):
    """One opening is played with both colours, so any difference between the builds would part the two games."""
    windows = ["-engine", "name=Windows", "cmd=wine", f"arg={PROGRAM}"]
    flags = ["-variant", variant, *windows, "-engine", "name=Linux", "-each", "nodes=2000", "-maxmoves", 40]
    games, _ = play_match(tmp_path, *flags, "-openings", "plies=2")
    assert [game.tags["White"] for game in games] == ["Windows", "Linux"]
    assert {game.tags["Termination"] for game in games} <= {"normal", "adjudication"}
    first, second = ([ply.text for ply in game.plies] for game in games)
    assert first == second


class Console:
    """Wine makes a console of a terminal. Its code page is 437."""

    def __init__(self, *arguments):
        import pty
        import termios

        self._terminal, theirs = pty.openpty()
        input_modes, *others = termios.tcgetattr(theirs)
        termios.tcsetattr(theirs, termios.TCSANOW, [input_modes & ~termios.ICRNL, *others])  # Enter, typed ahead
        command = ["setsid", "--ctty", "wine", PROGRAM, *map(str, arguments)]
        self.process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs)
        os.close(theirs)
        self._shown = b""

    def type(self, text):
        os.write(self._terminal, text.encode())

    def sees(self, text):
        """Wine may draw a space as a move of the cursor, so the text should have none."""
        while text.encode() not in self._shown:
            assert select.select([self._terminal], [], [], PATIENCE)[0], self._shown
            self._shown += os.read(self._terminal, 1 << 16)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._terminal)


@pytest.fixture
def console(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    consoles = []

    def start(*arguments):
        consoles.append(Console(*arguments))
        return consoles[-1]

    yield start
    for opened in consoles:
        opened.close()


def test_the_daemon_at_a_console(console):
    daemon = console()
    daemon.type("setoption name Debug Log File value échecs Шахматы.log\rgo movetime 3600000\r")
    daemon.sees("seldepth")
    assert os.listdir() == ["échecs Шахматы.log"]
    daemon.type(CTRL_C)
    daemon.process.wait(PATIENCE)  # with a status of the system's choice


def test_text_at_a_console(console):
    Path("mate.epd").write_text('7k/8/6K1/8/8/8/8/R7 w - - id "Шахматы";', "utf-8")
    console("solve", "mate.epd", "--turns", 1).sees("Шахматы")
    Path("game.pgn").write_text("1. e4 {Шахматы}", "utf-8")
    console("replay", "game.pgn", "--to", "pgn").sees("Шахматы")


def test_ctrl_c_ends_a_long_evaluation(console):
    Path("positions.epd").write_text("nonsense\n4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - -\n", "utf-8")
    evaluation = console("eval", "positions.epd", "--time", 3600)
    evaluation.sees('"error"')
    evaluation.type(CTRL_C)
    assert evaluation.process.wait(PATIENCE) == 130


def test_ctrl_c_ends_a_match_and_no_engine_loses_by_it(console):
    match = console("match", "-each", "st=3600", "-openings", "plies=0", "-pgnout", "games.pgn", "-debug")
    match.sees("seldepth")
    match.type(CTRL_C)
    assert (match.process.wait(PATIENCE), Path("games.pgn").read_text()) == (130, "")
