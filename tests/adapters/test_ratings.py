"""Ratings from one fit, the crosstable, and the bot of docs/engines.md."""

import itertools
import json
import math
import random
import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from support.matches import play_match

from heterodox.adapters.match.flags.run import read_flags
from heterodox.adapters.match.ratings import fit_ratings
from heterodox.adapters.match.results.crosstable import crosstable
from heterodox.adapters.match.results.standings import Standings
from heterodox.adapters.match.settings import Anchor, MatchError
from heterodox.adapters.match.statistics import estimate, score_of

ENGINES = [word for name in ("weak", "強い", "a=b") for word in ("-engine", f"name={name}")]


def standings_after(games, *flags):
    """The second engine wins every game, and the others draw."""
    match = read_flags([*ENGINES, "-each", "depth=1", *flags]).match
    standings = Standings(match, SimpleNamespace(size=None, description="a book"))
    for scheduled in map(match.game, range(1, games + 1)):
        result = "1-0" if scheduled.white == 1 else "0-1" if scheduled.black == 1 else "1/2-1/2"
        standings.add(scheduled, result, "normal", f"\n\n1. m{scheduled.number} {result}")
    return standings


def test_two_engines_get_the_elo_and_interval_of_their_pairs():
    pairs = [100, 300, 900, 800, 400]
    first, second = fit_ratings(2, {(0, 1): pairs}, Anchor(1, 0))
    assert (first, second) == (pytest.approx(estimate(pairs)[:3], abs=0.2), (0, 0, 0))


def test_a_rating_allows_for_the_opponents():
    """Each scores 76% against the next, which is 200 Elo. The ends of the chain never meet."""
    results = dict.fromkeys([(0, 1), (1, 2), (2, 3)], (2403, 0, 7597))
    assert [rating.elo for rating in fit_ratings(4, results, None)] == pytest.approx([300, 100, -100, -300], abs=0.2)
    anchored = fit_ratings(4, results, Anchor(3, 1000))
    assert [rating.elo for rating in anchored] == pytest.approx([1600, 1400, 1200, 1000], abs=0.3)
    margins = [rating.high - rating.elo for rating in anchored]
    assert margins == pytest.approx([margins[2] * math.sqrt(links) for links in (3, 2, 1, 0)], rel=1e-3)


@pytest.mark.parametrize("pairs", [1, 50, 10**9])
def test_an_engine_that_lost_every_game_has_a_finite_rating(pairs):
    ratings = fit_ratings(3, dict.fromkeys([(0, 1), (0, 2), (1, 2)], (0, 0, 0, 0, pairs)), None)
    assert all(math.isfinite(value) for rating in ratings for value in rating)
    assert ratings[0].elo > 100 and ratings[1].elo == pytest.approx(0, abs=0.01) and ratings[2].elo < -100


@pytest.mark.parametrize("pairs", [2, 15])
def test_the_intervals_hold_the_true_ratings(pairs):
    rng, true, hits = random.Random(1), (0, 80, 400), []
    for _ in range(200):
        results = {pairing: [0] * 5 for pairing in itertools.combinations(range(3), 2)}
        for (first, second), counts in results.items():
            score = score_of(true[first] - true[second])
            half_draws = min(score, 1 - score) / 2
            weights = (1 - score - half_draws, 2 * half_draws, score - half_draws)
            for _ in range(pairs):
                counts[sum(rng.choices(range(3), weights, k=2))] += 1
        ratings = fit_ratings(3, results, Anchor(0, 0))
        hits += [ratings[entrant].low <= true[entrant] <= ratings[entrant].high for entrant in (1, 2)]
    assert 0.92 < sum(hits) / len(hits) < 0.995


def test_the_crosstable():
    standings = standings_after(4, "-tournament", "gauntlet", "-anchor", "a=b=-50")
    weak, strong, anchor = standings.summary()["engines"]
    assert (anchor["rating"], weak["rating"]) == (-50, pytest.approx(-50))
    assert strong["rating_low"] < -50 < strong["rating"] < strong["rating_high"]
    heading, columns, first, *others = crosstable(standings, ["weak", "強い", "a=b"])
    assert (heading, columns.split()) == (
        "Ratings, with a=b at -50:",
        ["engine", "rating", "95%", "points", "1", "2", "3"],
    )
    assert re.fullmatch(r"1  強い +[0-9]+  \[-[0-9]+, [0-9]+\] +2/2( +(-|2/2)){3}", first)
    assert {len(line) for line in (columns, first + "強い", *others)} == {len(columns)}  # those two are twice as wide
    assert sorted(line.split()[1] + " " + " ".join(line.split()[-4:-2]) for line in others) == [
        "a=b 1/2 -",
        "weak 1/4 0/2",
    ]


def test_an_engine_is_rated_from_its_first_game():
    assert [engine["rating"] for engine in standings_after(0).summary()["engines"]] == [None] * 3
    weak, strong, idle = (engine["rating"] for engine in standings_after(1).summary()["engines"])
    assert weak < strong and idle is None


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("nobody=0", "the engines are weak, "),
        ("1500", "NAME=ELO"),
        ("weak=nan", "needs a number"),
        ("weak=0 -anchor a=b=0", "only one"),
    ],
)
def test_a_bad_anchor(flags, words):
    with pytest.raises(MatchError, match=words):
        standings_after(0, "-anchor", *flags.split())


@pytest.mark.parametrize(("variant", "opponents"), [("flaggrid", 2), ("scottish", 1)])
def test_the_manuals_bot_gets_a_rating(tmp_path, variant, opponents):
    manual = (Path(__file__).parents[2] / "docs" / "engines.md").read_text("utf-8")
    (tmp_path / "bot.py").write_text(re.search(r"```python\n(.*?)```", manual, re.S)[1])
    engines = ["-engine", "name=bot", f"cmd={sys.executable}", f"arg={tmp_path / 'bot.py'}", *["-engine"] * opponents]
    flags = ["-variant", variant, "-each", "nodes=100", "-maxmoves", 4, "-openings", "plies=0", "-anchor", "bot=100"]
    games, output = play_match(tmp_path, *engines, *flags, "-json", tmp_path / "summary.json")
    assert "Forfeits" not in output and all(len(game.plies) > 3 for game in games)
    assert re.search(r"^Ratings, with bot at 100:\n(.*\n)+[123]  bot +100 ", output, re.M)
    assert json.loads((tmp_path / "summary.json").read_text())["engines"][0]["rating"] == 100
