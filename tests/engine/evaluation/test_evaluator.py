"""The network's score: kept move by move, in each kind of vector code, and on the most crowded boards."""

import random

import pytest
from support.games import EXTREMES
from support.networks import arrays, exact_score, new_evaluator, random_network, spec_of

from heterodox.engine.evaluation.network import WIDTHS
from heterodox.engine.evaluation.nnue import vector_versions
from heterodox.engine.worker import shipped_network
from heterodox.variants import VARIANTS, new_game

GAMES = [(variant, {}) for variant in VARIANTS] + [("graveyard", {"graveyards": count}) for count in (0, 3, 9)]


def wander(text, rng, steps, in_mid_turn=False):
    """Make and take back parts as a search does. Yields at some of the positions between turns, or within."""
    depth = 0
    for _ in range(steps):
        parts = text.kernel.parts() if text.result() == "*" else []
        rng.shuffle(parts)
        if depth and (rng.random() < 0.3 or depth > 60 or not parts):
            text.kernel.pop()
            depth -= 1
        elif any(text.kernel.push(part) for part in parts):
            depth += 1
            if (in_mid_turn or not text.kernel.in_mid_turn) and rng.random() < 0.8:
                yield


@pytest.mark.parametrize(("variant", "settings"), GAMES)
def test_the_updated_score_is_the_one_from_scratch(variant, settings):
    network = random_network(variant)
    parts, (text, evaluator), scores = arrays(network), new_evaluator(variant, network), []
    text.load(new_game(variant, **settings).position())
    for _ in wander(text, random.Random(1), 1200, in_mid_turn=bool(new_game(variant).series())):
        if not evaluator.features.is_known():
            own, other, bucket = evaluator.features.active_rows()
            scores.append(evaluator.evaluation())
            assert scores[-1] == pytest.approx(exact_score(parts, own, other, bucket), abs=1)
            assert len(set(own)) == len(own) <= evaluator.features.layout.most_active
    assert len(set(scores)) > 30


@pytest.mark.parametrize("width", WIDTHS)
def test_all_vector_code_gives_exactly_the_same_scores(width):
    network, results = random_network("chess", width), []
    for version in vector_versions():
        text, evaluator = new_evaluator("chess", network, version)
        text.load(new_game().position())
        results.append([evaluator.evaluation() for _ in wander(text, random.Random(2), 500)])
    assert vector_versions()[-1] == "plain"
    assert all(result == results[-1] for result in results)


@pytest.mark.parametrize(("variant", "position"), EXTREMES, ids=lambda value: value[:12])
def test_the_shipped_networks_overflow_nowhere(variant, position):
    network = shipped_network(spec_of(variant))
    parts, (text, evaluator) = arrays(network), new_evaluator(variant, network)
    text.load(new_game(variant, position).position())
    own, other, bucket = evaluator.features.active_rows()
    assert len(own) <= evaluator.features.layout.most_active
    assert all(abs(parts["hidden_bias"] + parts["hidden"][rows].sum(axis=0)).max() < 2**15 for rows in (own, other))
    if not evaluator.features.is_known():
        assert evaluator.evaluation() == pytest.approx(exact_score(parts, own, other, bucket), abs=1)


def test_the_largest_output_fits():
    network = random_network("chess", WIDTHS[-1])
    parts = arrays(network)
    parts["hidden"][:], parts["hidden_bias"][:], parts["output"][:] = 0, 300, -127
    network = network._replace(weights=b"".join(part.astype("<i2").tobytes() for part in parts.values()))
    for version in vector_versions():
        text, evaluator = new_evaluator("chess", network, version)
        text.load(new_game().position())
        assert evaluator.evaluation() == -15_000


@pytest.mark.parametrize(
    ("variant", "position", "images"),
    [
        (
            "chess",
            "r3k3/pp4n1/8/3P4/8/2B2Q2/PP6/6K1 w",
            ["3k3r/1n4pp/8/4P3/8/2Q2B2/6PP/1K6 w", "6k1/pp6/2b2q2/8/3p4/8/PP4N1/R3K3 b"],
        ),
        (
            "graveyard",
            "4k3/p7/8/8/3N4/8/8/6K1|8/r7/8/8/3p4/8/8/3Q4|8/8/2b5/8/8/8/8/8 w",
            ["6k1/8/8/3n4/8/8/P7/4K3|3q4/8/8/3P4/8/8/R7/8|8/8/8/8/8/2B5/8/8 b"],
        ),
        ("slide", "r4k1/pp5/7/2N4/1P5/K6 w a3 c8n* 0 9", ["k6/1p5/2n4/7/PP5/R4K1 b c1N* a6 0 9"]),
        (
            "flaggrid",
            "9/1x7/3X5/9/6o2/9/2o6/9/9 w",
            ["9/7o1/5O3/9/2x6/9/6x2/9/9 b", "9/1x7/6o2/2X6/9/9/4o4/9/9 w", "9/9/6o2/9/2o6/9/5X3/7x1/9 w"],
        ),
        (
            "rambo",
            "Ck Jd w jo rL BDk,Kcf - Dj - - 9",
            ["Kk Dd w jo rL KMk,Dcf - Jj - - 9", "Jj Cc b rL jo BDd,Kil - Dd - - 9"],
        ),
    ],
)
def test_mirror_images_and_swapped_colours_score_alike(variant, position, images):
    text, evaluator = new_evaluator(variant, random_network(variant))
    scores = []
    for image in (None, position, *images):
        text.load(new_game(variant, image).position())
        scores.append(evaluator.evaluation())
    assert len(set(scores[1:])) == 1
    assert scores[0] != scores[1]


@pytest.mark.parametrize(
    ("board", "plane"),
    [
        ("9/9/9/9/1x2F4/9/9/9/8o", 0),
        ("9/9/9/9/1x2F3o/9/9/9/9", 1),
        ("9/9/9/9/1x2F4/9/9/9/1o7", 1),
        ("9/9/9/9/1x2F3o/9/9/9/1o7", 2),
        ("9/9/9/9/1x2F2oo/9/9/9/9", 3),
        ("9/9/9/9/1x2F3o/9/9/1o7/1o7", 4),
        ("9/9/9/9/1x2Foooo/9/9/1o7/1o7", 5),
    ],
)
def test_a_stone_of_flag_grid_is_in_the_plane_of_its_two_steps(board, plane):
    text, evaluator = new_evaluator("flaggrid", random_network("flaggrid"))
    text.load(new_game("flaggrid", f"{board} w").position())
    own, _, _ = evaluator.features.active_rows()
    assert [row // 81 for row in own if row < 6 * 81] == [plane]
