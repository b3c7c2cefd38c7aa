"""The table of a match's flags, and what is made of a command line."""

import re
from pathlib import Path

import pytest
from support.daemon import run

from heterodox.adapters.match.flag_table import FLAGS
from heterodox.adapters.match.flags import read_flags
from heterodox.adapters.match.settings import Limits, MatchError, TimeControl

MANUAL = Path(__file__).parents[2] / "docs" / "matches.md"
USAGES = {f"-{flag.name}" for flag in FLAGS} | {f"{key.shown_name}=" for flag in FLAGS for key in flag.keys}


@pytest.mark.parametrize("source", ["help", "manual"])
def test_every_flag_and_key_is_described(source):
    text = run("match", "--help").stdout if source == "help" else MANUAL.read_text()
    assert USAGES - set(re.findall(r"-[a-z]+\b|[\w.]+=", text)) == set()


@pytest.mark.parametrize(
    ("keys", "limits"),
    [
        ("", Limits(TimeControl(40, 90, 1), timeout=30)),
        ("st=2", Limits(move_time=2, margin=0.1, timeout=30)),
        ("st=2 timemargin=0 timeout=5", Limits(move_time=2, timeout=5)),
        ("st=2 tc=3", Limits(TimeControl(0, 3, 0), timeout=30)),
        ("st=2 tc=inf depth=4", Limits(move_time=2, depth=4, margin=0.1, timeout=30)),
    ],
)
def test_an_engines_own_keys_replace_those_of_each(keys, limits):
    first, second = read_flags(f"-engine {keys} -engine -each tc=40/1:30+1".split()).match.entrants
    assert (first.limits, second.limits.clock) == (limits, TimeControl(40, 90, 1))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("-games", "-games takes one value"),
        ("-games 1 2", "-games takes one value"),
        ("-recover=1", "-recover takes no value"),
        ("-resume", "-resume needs the -pgnout file"),
        ("-draw movenumber=1 movecount=1", "-draw score needs a whole number"),
        ("-openings order=backwards", "-openings order is sequential or random"),
        ("-openings option.Hash=1", "-openings takes KEY=VALUE with the keys file,"),
        ("-each depth.more=1", "option.NAME, tc,"),
        ("-each depth", "-each takes KEY=VALUE"),
    ],
)
def test_a_mistake_names_its_flag(words, message):
    with pytest.raises(MatchError, match=re.escape(message)):
        read_flags(f"-each depth=1 {words}".split())
