"""Network files, and the options EvalFile and UCI_ShowWDL."""

import gzip
import json
import os
import re
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.daemon import run
from support.games import DATA
from support.networks import earlier_network, new_evaluator, random_network, spec_of

from heterodox.engine.engine import Engine
from heterodox.engine.evaluation.chances import expected_score, win_draw_loss
from heterodox.engine.evaluation.network import Origin, parse_network, read_network
from heterodox.engine.worker import layout_of
from heterodox.variants import VARIANTS
from heterodox.variants.registry import load_variant

NETWORK = random_network("slide")._replace(origin=Origin(1234, 5, 0.25))
WITH_OWN_NETWORK = [variant for variant in VARIANTS if spec_of(variant).base == variant]
STORED = NETWORK.to_bytes()
SCALED = DATA / "networks-1" / "scaled"
SCALED_SCORES = json.loads((SCALED / "scores.json").read_text())


def sealed(content):
    return content + zlib.crc32(content).to_bytes(4, "little")


def with_header(**changes):
    first, header, rest = STORED[:-4].split(b"\n", 2)
    return sealed(b"\n".join([first, json.dumps(json.loads(header) | changes).encode(), rest]))


def searched(*lines, variant="slide"):
    """What each `go` finds, and the errors."""
    printed = run("--variant", variant, stdin="\n".join(lines) + "\n").stdout
    return re.findall(r"score (\w+ \S+) .*\nbestmove", printed), re.findall(r"error: (.*)", printed)


def test_a_network_is_read_as_it_was_written():
    assert parse_network(STORED) == NETWORK == parse_network(with_header(later_key=1))


@pytest.mark.parametrize("variant", WITH_OWN_NETWORK)
def test_a_shipped_network_is_small_and_says_how_it_was_made(variant):
    spec = spec_of(variant)
    network = read_network(spec.network_path)
    network.check_fits(variant, layout_of(spec))
    assert os.path.getsize(spec.network_path) < 1_000_000
    assert min(network.origin) > 0


@pytest.mark.parametrize("variant", WITH_OWN_NETWORK)
def test_a_stored_network_of_format_1_gives_the_scores_that_it_always_gave(variant):
    """Its weights repeat a short pattern, so that the file packs small."""
    network = earlier_network(variant)
    network.check_fits(variant, layout_of(spec_of(variant)))
    text, evaluator = new_evaluator(variant, network)
    for position, score in json.loads((DATA / "networks-1" / "scores.json").read_text())[variant].items():
        text.load(position)
        assert evaluator.evaluation() == score, position


@pytest.mark.parametrize("name", SCALED_SCORES)
def test_a_stored_network_with_a_scale_gives_the_scores_that_it_always_gave(name):
    """These are for the second layout of Flag Grid, and for the stored variant files."""
    game = load_variant(name if name in VARIANTS else DATA / "variant-files-1" / f"{name}.toml")
    engine = Engine(game, 1, parse_network(gzip.decompress((SCALED / f"{name}.nnue.gz").read_bytes())))
    for position, score in SCALED_SCORES[name].items():
        engine.set_position(position, [])
        assert engine.evaluation() == score, position


def test_eval_file_takes_a_network_of_an_earlier_layout_but_not_one_that_only_has_its_name(tmp_path):
    earlier = earlier_network("flaggrid")
    (tmp_path / "earlier").write_bytes(earlier.to_bytes())
    (tmp_path / "migrated").write_bytes(earlier.migrated(layout_of(spec_of("flaggrid"))).to_bytes())
    (tmp_path / "named").write_bytes(random_network("flaggrid")._replace(features=earlier.features).to_bytes())
    found = {}
    for path in tmp_path.iterdir():
        found[path.name] = searched(f"setoption name EvalFile value {path}", "go depth 3", variant="flaggrid")
    assert found["earlier"] == found["migrated"] != searched("go depth 3", variant="flaggrid")
    assert not found["earlier"][1]
    assert "has the features 'flaggrid-1', and flaggrid has flaggrid-2" in found["named"][1][0]


def test_eval_file_loads_another_network_until_it_is_emptied(tmp_path):
    path = tmp_path / "my nét.nnue"
    path.write_bytes(STORED)
    go, load = "go depth 3", f"setoption name EvalFile value {path}"
    scores, errors = searched(go, load, go, "setoption name EvalFile value <empty>", go)
    assert not errors
    assert scores[0] == scores[2] != scores[1]


def test_a_network_for_an_unknown_game_is_reported_at_the_first_search(tmp_path):
    """Its variant file may yet be named."""
    (tmp_path / "net").write_bytes(with_header(game="shogi"))
    _, (error,) = searched(f"setoption name EvalFile value {tmp_path / 'net'}", "go depth 1", "go depth 1")
    assert "is a network for shogi, not for slide" in error


def test_a_network_serves_every_setting_of_its_game(tmp_path):
    path = tmp_path / "net"
    path.write_bytes(random_network("graveyard").to_bytes())
    lines = [f"setoption name EvalFile value {path}", "setoption name Graveyards value 4"]
    results = [searched(*script, "go depth 2", variant="graveyard") for script in (lines, lines[::-1], lines[1:])]
    assert results[0] == results[1] != results[2]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "can't be read: No such file"),
        ("folder", "not an ordinary file"),
        ("pipe", "not an ordinary file"),
        (b"", "not a heterodox network"),
        (b"\x7fELF" * 99, "not a heterodox network"),
        (STORED[:-1000], "damaged: its checksum"),
        (STORED[:5000] + b"?" + STORED[5001:], "damaged: its checksum"),
        (STORED.replace(b"\n", b"\r\n"), "damaged: its checksum"),
        (STORED + bytes(5 << 20), "at most 4 MiB"),
        (sealed(STORED[:-6]), "damaged: its weights"),
        (sealed(STORED[:-4].replace(b"network 1", b"network 2", 1)), "format '2', which needs a later"),
        (with_header(width="64"), "damaged: its header"),
        (with_header(origin=3), "damaged: its header"),
        (with_header(features="slide-0"), "has the features 'slide-0'"),
        (with_header(game="rambo"), "has the features"),
        (NETWORK._replace(weights=b"\x7f" * len(NETWORK.weights)).to_bytes(), "output weight is out of range"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_and_the_old_network_stays(tmp_path, content, cause):
    good, bad = tmp_path / "good", tmp_path / "bad"
    good.write_bytes(STORED)
    if content == "folder":
        bad.mkdir()
    elif content == "pipe":
        os.mkfifo(bad)
    elif content is not None:
        bad.write_bytes(content)
    lines = [
        line for path in (good, bad) for line in (f"setoption name EvalFile value {path}", "ucinewgame", "go depth 3")
    ]
    (first, second), (error,) = searched(*lines)
    assert first == second
    assert cause in error


@given(st.integers(-32_000, 32_000), st.floats(0, 1))
def test_the_chances_add_up_to_the_expected_score(centipawns, draw_rate):
    wins, draws, losses = win_draw_loss(centipawns, draw_rate)
    assert wins + draws + losses == 1000
    assert min(wins, draws, losses) >= 0
    assert wins + draws / 2 == pytest.approx(1000 * expected_score(centipawns), abs=1)


@pytest.mark.parametrize(
    ("position", "shown"),
    [
        ("7k/8/6K1/8/8/8/8/R7 w", "mate 1 wdl 1000 0 0"),
        ("7k/R7/8/8/8/8/8/1R2K3 b", "mate -1 wdl 0 0 1000"),
        ("R6k/8/6K1/8/8/8/8/8 b", "mate 0 wdl 0 0 1000"),
        ("7k/5Q2/6K1/8/8/8/8/8 b", "cp 0 wdl 0 1000 0"),
    ],
)
def test_wdl_is_shown_when_it_is_asked_for(position, shown):
    script = f"position fen {position}\ngo depth 3\n"
    assert "wdl" not in run(stdin=script).stdout
    assert f" score {shown} nodes " in run(stdin="setoption name UCI_ShowWDL value true\n" + script).stdout
