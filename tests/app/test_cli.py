"""The command line."""

import subprocess
import sys

import pytest
from support.daemon import run

from heterodox import __version__
from heterodox.cli import COMMANDS
from heterodox.variants.built_in import FOLDERS


def test_version():
    assert run("--version").stdout == f"heterodox {__version__}\n"


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)])
def test_help(command):
    done = run(*command, "--help")
    assert (done.returncode, done.stdout.split()[:2]) == (0, ["usage:", "heterodox"])


@pytest.mark.parametrize("arguments", [["--variant", "go"], ["--variant"], ["play"], ["--fast"], ["bench", "9"]])
def test_a_mistake_is_one_line(arguments):
    done = run(*arguments)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)


def test_the_daemon_loads_only_its_game():
    code = "import sys; from heterodox.cli import main; main(['--variant', 'flaggrid']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], input="", capture_output=True, text=True).stdout.split()
    assert "heterodox.engine.games.flaggrid.kernel" in loaded
    specs = {
        f"heterodox.variants.{folder}{module}" for folder in FOLDERS for module in ("", ".spec", ".rules", ".card")
    }
    unwanted = [*(folder for folder in FOLDERS if folder != "flaggrid"), "adapters", "asyncio", "book", "sqlite"]
    assert [name for name in set(loaded) - specs if any(word in name for word in unwanted)] == []
