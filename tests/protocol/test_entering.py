"""`next` and `preview`, with which a GUI that knows no rules enters and shows moves."""

import json
import random

import pytest
from support.daemon import ERROR, script

from heterodox.variants import VARIANTS


def answer(variant, *commands):
    return json.loads(script("\n".join(commands), "--variant", variant)[-1])


def parts(variant, *commands):
    return {part["part"]: part for part in answer(variant, *commands)["parts"]}


def names(places):
    return [place["name"] for place in places]


def pieces(board):
    squares = (square for grid in board["grids"] for square in grid["squares"])
    return {square["name"]: square["piece"]["symbol"] for square in squares if square["piece"]}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_game_can_be_entered_in_parts_and_previews_come_true(start, variant):
    daemon, rng = start("--variant", variant), random.Random(3)

    def ask(*commands):
        return json.loads(daemon.ask(*commands)[0])

    for _ in range(12):
        before, chosen = ask("state"), []
        while (step := ask(f"next {' '.join(part['part'] for part in chosen)}"))["parts"]:
            chosen.append(rng.choice(step["parts"]))
        if not chosen:
            break
        move = ",".join(part["part"] for part in chosen)
        preview = ask(f"preview {move}")
        assert step["complete"] and step["board"] == preview["board"] and ask("state") == before
        after, (played,) = ask(f"move {move}", "state"), preview.pop("line")
        assert preview == {key: after[key] for key in after.keys() - {"variant", "start", "moves", "notation"}}
        assert (played["move"], played["side"], played["number"]) == (
            after["moves"][-1],
            before["side"],
            before["number"],
        )
        assert sorted(played["parts"], key=str) == sorted(chosen, key=str)
    assert len(after["moves"]) > 5


def test_a_fair_turn_may_end_or_go_on():
    assert answer("fair", "next e2e4")["parts"] == []
    step = answer("fair", "move e4", "next e5")
    following = {part["part"] for part in step["parts"]}
    assert step["complete"] and "g8f6" in following and not {"e7e6", "f8c5"} & following
    assert pieces(step["board"])["e5"] == "p"


def test_a_series_says_how_far_it_is():
    assert answer("progressive", "move e4 e5", "state")["series"] == {"made": 1, "length": 2}
    assert answer("chess", "state")["series"] is None
    line = answer("progressive", "preview e4 e5,Nc6 d4")["line"]
    assert [(move["side"], move["number"]) for move in line] == [("w", 1), ("b", 2), ("b", 2), ("w", 3)]


def test_a_graveyard_promotion_has_its_level():
    part = parts("graveyard", "position fen 4k3/8/8/8/8/8/8/4K3|8/P7/8/8/8/8/8/8 w", "next")["a7a8n@1"]
    place = {"name": "a8@1", "level": 1, "x": 0, "y": 0}
    assert part["promotions"] == [{"place": place, "piece": {"kind": "knight", "side": "w", "symbol": "N"}}]


def test_a_chain_is_listed_in_order():
    line = answer("graveyard", "move Nf3 d5 Nc3 e6 d3 Bd6 e4", "preview dxe4 dxe4")["line"]
    chains = [[(each["place"]["name"], each["piece"]["symbol"]) for each in move["chain"]] for move in line]
    assert chains == [[("e4", "P")], [("e4", "p"), ("e4@1", "P"), ("e4", "P")]]


def test_cages_and_an_insertion_that_promotes_both_colours():
    found = parts("slide", "position fen k6/7/7/7/3p3/K6 w e1 a4", "next")
    assert [found[part]["kind"] for part in ("e1e8", "e1>e8q", "b7b6")] == ["cage", "insertion", "move"]
    assert found["e1a8"]["path"][1] == {"name": "a8", "level": 0, "x": 0, "y": 7}
    double = parts("slide", "position fen k6/7/7/7/3p3/K6 w e1P a4", "next")["e1>e8qn"]["promotions"]
    assert [(each["place"]["name"], each["piece"]["symbol"]) for each in double] == [("e2", "Q"), ("e7", "n")]


def test_steps_and_every_action_have_their_places():
    position = "position fen Gg Ga w jograpL3 jograpL3 FHe - - - - 5"
    assert names(parts("rambo", position, "next")["NE"]["path"]) == ["Gg", "Gf", "Hf"]
    assert not answer("rambo", position, "next NN")["complete"]
    found = parts("rambo", position, "next NN")
    expected = {
        "ACb": ("wall", ["ACb"]),
        "3Cad": ("3-wall", ["Cad"]),
        "LCc1": ("L-wall", ["CDc", "Cbc"]),
        "jE": ("jeep", ["Ge", "He"]),
        "rN": ("rope", ["Ge", "Gd"]),
        "gFGe": ("grenade", ["FGe"]),
        "aABb": ("archway", ["ABb"]),
        "oAa": ("obstacle", ["Aa"]),
        "pGe": ("pivot", ["Gdf"]),
    }
    assert {p: (found[p]["kind"], names(found[p]["path"] + found[p]["segments"])) for p in expected} == expected


def test_a_winning_step_leaves_from_the_right_column():
    found = parts("rambo", "position fen Ba Aa w - - - - - - - 5", "next")
    assert [(found[part]["path"][1]["x"], found[part]["path"][1]["y"]) for part in ("N", "W/N")] == [(1, -1), (0, -1)]


@pytest.mark.parametrize(
    "command",
    ["next e2e5", "next e2e4 e7e5", "preview e4 e5 e5", "preview" + " a" * 20_001],
    ids=lambda text: text[:16],
)
def test_a_mistake_changes_nothing(command):
    error, position = script(f"{command}\nfen\n")
    assert error.startswith(ERROR) and "failed" not in error and position == script("fen\n")[0]


def test_help_lists_both():
    assert {"next", "preview"} <= {line.split()[0] for line in script("help\n")}


def test_both_are_answered_during_a_search(daemon):
    lines = daemon.ask("go infinite", "next", "preview e4 e5")
    assert sum(line.startswith("{") for line in lines) == 2 and not any("bestmove" in line for line in lines)
