"""The table of a match's flags, and what is made of a command line."""

import re
import shlex

import pytest
from support.daemon import run
from support.flag_manual import MANUAL, rewritten

from heterodox.adapters.match.flags.run import read_flags
from heterodox.adapters.match.flags.table import FLAGS
from heterodox.adapters.match.settings import Limits, MatchError, TimeControl

# What the manuals of cutechess-cli and fastchess name, with each flag's keys after it.
THEIRS = """
-engine conf name cmd dir arg args initstr stderr restart trust proto tc st timemargin book bookdepth whitepov depth
plies nodes ponder tscale option. -each -variant -concurrency -draw movenumber movecount score -resign movecount score
twosided -maxmoves -tb -tbpieces -tbignore50 -tbadjudicate -tournament -event -games -rounds -sprt elo0 elo1 alpha beta
model -ratinginterval -outcomeinterval -scoreinterval -autosaveinterval -resultformat -debug -openings file format order
plies start policy -bookmode -pgnout file min fi notation nodes seldepth nps hashfull tbhits timeleft latency match_line
-epdout file -recover -repeat -noswap -reverse -seeds -site -srand -wait -version -engines -quick -config -compliance
-crc32 -force-concurrency -show-latency -testEnv -output format -log file level compress realtime engine -use-affinity
-report penta
"""


def test_every_flag_and_key_of_the_other_runners_is_known():
    keys_of = {f"-{flag.name}": {key.name for key in flag.keys} for flag in FLAGS}
    for word in THEIRS.split():
        if word.startswith("-"):
            keys = keys_of[word]
        else:
            assert word in keys


def test_the_manual_has_the_table_of_flags():
    assert MANUAL.read_text() == rewritten(), "run: PYTHONPATH=tests python -m support.flag_manual"


def test_the_help_lists_all_that_works():
    text = run("match", "--help").stdout
    working = [flag for flag in FLAGS if flag.state == "works"]
    usages = [flag.flag_usage for flag in working]
    usages += [key.key_usage for flag in working for key in flag.keys if key.state == "works"]
    assert [usage for usage in usages if usage not in text] == []


def test_what_is_refused_is_refused_by_name_with_the_reason():
    cases = [(f"-{flag.name} x", flag) for flag in FLAGS]
    cases += [(f"-{flag.name} {'x' * bool(flag.form)} {key.name}=x", key) for flag in FLAGS for key in flag.keys]
    for words, entry in cases:
        if entry.state == "refused":
            with pytest.raises(MatchError, match=re.escape(f"{entry.name} is not supported: {entry.help}")):
                read_flags(f"-each depth=1 {words}".split())


@pytest.mark.parametrize(
    ("words", "games"),
    [
        (
            "-engine cmd=a name=A proto=uci restart=on -engine cmd=b ponder whitepov 'initstr=x\\ny' -engine cmd=c"
            " -each tc=inf/40+0.4 option.Hash=64 tscale=2 -tournament gauntlet -seeds 1 -games 2 -rounds 50 -repeat 2"
            " -openings file=b.pgn format=pgn order=random plies=1024 policy=round -bookmode disk -recover -wait 0"
            " -ratinginterval 10 -outcomeinterval 10 -resultformat wide2 -site here -pgnout g.pgn min fi -debug",
            200,
        ),
        (
            "-engine cmd=a 'args=-x \"y z\"' -engine cmd=b plies=9 -each tc=8+0.08 -rounds 50 -report penta=true"
            " -sprt elo0=0 elo1=2 alpha=0.05 beta=0.05 model=normalized -output format=cutechess -autosaveinterval 0"
            " -repeat -log file=l realtime=false"
            " -pgnout notation=san file=g.pgn nodes=true append=false -log file=l level=warn -draw score=8"
            " -srand 18446744073709551615 --force-concurrency -variant standard -tournament roundrobin -startup-ms 9",
            100,
        ),
    ],
    ids=["cutechess-cli", "fastchess"],
)
def test_their_command_lines(words, games):
    read = read_flags(shlex.split(words))
    assert (read.match.games, read.pgn_file) == (games, "g.pgn")


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("-rounds 2", "ab0 ba0 ac0 ca0 bc0 cb0 ab1 ba1 ac1 ca1 bc1 cb1"),
        ("-tournament gauntlet -games 3", "ab0 ba0 ac0 ca0 ab1 ac1"),
        ("-tournament gauntlet -seeds 2 -reverse", "ca0 ac0 cb0 bc0"),
        ("-tournament pyramid -games 1 -engine name=d", "ab0 ac0 bc0 ad0 bd0 cd0"),
        ("-tournament gauntlet -noswap", "ab0 ab1 ac0 ac1"),
        ("-tournament gauntlet -noswap -repeat", "ab0 ab0 ac0 ac0"),
        ("-tournament gauntlet -repeat 1", "ab0 ba1 ac0 ca1"),
        ("-tournament gauntlet -repeat 3 -rounds 2", "ab0 ba0 ac0 ca0 ab0 ba1 ac0 ca1"),
        ("-tournament gauntlet -games 1 -rounds 2 -openings policy=round", "ab0 ba1 ac0 ca1"),
        ("-tournament gauntlet -rounds 2 -openings policy=encounter", "ab0 ba0 ac1 ca1 ab2 ba2 ac3 ca3"),
    ],
)
def test_who_plays_whom_from_which_opening(words, expected):
    match = read_flags(f"-engine name=a -engine name=b -engine name=c -each depth=1 {words}".split()).match
    assert [f"{'abcd'[f.white]}{'abcd'[f.black]}{f.opening}" for f in match.scheduled_games()] == expected.split()


@pytest.mark.parametrize(("given", "games"), [("3", 3), ("0", 8), ("-2", 6), ("-9", 1)])
def test_concurrency_may_be_counted_from_the_cores(given, games, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 8)
    assert read_flags(["-each", "depth=1", "-concurrency", given]).concurrency == games


@pytest.mark.parametrize("name", ["a=b.pgn", "min", "-my-games.pgn"])
def test_a_file_may_have_any_name(name):
    assert read_flags(["-each", "depth=1", "-pgnout", name]).pgn_file == name


@pytest.mark.parametrize(
    ("keys", "limits"),
    [
        ("", Limits(TimeControl(40, 90, 1), timeout=30)),
        ("st=2", Limits(move_time=2, margin=0.1, timeout=30)),
        ("st=2 timemargin=0 timeout=5", Limits(move_time=2, timeout=5)),
        ("tc=10s+0.1s", Limits(TimeControl(0, 10, 0.1), timeout=30)),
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
        ("-resign movecount=1", "-resign score needs a whole number"),
        ("-games 2 -no-such-flag", "unknown flag '-no-such-flag'"),
        ("-option.Hash=1", "unknown flag '-option.Hash'"),
        ("-games -startup-ms 1", "-games takes one value"),
        ("-pgnout", "-pgnout needs a FILE"),
        ("-pgnout x notation=uci", "-pgnout notation can't be uci: the games are stored"),
        ("-tournament knockout", "-tournament can't be knockout"),
        ("-tournament gauntlet -seeds 2", "-seeds leaves no engine"),
        ("-each ponder=false", "-each ponder takes no value"),
        ("-each book=x -variant fair", "book= works only for"),
        ("-debug -scheduler x", "not -scheduler"),
        ("-openings order=backwards", "-openings order is sequential or random"),
        ("-openings option.Hash=1", "-openings takes KEY=VALUE with the keys file,"),
        ("-each depth.more=1", "option.NAME, initstr,"),
        ("-each depth", "-each takes KEY=VALUE"),
    ],
)
def test_a_mistake_names_its_flag(words, message):
    with pytest.raises(MatchError, match=re.escape(message)):
        read_flags(f"-each depth=1 {words}".split())
