"""The library's files: what other programs do to them, what it does to theirs, the list and the bin."""

import errno
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.daemon import run
from support.games import DATA
from support.gui_link import game
from support.library import Visitor

from heterodox.adapters.gui.library import folder as folder_module
from heterodox.adapters.gui.library.books import open_own_book, own_path
from heterodox.adapters.gui.library.importing import add_all
from heterodox.adapters.gui.library.library import Library
from heterodox.adapters.gui.library.queries import earlier_state
from heterodox.adapters.gui.library.splitting import split_games
from heterodox.adapters.gui.messages import Explore, Refusal, SentGame
from heterodox.adapters.gui.tools.exploring import explore
from heterodox.protocol.files import claim
from heterodox.records import read_records
from heterodox.variants.registry import find_variant

GAMES = [
    '[Event "Club"]\n[Date "2026.03.07"]\n[White "Müller"]\n[Black "Bo"]\n\n1. e4 e5 2. Nf3 Nc6 1-0\n\n',
    '[White "Cy"]\n[Black "Di"]\n\n% for another program\n1.Nf3  Nc6 {a 1-0\n[White "x"] b} 2.e4 e5 3.d4 *\n\n',
    '[White "Ed"]\n[Variant "progressive"]\n\n1. e4 2. e5 Nc6 3. d4 *\n\n',
]


@pytest.fixture
def me(library):
    return Visitor(library)


def files(folder):
    return sorted(path.name for path in folder.glob("*.pgn"))


def test_a_change_is_in_a_file_that_the_other_commands_read(me, folder):
    assert files(folder) == []
    me.play("e2e4 e7e5")
    assert run("replay", folder / me.game["file"], "--to", "moves").stdout == "e2e4 e7e5\n"


def test_the_list_tells_of_each_game_and_is_searched(me, folder):
    (folder / "old").mkdir()
    (folder / "old" / "Mine.PGN").write_text("".join(GAMES), "utf-8")
    fields = ("title", "white", "black", "event", "date", "result", "last", "turn")
    assert [tuple(map(row.get, fields)) for row in me.listed()] == [
        ("Orthodox chess", "Müller", "Bo", "Club", "2026.03.07", "1-0", "2… Nc6", ""),
        ("Orthodox chess", "Cy", "Di", "", "", "*", "3. d4", "b"),
        (find_variant("progressive").title.capitalize(), "Ed", "", "", "", "*", "3. d4", "w"),
    ]
    for words, found in {"MULLER club": 1, "2026-03": 1, "progr": 1, "old/mine": 3, "bo cy": 0, "%": 0, "'": 0}.items():
        assert len(me.listed(words=words)) == found, words
    by_position = me.listed(position=game(moves=["e2e4", "b8c6", "g1f3", "e7e5"]))
    assert [(row["white"], row["ply"]) for row in by_position] == [("Müller", 4), ("Cy", 4)]
    assert [row["white"] for row in me.listed(position=game("progressive", moves=["e2e4", "e7e5"]))] == ["Ed"]


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("cp1252", "\r\n"), ("utf-16", "\n")]
)
def test_a_change_to_one_game_of_a_file_leaves_the_others_and_keeps_the_original(me, folder, encoding, newline):
    path = folder / "club.pgn"
    path.write_text("".join(GAMES), encoding, newline=newline)
    original = path.read_bytes()
    me.find("Cy").play("e5d4", "g1f3 b8c6 e2e4 e7e5 d2d4")
    text = path.read_bytes().decode("utf-8-sig")
    assert text.startswith(GAMES[0].replace("\n", newline)) and text.endswith(GAMES[2].replace("\n", newline))
    assert "3. d4 exd4 *" in text and files(folder) == ["club.pgn"] and len(me.listed()) == 3
    kept = [each.read_bytes() for each in (folder / ".heterodox" / "originals").iterdir()]
    assert any(b"% for another program" in each for each in kept)
    assert (original in kept) == (not encoding.startswith("utf-8"))


def test_a_change_keeps_the_accents_that_first_come_far_into_a_file(me, folder):
    filler = "% for another program\n" * 50_000
    (folder / "club.pgn").write_text(GAMES[1] + GAMES[2].replace("\n\n", f"\n{filler}\n", 1) + GAMES[0], "cp1252")
    me.find("Cy").comment("", "seen")
    assert (folder / "club.pgn").read_text("utf-8").endswith(GAMES[0])


@pytest.mark.parametrize(
    "pieces",
    [
        ['[White "a"]\n\n[Black "b"]\n\n1. e4 *\n', '[White "c"]\n\n1. d4 *'],
        ['[White "a"]\n\n1. e4 e5\n\n', '[White "c"]\n\n1. d4\n'],
        ['[Event "a"]\n\n', '[Event "c"]\n\n1. d4 *\n\n', "1. c4 c5 *\n"],
        ['[White "a"]\r\r1. e4 *\r\r', '[White "c"]\r\r1. d4 *\r'],
        ["A title\n1. e4 e5 1-0\n\n", "{About the next}\n1. d4 d5 0-1\n"],
        ['[White "a"]\n', '[White "c"]\n\n1. d4 *\n'],
        ["only words"],
    ],
)
def test_a_text_is_cut_between_its_games(pieces):
    assert split_games("".join(pieces)) == pieces


def test_an_edited_file_reaches_the_tab_and_its_edit_can_be_undone(me, folder):
    me.play("e2e4 e7e5")
    path = folder / me.game["file"]
    stale = path.read_text().replace("e5 *", "e5 {typed in an editor} *")
    me.play("g1f3", "e2e4 e7e5")
    assert me.desk.news() is None
    path.write_text(stale)
    assert me.desk.news()["game"]["nodes"][-1]["comments"] == ("typed in an editor",)
    me.do("undo")
    assert me.movetext() == "1. e4 e5 2. Nf3 *"


def test_an_edit_that_keeps_the_size_and_the_time_is_not_overwritten(me, folder):
    me.play("e2e4")
    path = folder / me.game["file"]
    status = path.stat()
    path.write_bytes(path.read_bytes().replace(b'Site "?"', b'Site "X"'))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    me.play("e7e5", "e2e4")
    assert '[Site "X"]' in path.read_text()


def test_a_game_stays_itself_when_its_file_is_reordered_or_renamed(me, folder):
    (folder / "a.pgn").write_text("".join(GAMES), "utf-8")
    me.find("Cy")
    (folder / "a.pgn").write_text(GAMES[1].replace("3.d4", "3.d3") + GAMES[2], "utf-8")
    assert me.desk.news()["game"]["nodes"][-1]["notation"] == "d3"
    (folder / "a.pgn").rename(folder / "b.pgn")
    assert me.desk.news()["game"]["file"] == "b.pgn"
    (folder / "b.pgn").unlink()
    assert me.desk.news()["game"] is None and me.listed() == []
    me.comment("", "again")
    assert "3. d3" in (folder / me.game["file"]).read_text()


def test_a_game_with_an_error_is_never_rewritten(me, folder):
    text = '[White "Ann"]\n\n1. e4 e5 2. Qh9 Nc6 {precious} *\n'
    (folder / "a.pgn").write_text(text)
    (folder / "b.pgn").write_text("a shopping list")
    problems = {row["file"]: row["problem"] for row in me.listed()}
    assert "Qh9" in problems["a.pgn"] and problems["b.pgn"] == "no game was found in it"
    me.find("Ann").play("g1f3", "e2e4 e7e5")
    assert (folder / "a.pgn").read_text() == text and len(files(folder)) == len(me.listed()) == 3
    assert me.movetext() == "1. e4 e5 2. Nf3 *"


def test_a_file_that_a_match_is_writing_is_not_replaced(me, folder):
    (folder / "match.pgn").write_text("".join(GAMES), "utf-8")
    other = Visitor(me.desk._library).find("Ed")
    me.find("Cy")
    with open(folder / "match.pgn", "r+b") as match:
        assert claim(match.fileno())
        me.comment("", "seen")
        with pytest.raises(Refusal, match="a match is writing"):
            other.ask("remove")
    assert (folder / "match.pgn").read_text("utf-8") == "".join(GAMES) and me.game["file"] != "match.pgn"


@pytest.mark.skipif(os.name != "posix", reason="links need a privilege on Windows")
def test_nothing_outside_the_folder_is_read_or_written(me, library, folder, tmp_path):
    (tmp_path / "outside.pgn").write_text(GAMES[0], "utf-8")
    (folder / "link.pgn").symlink_to(tmp_path / "outside.pgn")
    (folder / "up").symlink_to(tmp_path)
    os.mkfifo(folder / "pipe.pgn")
    assert [(row["white"], "only plain files" in row["problem"]) for row in me.listed()] == [("", True)] * 2
    assert library.text() == "" and "only plain files" in me.find("link").ask("open")["cause"]
    names = [add_all(library, GAMES[n], name)["file"] for n, name in enumerate(["../../x.pgn", "..\\con.pgn", "NUL"])]
    assert names == ["x.pgn", "con-games.pgn", "NUL-games.pgn"]


@pytest.mark.skipif(os.name != "posix", reason="links need a privilege on Windows")
def test_a_folder_that_has_become_a_link_is_left_alone(me, library, folder, tmp_path):
    outside, spec = tmp_path / "outside", find_variant("chess")
    (folder / "old").mkdir()
    for path in (folder / "old" / "a.pgn", folder / "b.pgn"):
        path.write_text(GAMES[1], "utf-8")
    me.find("old/")
    (folder / "old").rename(outside)
    (outside / "chess.book").touch()
    for name in ("old", "books", ".heterodox/originals"):
        (folder / name).symlink_to(outside)
    me.ask("remove")
    assert [row["file"] for row in me.listed()] == ["b.pgn"] and own_path(library, spec) is None
    for deed in (lambda: open_own_book(library, spec), lambda: me.find("Cy").comment("", "seen")):
        with pytest.raises(Refusal, match="a link leads"):
            deed()
    assert sorted(path.name for path in outside.iterdir()) == ["a.pgn", "chess.book"]


@pytest.mark.parametrize("is_absolute", [False, True])
def test_an_index_from_elsewhere_names_no_file_outside(me, library, tmp_path, is_absolute):
    (outside := tmp_path / "outside.pgn").write_text(GAMES[0], "utf-8")
    with library.index.writing():
        library.index.put(me.name, str(outside) if is_absolute else "../outside.pgn", 0)
        library.index.rows("UPDATE games SET location = 'bin'")
    me.ask("purge")
    with library.index.writing():
        library.index.put(me.name, str(outside) if is_absolute else "../outside.pgn", 0)
    assert outside.exists() and me.ask("open")["game"] is None


def test_a_game_in_a_read_only_folder_goes_on_as_a_copy(me, folder, monkeypatch):
    (folder / "old").mkdir()
    (folder / "old" / "a.pgn").write_text(GAMES[1], "utf-8")
    monkeypatch.setattr(os, "access", lambda path, _: path != folder / "old")  # no mode would stop a superuser
    me.find("Cy").comment("", "seen")
    assert (folder / "old" / "a.pgn").read_text("utf-8") == GAMES[1] and files(folder) == [me.game["file"]]


def test_a_file_that_is_unread_or_has_a_matchs_first_game_is_not_removed(me, folder, monkeypatch):
    monkeypatch.setattr(folder_module, "LARGEST_FILE", len(GAMES[1]) + 20)
    (folder / "match.pgn").write_text(GAMES[1], "utf-8")
    (folder / "large.pgn").write_text("".join(GAMES), "utf-8")
    with open(folder / "match.pgn", "r+b") as match:
        assert claim(match.fileno())
        for words, cause in (("match", "a match is writing"), ("large", "at most")):
            with pytest.raises(Refusal, match=cause):
                me.find(words).ask("remove")
    assert files(folder) == ["large.pgn", "match.pgn"]


def test_a_file_with_a_wild_date_is_listed(me, folder):
    (folder / "a.pgn").write_text(GAMES[0], "utf-8")
    os.utime(folder / "a.pgn", (1e10, 1e10))
    assert len(me.listed()) == 1


def test_the_explorer_says_how_many_games_it_has_yet_to_count(library):
    add_all(library, "".join(f'[Round "{number}"]\n\n1. e4 *\n\n' for number in range(25)), "many")
    request = Explore(SentGame("chess", {}, "", ()))
    assert explore(library, request)["unread"] == 25
    library.scanner.read_some()
    assert [explore(library, request)[key] for key in ("results", "unread")] == [[25, 0, 0, 0], 0]


def test_the_bin_outlives_a_restart_and_is_emptied(me, folder):
    (folder / "club.pgn").write_text("".join(GAMES), "utf-8")
    me.find("Cy").ask("remove")
    me.ask("remove")
    assert (folder / "club.pgn").read_text("utf-8") == GAMES[0] + GAMES[2]
    with Library(folder) as restarted:
        later = Visitor(restarted, me.name)
        assert [row["white"] for row in later.listed(inBin=True)] == ["Cy"] and len(later.listed()) == 2
        later.ask("restore")
        assert (folder / "club-2.pgn").read_text("utf-8") == GAMES[1]
        later.ask("remove")
        later.ask("purge")
        assert later.listed(inBin=True) == [] and files(folder / ".heterodox" / "bin") == []


def test_playing_on_in_a_removed_game_and_undoing_the_removal_loses_nothing(me, library):
    me.play("e2e4")
    other = Visitor(library, me.name)
    me.ask("remove")
    assert other.desk.news()["game"]["isInBin"]
    other.play("e7e5", "e2e4")
    me.ask("restore")
    assert [row["last"] for row in me.listed()] == ["1… e5"] and me.listed(inBin=True) == []


def test_two_servers_that_write_one_file_at_once_lose_nothing(me, folder):
    (folder / "club.pgn").write_text("".join(GAMES), "utf-8")
    names = [me.find(words).name for words in ("Cy", "Cy", "Ed")]

    def write(number):
        with Library(folder) as own:
            visitor = Visitor(own, names[number])
            for each in range(5):
                visitor.comment("", f"note-{number}-{each}")

    with ThreadPoolExecutor(3) as threads:
        list(threads.map(write, range(3)))
    assert (folder / "club.pgn").read_text("utf-8").count("note-") == 15


def test_a_full_disk_is_told_and_leaves_the_game_as_it_was(me, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    me.play("e2e4")
    monkeypatch.setattr(folder_module, "write_whole", fail)
    answer = me.ask("change", game=game(moves=["e2e4"]), edit={"kind": "delete"})
    assert answer["unsaved"] and "No space" in answer["error"] and me.movetext() == "1. e4 *"


def test_a_damaged_index_is_made_anew(folder):
    with Library(folder) as library:
        Visitor(library).play("e2e4")
    (folder / ".heterodox" / "index-1.sqlite").write_bytes(b"nonsense" * 1000)
    with Library(folder) as library:
        assert [row["last"] for row in Visitor(library).listed()] == ["1. e4"]


def test_a_comment_that_is_left_open_swallows_no_other_game_in_the_download(me, library, folder):
    for name in "ab":
        (folder / f"{name}.pgn").write_text(f'[White "{name}"]\n[Event "{{"]\n\n1. e4 {{ unfinished\n', "utf-8")
    assert len(me.listed()) == 2
    assert sorted(each.record.tags["White"] for each in read_records(library.text())) == ["a", "b"]


def test_a_game_with_an_open_comment_is_known_as_it_lies_and_as_it_was_added(me, library, folder):
    lying, added = (f'[White "{name}"]\n\n1. e4 {{ unfinished\n' for name in "ab")
    (folder / "a.pgn").write_text(lying, "utf-8")
    assert len(me.listed()) == 1
    assert [add_all(library, text, "more.pgn")["added"] for text in (lying, added, added)] == [0, 1, 0]


def test_all_games_of_a_text_are_added_once_and_name_their_game(me, library, folder):
    assert add_all(library, "".join(GAMES[:2]), "club.pgn") == {"file": "club.pgn", "added": 2, "known": 0}
    assert add_all(library, "".join(GAMES), "club.pgn") == {"file": "club-2.pgn", "added": 1, "known": 2}
    add_all(library, "1. e5 g4 *\n\n1. e1a8 b4 *\n", "typed.txt", find_variant("slide"))
    assert run("replay", folder / "typed.pgn", "--to", "moves").stdout == "e6e5 g3g4\ne1a8 b3b4\n"
    assert len(list(read_records(library.text()))) == 5
    with pytest.raises(Refusal, match="no game"):
        add_all(library, "a shopping list", "list.txt")


def test_an_earlier_state_has_the_same_players_and_goes_on(me, library):
    me.load('[White "Ann"]\n\n1. e4 e5 *')
    Visitor(library).load("1. d4 1-0")

    def behind(text):
        found = earlier_state(library, next(read_records(text)).record)
        return found and found["behind"]

    assert [behind(f'[White "{name}"]\n\n1. e4 e5 2. Nf3 *') for name in ("ann", "?", "Bo")] == [1, 1, None]
    assert [behind(text) for text in ("1. e4 e5 1-0", "1. e4 c5", "1. e4", "1. d4 d5")] == [0, None, None, None]
    long = next(read_records("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6")).record
    assert not earlier_state(library, long)["isLikely"]
    long.tags["White"] = "Ann"
    assert earlier_state(library, long)["isLikely"]
    me.do("tags", tags={"Event": "Spring"})
    long.tags["Event"] = "Autumn"
    assert not earlier_state(library, long)["isLikely"]


def test_a_library_of_format_1_opens_whole(tmp_path):
    with Library(shutil.copytree(DATA / "library-1", tmp_path / "copy")) as library:
        me = Visitor(library)
        assert [row["white"] for row in me.listed(inBin=True)] == ["Binned"] and len(me.listed()) == 3
        assert me.find("Ann").movetext() == "1. e4 {best} 1... c5,Nf6 0-1"
        assert me.ask("open")["bookmark"]["flipped"]
        me.do("undo")
        assert me.movetext() == "1. e4 {best} 1... c5,Nf6 (1... e5) 0-1"
