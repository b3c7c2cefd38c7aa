"""What the server answers when the page pastes, types, edits, solves and reviews."""

import asyncio
import uuid

import pytest
from support.daemon import PATIENCE
from support.games import PUBLISHED, play
from support.gui_link import SEARCH, ask, game, tab

from heterodox.client import Book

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
                change = {"tool": tool, "journey" if len(places) == 2 else "places": places, "clear": not places}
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


def reviewed(gui, pgn, *edits):
    """The game after its review, and after each of the edits."""
    name = str(uuid.uuid4())
    changes = [("change", {"name": name, "edit": edit}) for edit in ({"kind": "extend", "pgn": pgn}, *edits)]
    answers = ask(gui, changes[0], ("review", {"name": name, "time": 20}), ("open", {"name": name}), *changes[1:])
    assert answers[1] == {"id": 1}
    return [answer["game"] for answer in answers[2:]]


def test_a_review_is_one_step_of_undo_beside_the_users_own_notes(gui):
    after, undone, redone = reviewed(gui, "1. f3 e5 2. g4? {mine} a6!", {"kind": "undo"}, {"kind": "redo"})
    g4, a6, mate = after["nodes"][3:6]  # by place, since the engine's lines may have moves of the same names
    assert (notations([g4, a6, mate]), g4["nags"], a6["nags"], mate["parent"]) == ("g4 a6 Qh4#", [2, 4], [1, 4], 3)
    assert "Blunder" in g4["comments"][0] and g4["comments"][1:] == ["mine"]
    assert after["undo"]["label"] == "the review" and all(0 < after["accuracy"][side] < 70 for side in "wb")
    assert [node.get("comments") for node in undone["nodes"]] == [None, None, None, ["mine"], None]
    assert (undone["accuracy"], "undo" in undone, undone["nodes"][3]["nags"]) == ({}, False, [2])
    assert (redone["nodes"], redone["accuracy"]) == (after["nodes"], after["accuracy"])


def test_a_review_marks_book_turns(gui):
    with Book.shipped("fair") as book:
        best = book.best_turn(play("fair")).turn
    (after,) = reviewed(gui, f'[Variant "fair"]\n\n1. {best} *')
    assert after["nodes"][1]["comments"][0].endswith("Book turn.") and after["accuracy"] == {"w": 100}


def test_typing_stops_at_the_end_of_the_turn_if_the_engine_plays_the_next(gui):
    series = game("progressive", moves=["e2e4"])
    texts = [(game(), "e4 e5"), (series, "e5 Nc6 d4"), (series, "e5 Nc6")]
    single, longer, whole = ask(gui, *(("typed", {"game": sent, "text": t, "oneTurn": True}) for sent, t in texts))
    assert "over before e5" in single["error"] and "over before d4" in longer["error"]
    assert notations(whole["plies"]) == "e5 Nc6"


def test_pgn_is_chess_and_a_text_that_fits_another_game_offers_it(gui):
    tagged, ring = '[White "Ann"]\n\n1. e4 e5 2. Nf3 *', PUBLISHED["slide"]["moves"]
    usual, chosen, bare, misfit, position, misprint = ask(
        gui,
        paste(tagged, "fair"),
        paste(tagged, "fair", isChosen=True),
        paste("1. e4 e5 2. Nf3", "fair"),
        paste(ring),
        paste(WALLS),
        paste("1. e4 e5 2. Qh9"),
    )
    assert [answer["game"]["variant"] for answer in (usual, chosen, bare)] == ["chess", "fair", "fair"]
    assert [each["fits"] for each in (usual, bare, misfit, position)] == [[], ["chess"], ["slide"], ["rambo"]]
    assert misprint["fits"] == []


def test_the_editor_opens_after_the_last_move_of_any_game(gui):
    ended = [
        game("slide", "k6/7/7/7/7/R5K w e1 e8", ["b7b2"]),
        game("rambo", "Ga Gm w - - - - - - - 5", ["N"]),
        game("flaggrid", "9/7X1/9/9/9/9/3o5/9/9 w 0 1", ["h2i1"]),
    ]
    for sent in ended:
        assert play(sent["variant"], *sent["moves"], sent["start"]).outcome()
        assert edited(gui, sent)["boards"]
    assert edited(gui, ended[0], ("Black king", "h2"))["problem"] == ""


def test_one_wrong_place_refuses_all_that_are_typed(gui):
    assert "'z9' is no place" in edited(gui, game(start=ROOK), ("White pawn", "c4", "z9", "d4"))["error"]
    assert "/2PPP3/" in edited(gui, game(start=ROOK), ("White pawn", "c4", "e4", "d4"))["position"]


def test_a_click_that_is_no_move_gets_its_reason(gui):
    early, resting = game("italian", moves=["e2e4", "d7d5", "a7a6"]), game("slide", moves=["e1a8", "b3b4"])
    cases = [
        (early, "f1", "b5", "only the last move of a full series may give check"),
        (resting, "a8", None, "White's last turn moved the cage, so this one must move a piece"),
        (game(start="4r1k1/8/8/8/8/8/4N3/4K3 w"), "e2", None, "king"),
        (game("italian", "4k3/P7/8/8/8/8/8/4K3 w - - 0 3"), "a7", "a8", "only the last move"),
        (game("graveyard", "4k3/8/8/8/8/8/8/4K3|8/8/8/8/8/8/8/R7 w"), "a1@1", "b3@1", "can't move to b3"),
        (game("flaggrid"), "b2", "c4", "straight line"),
    ]
    asked = [("why", {"game": sent, "origin": origin, "target": target}) for sent, origin, target, _ in cases]
    *answers, empty, stuck = ask(gui, *asked, ("why", {"origin": "e4"}), ("why", {"origin": "e1"}))
    assert [case[1] for case, answer in zip(cases, answers, strict=True) if case[3] not in answer["reason"]] == []
    assert (empty["reason"], stuck["reason"]) == ("", "")


def test_a_view_has_the_walls_that_shut_a_pawn_in_and_the_capture_that_checks(gui):
    chain = game("graveyard", "4k3/8/8/8/8/8/8/4K3|8/8/8/8/1b6/8/8/4N3 w - - 0 9")
    walls, check, plain = ask(
        gui,
        ("view", {"game": game("rambo", "Gg Aa w - - Cac - - - - 5"), "parts": ["NN"]}),
        ("view", {"game": chain}),
        ("view", {"game": game(start="4r1k1/8/8/8/8/8/8/4K3 w")}),
    )
    assert {each["part"]: each["reason"] for each in walls["barred"]}["ACc"] == "it leaves Black's pawn no route"
    assert [(each["tail"], each["head"]) for each in check["threats"]] == [("b4@1", "e1@1")]
    assert (plain["check"], plain["threats"]) == (True, [])


def test_a_win_is_told_while_a_shorter_or_the_others_are_sought(gui):
    moves = play("progressive", "Nf3 a5 h5 e4 Ng5 Nxf7 d5 Qd7 Qg4 Qxd1 Kxd1").history()[1]

    async def solve(sent, goal):
        async with tab(gui) as link:
            answer = await link.ask("solve", game=sent, turns=3, goal=goal)
            return answer, next(each["so_far"] for each in link.news if "so_far" in each)

    shortest, first = asyncio.run(solve(game("progressive", moves=moves), "shortest"))
    assert first["solutions"] and first["summary"].startswith("Black wins within") and not first["complete"]
    assert (shortest["summary"], shortest["complete"]) == ("Black wins in 2 turns", True)
    every, first = asyncio.run(solve(game(start=MATE_IN_TWO), "all"))
    assert first["solutions"][0] in every["solutions"] and not first["complete"] and every["complete"]


def test_the_explorer_has_the_book_and_the_users_games_and_thinks_deeper(serve, folder):
    with Book.shipped("fair") as book:
        best = book.best_turn(play("fair"))
    results = ["1-0", "1-0", "1/2-1/2", "*"]
    games = [f'[Round "{n}"]\n[Variant "fair"]\n\n1. {best.turn} {each}\n\n' for n, each in enumerate(results)]
    (folder / "mine.pgn").write_text("".join(games) + "1. e4 0-1\n")
    puzzle = game(start="r5k1/8/8/8/8/8/5PPP/6K1 b - - 0 30")
    server = serve()
    _, usual, before = ask(
        server, ("list", {"rescan": True}), *(("explore", {"game": g}) for g in (game("fair"), puzzle))
    )

    async def think():
        async with tab(server) as link:
            await link.websocket.send_json({"id": 2, "ask": "grow", "game": puzzle})
            while not (explored := await link.ask("explore", game=puzzle))["turns"] or not explored["turns"][0].get(
                "proved"
            ):
                await link.websocket.receive_json(timeout=PATIENCE)  # news of the work
            await link.websocket.send_json({"id": 3, "ask": "halt", "job": "grow"})
            while "isSettled" not in await link.websocket.receive_json(timeout=PATIENCE):
                pass
            return explored

    after = asyncio.run(think())
    top = usual["turns"][0]
    assert (top["plies"][0]["move"], top["score"], top["results"]) == (best.turn, {"cp": best.score.cp}, [4, 2, 1, 0])
    assert (usual["results"], usual["isOwn"], before["turns"]) == ([4, 2, 1, 0], False, [])
    top = after["turns"][0]
    assert (notations(top["plies"]), top["score"], top["proved"], after["isOwn"]) == ("Ra1#", {"mate": -1}, True, True)
    assert (folder / "books" / "chess.book").exists()


def test_a_random_opening_ends_between_two_turns(gui):
    (answer,) = ask(gui, ("opening", {"game": game("scottish")}))
    after = play("scottish", " ".join(ply["move"] for ply in answer["plies"]))
    assert after.number > 1 and after.series()[0] == 0 and not after.outcome()
