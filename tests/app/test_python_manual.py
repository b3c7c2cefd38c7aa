"""The examples of docs/python.md run, and the page names all that is public."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support.daemon import COMMAND
from support.games import play

from heterodox import client, playouts, variants

MANUAL = (Path(__file__).parents[2] / "docs" / "python.md").read_text("utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", MANUAL, re.S)
# Words that only one example has, and what it prints.
PRINTS = {
    "game.svg()": r"[-+][0-9]+\.[0-9]{2} \('\w+,\w+',.*\) none\n",
    '"graveyard"': r".*\|8/8/8/3p4/8/8/8/8\|8/8/8/8/8/8/8/8 b KQkq - 0 2 None\n\[.*'1d4'.*\]\n",
    '"flaggrid"': r"(\w{4} \S+\n)+[-012/]+ [-a-z]+\n",
    "Book.shipped": r"(\w{4}(,\w{4})? [-+][0-9.]+ [0-9]+\n){3}",
    "Counter": r"Counter\(.*'1-0'.*\)\n(.*\n){28,}",
    "SimpleEngine": r"PovScore.*\n(\S+\n)+",
}


def output(code):
    path = os.pathsep.join([os.path.dirname(COMMAND[0]), os.environ["PATH"]])
    done = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | {"PATH": path}, capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize("code", EXAMPLES, ids=lambda code: str(EXAMPLES.index(code)))
def test_an_example(code):
    (pattern,) = (pattern for words, pattern in PRINTS.items() if words in code)
    printed = output(code)
    assert re.fullmatch(pattern, printed)
    if "SimpleEngine" in code:
        _, *turns, result = printed.splitlines()
        assert play("progressive", " ".join(turns)).outcome().result == result


def test_every_public_name_is_on_the_page():
    members = [name for name in vars(client.Engine) if not name.startswith("_")]
    names = [*members, *(name for module in (client, playouts, variants) for name in module.__all__)]
    assert len(EXAMPLES) == len(PRINTS)
    assert [name for name in names if not re.search(rf"`{name}\b", MANUAL)] == []
