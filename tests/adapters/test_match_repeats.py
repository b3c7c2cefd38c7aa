"""Repeated games are no evidence, and a match that brings no others ends."""

import json
import math
from types import SimpleNamespace

import pytest
from support.matches import fake, play_match

from heterodox.adapters.match.flags.run import read_flags
from heterodox.adapters.match.results.standings import Standings

FIGURES = ("pentanomial", "elo", "elo_low", "elo_high", "los", "score_margin")
RESULTS = ("1-0", "0-1", "1/2-1/2", "0-1", "1-0")


def standings_after(games, *flags, openings=2, game_of=None):
    """Unless `game_of` says otherwise, the opening and the colours decide the game."""
    match = read_flags(["-each", "depth=1", "-games", "9999", *flags]).match
    standings = Standings(match, SimpleNamespace(size=openings, description="a book"))
    for scheduled in map(match.game, range(1, games + 1)):
        game = game_of(scheduled) if game_of else 2 * (scheduled.opening % openings) + bool(scheduled.white)
        result = RESULTS[game % len(RESULTS)]
        standings.add(scheduled, result, "normal", f"\n\n1. m{game} {{{scheduled.number} ms}} {result}")
    return standings


@pytest.mark.parametrize("penta", ["true", "false"])
def test_repeats_change_no_figure(penta):
    flags = ["-report", f"penta={penta}", "-sprt", "elo0=0", "elo1=50"]
    once, often = (standings_after(games, *flags).summary() for games in (4, 402))
    for kind in ("engines", "pairings"):
        assert [often[kind][0][key] for key in FIGURES] == [once[kind][0][key] for key in FIGURES]
    assert (often["sprt"], often["sprt"]["accepted"], often["games"]) == (once["sprt"], None, 402)
    assert (often["white"]["score_low"], often["white"]["score_high"]) == (
        once["white"]["score_low"],
        once["white"]["score_high"],
    )


@pytest.mark.parametrize(("flags", "pairs"), [("-noswap", 1), ("-repeat 3", 3), ("-repeat 4", 3), ("-repeat 1", 3)])
def test_no_schedule_counts_a_game_twice(flags, pairs):
    assert sum(standings_after(100, *flags.split(), openings=3).tallies[0].pairs) == pairs


def test_a_pair_with_one_new_game_counts():
    standings = standings_after(20, game_of=lambda scheduled: scheduled.number * scheduled.white)
    assert (sum(standings.tallies[0].pairs), standings.is_exhausted) == (10, False)


def test_each_pairing_has_its_own_games():
    standings = standings_after(60, "-engine", "-engine", "-engine")
    assert ([sum(tally.pairs) for tally in standings.pairings.values()], standings.is_exhausted) == ([2, 2, 2], True)


@pytest.mark.parametrize(
    ("options", "games"),
    [
        ({}, 4 + 8),
        ({"openings": 30, "game_of": lambda scheduled: 0}, 60),
        ({"openings": 1, "game_of": lambda scheduled: scheduled.number == 3}, 3 + 100),
        ({"openings": None, "game_of": lambda scheduled: scheduled.meeting % 40}, 40 + 200),
    ],
    ids=["deterministic", "every opening gets its turn", "varied once", "random openings"],
)
def test_when_no_new_game_is_expected(options, games):
    assert [standings_after(count, **options).is_exhausted for count in (games - 1, games)] == [False, True]


def test_whites_interval_is_over_pairs():
    """White wins both games of 30 pairs and loses both of 10."""
    white = standings_after(80, game_of=lambda f: 5 * f.number + (f.number > 60)).summary()["white"]
    margin = 1.96 * math.sqrt(0.75 * 0.25 / 40)
    assert (white["score_low"], white["score_high"]) == pytest.approx((0.75 - margin, 0.75 + margin), abs=1e-4)


@pytest.mark.parametrize("concurrency", [1, 3])
def test_a_match_of_two_openings_ends_undecided_and_stays_ended(concurrency, tmp_path):
    (tmp_path / "book").write_text("1. e4 *\n1. d4 *\n")
    flags = [*fake("a"), *fake("gloomy"), "-each", "depth=1", "-resign", "score=500", "-games", 1000, "-resume"]
    flags += ["-openings", f"file={tmp_path / 'book'}", "-sprt", "elo0=0", "elo1=100", "-concurrency", concurrency]
    counts = []
    for _ in range(2):
        games, output = play_match(tmp_path, *flags, "-json", tmp_path / "summary.json")
        summary = json.loads((tmp_path / "summary.json").read_text())
        assert (summary["engines"][0]["pentanomial"], summary["exhausted"]) == ([0, 0, 0, 0, 2], True)
        assert (summary["sprt"]["accepted"], "Ended early: the engines only repeat" in output) == (None, True)
        assert f"White, from the openings in {tmp_path / 'book'}: " in output
        counts.append(len(games))
    assert 12 <= counts[0] == counts[1] < 1000
