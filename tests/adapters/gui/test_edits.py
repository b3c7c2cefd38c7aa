"""What the server makes of each change to a game, and of undoing it."""

import pytest
from support.gui_link import game
from support.library import Visitor

from heterodox.adapters.gui.library.library import Library
from heterodox.adapters.gui.messages import Refusal


@pytest.fixture
def me(library):
    return Visitor(library)


def test_a_comment_returns_to_its_own_move(me):
    me.play("e2e4 e7e5 g1f3")
    me.comment("e2e4 e7e5", "old")
    me.do("delete", "e2e4 e7e5")
    me.play("c7c5 b1c3", "e2e4")
    me.comment("e2e4 c7c5", "new")
    for kind, movetext in (
        ("undo", "1. e4 c5 2. Nc3 *"),
        ("undo", "1. e4 e5 {old} (1... c5 2. Nc3) 2. Nf3 *"),
        ("redo", "1. e4 c5 2. Nc3 *"),
        ("redo", "1. e4 c5 {new} 2. Nc3 *"),
    ):
        me.do(kind)
        assert me.movetext() == movetext


def test_redoing_a_deletion_keeps_what_was_played_since(me):
    me.play("e2e4 e7e5 g1f3")
    me.do("delete", "e2e4 e7e5")
    assert me.do("undo")["moves"] == ("e2e4", "e7e5")
    me.play("f2f4", "e2e4 e7e5")
    me.do("redo")
    assert me.movetext() == "1. e4 e5 2. f4 *"


def test_a_request_that_is_sent_again_counts_once(me):
    me.comment("", "first")
    me.comment("", "second")
    for _ in range(2):
        me.ask("change", game=game(), edit={"kind": "undo"}, serial="lost-answer")
    assert me.movetext() == "{first} *"


def test_a_result_comes_back_after_a_promotion_and_a_restart(me, folder):
    me.load('[Termination "Black resigned"]\n\n1. e4 e5 (1... c5) 2. Nf3 1-0')
    before = me.pgn()
    me.do("promote", "e2e4 c7c5", depths=[1])
    assert me.movetext() == "1. e4 c5 (1... e5 2. Nf3 {1-0}) *" and "Termination" not in me.pgn()
    with Library(folder) as restarted:
        later = Visitor(restarted, me.name)
        later.do("undo")
        assert later.pgn() == before


def test_a_promoted_line_is_credited_to_whoever_made_it(me):
    me.play("e2e4")
    me.play("e7e5", "e2e4", skill=3)
    me.play("c7c5 g1f3", "e2e4")
    me.play("d2d4", "e2e4 e7e5")
    me.play("f2f4", "e2e4 e7e5", skill=20)
    assert '[Black "heterodox, strength 3"]' in me.pgn() and "{" not in me.pgn()
    me.do("promote", "e2e4 c7c5", depths=[1])
    assert '[White "?"] [Black "?"]' in me.pgn() and "{" not in me.pgn()
    me.do("promote", "e2e4 e7e5 f2f4", depths=[1, 2])
    assert '[White "?"] [Black "heterodox, strength 3"]' in me.pgn()
    assert "2. f4 {From here on, White is played by heterodox, strength 20.} (2. d4)" in me.pgn()


def test_the_names_are_read_from_pgn_and_follow_the_tags(me):
    text = "1. e4 e5 (1... c5) 2. Nf3 {From here on, White is played by heterodox, strength 5.} *"
    me.load(f'[White "Ann"] [Black "heterodox, strength 2"]\n\n{text}')
    assert me.movetext() == text
    me.do("tags", tags={"Black": "My bot"})
    assert '[Black "My bot"]' in me.pgn() and me.movetext() == text


def test_a_command_that_is_typed_is_there_once_and_the_typing_is_one_change(me):
    me.load("1. e4 {fine [%clk 0:01:00]} *")
    typed = ""
    for words in ("fine [%cal Ge2e4", "fine [%cal Ge2e4]", "fine [%cal Ge2e4] a", "fine [%cal Ge2e4] ab"):
        me.comment("e2e4", words, ["fine [%clk 0:01:00]"], typed, "burst")
        typed = words
    assert me.movetext() == "1. e4 {[%clk 0:01:00]} {fine [%cal Ge2e4] ab} *"
    me.do("undo")
    assert me.movetext() == "1. e4 {fine [%clk 0:01:00]} *"


def test_two_tabs_that_write_at_once_keep_both_texts_even_on_a_deleted_move(me, library):
    other = Visitor(library, me.load("1. e4 {a} e5 *").name)
    me.comment("e2e4", "a b", ["a"])
    other.comment("e2e4", "a c", ["a"])
    me.do("delete", "e2e4 e7e5")
    other.comment("e2e4 e7e5", "d")
    assert me.movetext() == "1. e4 {a b} {a c} 1... e5 {d} *"


def test_only_one_tabs_engine_replies_and_none_to_a_move_that_is_taken_back(me):
    me.play("e2e4")
    replies = [me.play(move, "e2e4", skill=1, isReply=True)["moves"] for move in ("e7e5", "c7c5")]
    assert replies == [("e2e4", "e7e5"), None]
    me.do("delete", "e2e4")
    me.play("c7c5", "e2e4", skill=1, isReply=True)
    assert me.movetext() == "*"


def test_an_arrow_is_drawn_and_taken_from_among_others(me):
    me.load("1. e4 {[%cal Ge2e4,Rd2d4] good} *")
    me.do("arrow", "e2e4", tail="e2", head="e4", colour="green", isDrawn=False)
    me.do("arrow", "e2e4", tail="a1", head="a1", colour="red", isDrawn=True)
    assert me.movetext() == "1. e4 {[%cal Rd2d4] good} {[%csl Ra1]} *"


def test_a_result_is_recorded_changed_and_taken_away(me):
    me.play("f2f3 e7e5 g2g4")
    me.do("result", result="0-1", termination="White resigned")
    me.play("a7a6", "f2f3 e7e5 g2g4")
    assert me.movetext() == "1. f3 e5 2. g4 (2. g4 a6) 0-1" and '[Termination "White resigned"]' in me.pgn()
    me.do("result", result="*")
    assert me.movetext() == "1. f3 e5 2. g4 (2. g4 a6) *" and "Termination" not in me.pgn()
    me.play("d8h4", "f2f3 e7e5 g2g4")
    assert me.movetext() == "1. f3 e5 2. g4 Qh4# (2... a6) 0-1"
    with pytest.raises(Refusal, match="has ended 0-1 on the board"):
        me.do("result", result="1-0")


def test_tags_are_checked_and_undone(me):
    me.do("tags", tags={"White": ' Å "x" ', "Date": "2026-3-7", "ECO": "A00", "Termination": "adjourned"})
    assert all(tag in me.pgn() for tag in ('"Å \\"x\\""', '"2026.03.07"', '[ECO "A00"]', '"adjourned"'))
    for tags, cause in (({"Date": "7.3.2026"}, "year first"), ({"Date": "2026.2.30"}, "no such"), ({"fen": ""}, "fen")):
        with pytest.raises(Refusal, match=cause):
            me.do("tags", tags=tags)
    me.do("undo")
    assert me.pgn() == Visitor(me.desk._library).pgn()


def test_a_later_state_extends_a_game_and_keeps_its_notes(me):
    me.load('[White "Ann"] [Event "Post"]\n\n1. e4 {mine} e5 (1... c5) *')
    before = me.pgn()
    me.do("extend", pgn='[White "?"] [Black "Bo"]\n\n1. e4 {his} e5 2. Nf3 1-0')
    assert me.movetext() == "1. e4 {mine} {his} 1... e5 (1... c5) 2. Nf3 1-0"
    assert all(tag in me.pgn() for tag in ('[White "Ann"] [Black "Bo"]', '[Event "Post"]'))
    me.do("undo")
    assert me.pgn() == before


def test_another_spelling_of_a_move_is_no_variation(library):
    me = Visitor(library, start=game("rambo", "Gg Ga w jograpL3 jograpL3 FHe - - - - 5"))
    me.play("NE,oCc")
    assert me.play("EN,oCc")["moves"] == ("NE,oCc",) and "(" not in me.pgn()


def test_a_random_opening_is_nobodys(me, library):
    me.play("e2e4 e7e5", isOpening=True)
    me.play("g1f3", "e2e4 e7e5", skill=4)
    assert '[White "heterodox, strength 4"]' in me.pgn()
    nodes = Visitor(library).load(me.pgn()).game["nodes"]
    assert [node.get("isRandom") for node in nodes] == [None, True, True, None]
