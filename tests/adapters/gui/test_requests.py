"""What the server answers when the page pastes, types, edits, solves and reviews."""

import asyncio

import pytest
from support.games import play
from support.gui_link import SEARCH, ask, game, tab

ROOK = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"
MATE_IN_TWO = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
WALLS = "Gg Ga w jograpL3 jograpL3 FHe - - - - 5"


def notations(plies):
    return " ".join(ply["notation"] for ply in plies)


def paste(text, variant="chess", **more):
    return "paste", {"game": game(variant), "text": text, "index": 0} | more


def line_of(answer):
    return notations(answer["game"]["nodes"][1:])


def test_a_position_is_found_behind_a_command_or_a_caption(gui):
    cases = {
        f"position fen {ROOK}": ("", []),
        f"\ufeffFEN: {ROOK}\n": ("", []),
        f"position fen {ROOK} moves a1a7 e8d8": ("Ra7 Kd8", []),
        f"Problem 12, White to play\n\n{ROOK}": ("", ["Problem 12, White to play"]),
        f'White wins: "{ROOK}"': ("", ["White wins:"]),
        f"Try this. Fen: {ROOK} ; from a club night": ("", ["Try this.", "from a club night"]),
        f"An ending\n{ROOK}\n1. Ra7 Kd8": ("Ra7 Kd8", ["An ending"]),
    }
    for (line, comments), answer in zip(cases.values(), ask(gui, *map(paste, cases)), strict=True):
        assert (answer["problems"], answer["game"]["start"]) == ([], ROOK)
        assert (line_of(answer), answer["game"]["nodes"][0].get("comments", [])) == (line, comments)


def test_a_position_after_moves_is_not_the_start_and_several_are_a_choice(gui):
    after, usual, second, illegal, walls = ask(
        gui,
        paste(f"1. e4\n{play('chess', 'e4').position()}"),
        paste("position startpos moves e2e4 e7e5,b8c6", "scottish"),
        paste(f"One\n{ROOK}\nTwo\n{MATE_IN_TWO}", index=1),
        paste(f"Title\n{ROOK}\n1. Ra7 Kd8\n2. Qh5"),
        paste(f"From a game: position fen {WALLS}", "rambo"),
    )
    assert (line_of(after), line_of(usual), walls["game"]["start"]) == ("e4", "e4 e5 Nc6", WALLS)
    assert (second["titles"], second["game"]["start"]) == (["One", "Two"], MATE_IN_TWO)
    assert [(each["line"], each["word"]) for each in illegal["problems"]] == [(4, "Qh5")]


def test_messages_have_no_control_characters_and_a_language_can_be_chosen(gui):
    either = f"{ROOK}\n1. Rd1"
    noisy, english, french = ask(
        gui,
        paste('[White "a\x1b[2Jb"]\n\n1. e4 e5 2. Q\x07h9 *\n\n1. d4 *'),
        paste(either, language="english"),
        paste(either, language="french"),
    )
    assert noisy["problems"]
    assert all(text.isprintable() for text in [*noisy["titles"], *(each["message"] for each in noisy["problems"])])
    assert (line_of(english), line_of(french)) == ("Rd1", "Kd1")


@pytest.mark.parametrize(
    ("sent", "parts", "text", "meant"),
    [
        (game(), [], "1. nf3", "Nf3"),
        (game(), [], "e2e4 e5", "e4 e5"),
        (game("graveyard"), [], "Nf3", "0Nf3"),
        (game("fair", moves=["e2e4"]), [], "c5 Nf6", "c5,Nf6"),
        (game("fair", moves=["e2e4"]), ["c7c5"], "Nf6", "c5,Nf6"),
        (game("progressive", moves=["e2e4"]), [], "h54", "h5 h4"),
        (game("slide"), [], "e1a8", "e1a8"),
        (game("flaggrid"), [], "b2-d4", "b2-d4"),
        (game("rambo"), [], "-N GIc", "-N,GIc"),
        (game("rambo", WALLS), ["EE"], "oCc", "EE,oCc"),
    ],
)
def test_moves_are_typed_as_in_a_record(gui, sent, parts, text, meant):
    (answer,) = ask(gui, ("typed", {"game": sent, "parts": parts, "text": text}))
    assert notations(answer["plies"]) == meant


def test_typing_may_stop_in_mid_turn_and_a_misprint_is_explained(gui):
    begun, wrong = ask(gui, ("typed", {"game": game("rambo", WALLS), "text": "ne"}), ("typed", {"text": "Nf4"}))
    assert begun["entered"] == ["NE"]
    assert "Nf4 is illegal here" in wrong["error"] and "did you mean" in wrong["error"]


def test_a_hint_goes_on_from_what_is_entered(gui):
    begun = [
        (game("rambo", WALLS), [["SE"]]),
        (game("rambo", WALLS), [["ES"]]),
        (game("fair", moves=["e2e4"]), [["h7h5"]]),
    ]
    answers = ask(gui, *(("search", SEARCH | {"game": sent, "beginnings": parts}) for sent, parts in begun))
    for (_, [[part]]), answer in zip(begun, answers, strict=True):
        assert part in [gesture["part"] for gesture in answer["gestures"]]


def test_a_preview_has_the_whole_chain(gui):
    passing = game("graveyard", "4k3/8/8/3pP3/8/8/8/4K3|8/8/8/3N4/8/8/8/8 w - d6 0 9")
    promoting = game("graveyard", "r3k3/1P6/8/8/8/8/8/4K3|n7/8/8/8/8/8/8/8 w - - 0 9")
    view, preview = ask(gui, ("view", {"game": passing}), ("preview", {"game": promoting, "parts": ["b7a8q"]}))
    assert view["chains"] == ["e5d6"]
    assert [each["piece"]["kind"] for each in preview["chain"]] == ["rook", "knight", "queen"]
    assert preview["lost"] == [{"side": "b", "kind": "knight"}]


def edited(gui, sent, *changes):
    async def talk():
        async with tab(gui) as link:
            answer = await link.ask("edit", game=sent, draft=None, tool="")
            for tool, *places in changes:
                change = {"tool": tool, "places": places, "clear": not places}
                answer = await link.ask("edit", game=sent, draft=answer["draft"], **change)
            return answer

    return asyncio.run(talk())


@pytest.mark.parametrize(
    ("sent", "changes", "position", "problem"),
    [
        (game(start=ROOK), [("Black king", "a8")], "k7/8/8/8/8/8/8/R3K3 w", "Black"),
        (game(start=ROOK), [("",)], "8/8/8/8/8/8/8/8 w", "no kings"),
        (game("graveyard", ROOK), [("", "a1", "c3@1")], "4k3/8/8/8/8/8/8/4K3|8/8/8/8/8/2R5/8/8 w", ""),
        (game("graveyard", ROOK), [("White king", "c3@1")], "4k3/8/8/8/8/8/8/R7|", "king"),
        (game("slide"), [("Black knight", "e1"), ("White cage", "a4")], "RNBKBNR w a4n e8", ""),
        (game("flaggrid"), [("Black carrier", "d4")], "/3O5/9/", ""),
        (game("rambo", WALLS), [("", "FHe"), ("Wall of three units", "Ekn"), ("Gap", "BCg")], " Ekn BCg - ", ""),
        (game("rambo", WALLS), [("Obstacle", "Cc"), ("White pivot", "Ge")], " Cc Ge - ", "both placed and unused"),
        (game("rambo", WALLS), [("Wall of two units", "Gdf")], "FHe,Gdf", "cross"),
    ],
)
def test_the_editor_writes_a_position_and_says_what_is_wrong(gui, sent, changes, position, problem):
    answer = edited(gui, sent, *changes)
    assert position in answer["position"]
    assert problem in answer["problem"] and bool(problem) == bool(answer["problem"])


def test_the_editor_names_what_the_rules_leave_out(gui):
    (note,) = edited(gui, game(), ("", "h1"))["notes"]
    assert "White O-O," in note and "O-O-O" not in note


def test_solving_gives_each_verdict_and_the_line_to_the_mate(gui):
    sent = game(start=MATE_IN_TWO)
    none, win, rest = ask(
        gui,
        ("solve", {"game": sent, "turns": 1, "goal": "any"}),
        ("solve", {"game": sent, "turns": 2, "goal": "all"}),
        ("finish", {"game": game(start=MATE_IN_TWO, moves=["a1a6"]), "turns": 1}),
    )
    assert (none["verdict"], none["summary"]) == ("none", "White has no win within 1 turn")
    assert (win["verdict"], [*map(notations, win["solutions"])]) == ("win", ["Ra6"])
    assert rest["ends"] and play("chess", f"Ra6 {notations(rest['plies'])}", MATE_IN_TWO).outcome().result == "1-0"


def test_a_review_marks_a_blunder_and_gives_the_better_line(gui):
    moves = ["f2f3", "e7e5", "g2g4", "a7a6"]
    nodes = [{"id": 0}, *({"id": n + 1, "parent": n, "move": move} for n, move in enumerate(moves))]

    async def talk():
        async with tab(gui) as link:
            await link.ask("review", tree={"game": game(), "tags": {}, "nodes": nodes}, time=50)
            return link.news

    news = asyncio.run(talk())
    assert [each["done"] for each in news] == [1, 2, 3, 4]
    assert (news[3]["from"], notations(news[3]["better"])) == (3, "Qh4#")
    assert news[3]["notes"][0]["nags"] == {"gone": [], "added": [4]}


def test_a_random_opening_ends_between_two_turns(gui):
    (answer,) = ask(gui, ("opening", {"game": game("scottish")}))
    after = play("scottish", " ".join(ply["move"] for ply in answer["plies"]))
    assert after.number > 1 and after.series()[0] == 0 and not after.outcome()
