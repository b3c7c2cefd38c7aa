"""Damaged and made-up input to every parser."""

import json

from hypothesis import example, given, settings
from hypothesis import strategies as st
from support import fuzzing, fuzzing_books, fuzzing_files, fuzzing_gui
from support.fuzzing import POSITIONS
from support.games import DATA, EXTREMES

from heterodox.adapters.match.flags.table import FLAGS
from heterodox.variants import VARIANTS, new_game

GAMES = [f"[Event{text}" for text in (DATA / "format-1.pgn").read_text("utf-8").split("[Event")[1:]]
NUMBERS = st.sampled_from(["0", "1", "2", "-1", "65", "1001", "9" * 30, "9" * 5000, "1.5", "\u0663", ""])
MOVES = st.sampled_from(["e2e4", "e5", "Nf3", "e7e5,g8f6", "b2d4", "e6e5", "e1a8", "N,GIc", "0000", "@@@@", ","])
CELLS = st.sampled_from([0, -1, 2, 2**63 - 1, None, 1.5, "", "e2e4"])
FEW = settings(max_examples=10)  # enough to keep a check in order for `campaign.py`
UCI_WORDS = (
    "name value startpos fen moves depth nodes mate movetime wtime btime winc movestogo searchmoves ponder infinite"
    " perft on UCI_Variant Graveyards MultiPV Variety Skill Level isready turns all shortest tree"
)
UCI_COMMANDS = (
    "uci,debug,isready,ucinewgame,stop,ponderhit,legal,fen,status,state,d,move,undo,help,next,preview,go,go depth,"
    "go searchmoves,position,position fen,position startpos moves,setoption name,setoption name MultiPV value,"
    "setoption name UCI_Variant value,setoption name Graveyards value,solve,solve turns,solve turns 2"
)


@st.composite
def damaged(draw, text, alphabet):
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(st.text(alphabet, max_size=2)) + text[start + draw(st.integers(0, 2)) :]
    return text


def lines(commands, words):
    word = st.sampled_from([*words.split(), *VARIANTS]) | NUMBERS | MOVES | st.text(max_size=3)
    word |= st.sampled_from([position for _, position in POSITIONS])
    line = st.tuples(st.sampled_from(commands.split(",")), st.lists(word, max_size=4))
    return st.lists(line.map(lambda parts: " ".join([parts[0], *parts[1]]).replace("\n", " ")), max_size=8)


@given(st.sampled_from(POSITIONS + EXTREMES[::3]), st.data())
def test_positions(case, data):
    fuzzing.check_position(case[0], data.draw(damaged(case[1], "12789 /|-,*@kKqpPxXFwbAGNacen\u0663")))


@given(st.sampled_from(POSITIONS), st.data())
def test_moves(case, data):
    game, alphabet = new_game(*case), "abeghi1248NESWLKQOq03jrp/,@*>:x-=+ "
    move = next(game.legal_moves())
    near = damaged(game.move_text(move), alphabet) | damaged(game.notation(move), alphabet)
    fuzzing.check_move(*case, data.draw(near | st.text(alphabet, max_size=8) | st.text(max_size=6)))


@given(st.sampled_from(GAMES), st.data())
def test_pgn(game, data):
    fuzzing.check_record(None, data.draw(damaged(game, '[]{}()";\\%$*,.\n 1e4N')).encode())


@given(st.sampled_from(VARIANTS), st.data())
def test_typed_records(variant, data):
    pieces = [*'\n ,(){}[]"*-+!;:5N\u2026', "1.", "2.", "e4", "e5", "Nf3", "$1", "1-0", "resigns", "White", "SS", "GIc"]
    text = "".join(data.draw(st.lists(st.sampled_from([*pieces, "b2-d4", '[Event "x"]', "---"]), max_size=25)))
    fuzzing.check_record(variant, text.encode(data.draw(st.sampled_from(["utf-8", "utf-16", "cp1252"]))))


@given(st.sampled_from(POSITIONS), st.data())
def test_files_for_the_solver(case, data):
    line = st.just(case[1]) | damaged(case[1], "128 /|-;#[.kKqP") | st.sampled_from(["", "1. e4", *GAMES[:2]])
    text = "\r\n".join(data.draw(st.lists(line | st.text(max_size=5), max_size=3)))
    fuzzing.check_problems(case[0], text.encode(data.draw(st.sampled_from(["utf-8", "utf-16"]))))


@settings(max_examples=50)
@given(st.sampled_from(VARIANTS), st.data())
def test_networks(variant, data):
    head = fuzzing_files.network_head(variant).decode()
    head = data.draw(st.just(head) | damaged(head, '019-.e"{}[],: \nN'))
    fuzzing_files.check_network(
        variant, head.encode() + data.draw(st.sampled_from([b"\x7f\0", b"\x81\xff"]) | st.binary(max_size=6))
    )


@settings(max_examples=50)
@given(st.sampled_from(POSITIONS), st.data())
def test_openings_of_a_match(case, data):
    line = damaged(f"{case[1]} hmvc 3; fmvn 9;", '128 /-;#"kP') | st.sampled_from([case[1], "", "1. e4", *GAMES[:2]])
    fuzzing_files.check_openings(case[0], "\r\n".join(data.draw(st.lists(line, max_size=3))).encode())


@FEW
@given(st.sampled_from(sorted(DATA.glob("variant-files-1/*.toml"))), st.data())
def test_variant_files(path, data):
    fuzzing_files.check_variant_file(data.draw(damaged(path.read_text("utf-8"), '0159[]=",.#\n ag')).encode())


@FEW
@given(damaged((DATA / "match-1.pgn").read_text("utf-8")[:1500], '019[]{}"-\n '))
def test_files_of_a_match(text):
    fuzzing_files.check_match_file(text.encode())


@FEW
@given(st.sampled_from(fuzzing_books.BOOKS), st.sampled_from(fuzzing_books.COLUMNS), st.integers(0, 9), CELLS)
def test_rows_of_a_book(book, column, rank, value):
    fuzzing_books.check_rows(book, [(column, rank, value)])


@FEW
@given(damaged("".join(GAMES[:2]), '[]{}()";%*\n 1'))
def test_files_of_the_library(text):
    fuzzing_gui.check_library(text.encode())


@FEW
@given(st.sampled_from(fuzzing_gui.KEPT_GAMES), st.data())
def test_games_that_a_browser_kept(text, data):
    fuzzing_gui.check_kept_game(data.draw(damaged(text, "0129-e")))


@FEW
@given(st.lists(st.sampled_from(fuzzing_gui.EDITS), max_size=6))
def test_edits(edits):
    fuzzing_gui.check_edits(map(json.dumps, edits))


@FEW
@given(st.sampled_from(POSITIONS), MOVES | st.text("e4NS,-. 1", max_size=6))
@example(("rambo", ""), ",")
def test_typed_moves(case, text):
    fuzzing_gui.check_typed(*case, text)


@given(st.lists(st.sampled_from(FLAGS), max_size=3), st.data())
def test_flags_of_a_match(flags, data):
    words = ["-each", "depth=1"]
    for flag in flags:
        keys = data.draw(st.lists(st.sampled_from(flag.keys), max_size=3)) if flag.keys else []
        words += [f"-{flag.name}", *[data.draw(NUMBERS)] * bool(flag.form)]
        words += [f"{key.name}={data.draw(NUMBERS)}" for key in keys]
    fuzzing_files.check_flags(words)


@given(st.sampled_from(VARIANTS), lines(UCI_COMMANDS, UCI_WORDS))
def test_uci(variant, commands):
    fuzzing.check_uci(variant, commands)


@FEW
@given(st.sampled_from(VARIANTS), lines("ugi,uginewgame,query,query result,go,position startpos moves", "p1time p2inc"))
def test_ugi(variant, commands):
    fuzzing.check_ugi(variant, commands)


CECP_WORDS = st.sampled_from(
    """0 1 2 -1 99999999999999999999 0:01 1.5 e2e4 e7e5 d7d5 e4d5 P@l5 @@@@ a1a2,a2a1 f9c9 c3c4 b8d6 e2 f9 z9 1-0 * {a}
    w b - = KQkq Nf3 O-O Variety=5 MultiPV=0 Graveyards=3 rambo 4k3/8/8/8/8/8/8/4K3 16/16/16/16/16/16/16/16
    rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR 5C5/11/5k5/11/11/11/11/5K5/11/4c6 9/9/9/9/4F4/9/9/9/S7s""".split()  # noqa: SIM905
)
CECP_NAMES = st.sampled_from(
    """protover new variant force go playother usermove usermove usermove setboard level st time otim ? ping undo remove
    result post nopost hard easy analyze exit . option name computer lift put bk""".split()  # noqa: SIM905
)
CECP_LINES = st.builds(
    lambda name, words: " ".join([name, *words]), CECP_NAMES, st.lists(CECP_WORDS | st.text(max_size=4), max_size=3)
)


@given(st.sampled_from(VARIANTS), st.lists(CECP_LINES | CECP_NAMES | CECP_WORDS | st.text(max_size=12), max_size=25))
def test_cecp(variant, commands):
    fuzzing.check_cecp(variant, commands)
