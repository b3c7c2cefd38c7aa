"""Fuzz one parser at length, guided by coverage. Further arguments go to libFuzzer.

    uv run --group test --with atheris python tests/fuzz/campaign.py records -max_total_time=600

    uci, ugi, cecp                  commands to the daemon
    positions, moves                their strings
    records, trees                  typed games and PGN, without and with variations
    problems                        the files of `solve` and `eval`
    networks, variants, books       network files, variant files, and the rows of a book
    flags, openings, matches        a match's command line, its openings, and the games that it resumes
    library, kept, edits, typed     the browser board's files, games of release 0.2.0, changes, and typed moves

An input is one byte that picks the game or position, and then the text.
The corpus and any failing input are kept in build/fuzz/.
"""

import itertools
import json
import random
import sys
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parent.parent))

with atheris.instrument_imports(include=["heterodox"]):
    from support import fuzzing, fuzzing_books, fuzzing_files, fuzzing_gui
    from support.games import DATA, EXTREMES, SHARED
    from support.records import grow_at_random, random_record

    from heterodox.adapters.match.flags.table import FLAGS
    from heterodox.records import write_pgn
    from heterodox.variants import VARIANTS, new_game

    POSITIONS = fuzzing.POSITIONS
    GAMES = [new_game(*case) for case in POSITIONS]

EXAMPLES = Path(__file__).parent.parent.parent / "examples"
CELLS = ("0", "-1", "2", "9223372036854775807", "null", "1.5", "e2e4", '{"White": 1}')
UCI_SCRIPT = """\
uci
setoption name MultiPV value 2
position fen {} moves {}
go depth 2 wtime 100 btime 100 winc 1 movestogo 2 ponder
state
next
preview e4 e5
undo 1
go mate 1 nodes 5 searchmoves {}
go perft 1
solve turns 2 all shortest tree nodes 500 movetime 9
setoption name UCI_Variant value fair
move e4"""
UGI_SCRIPT = """\
ugi
setoption name Debug value true
uginewgame
position fen {} moves {}
query p1turn
query gameover
query result
go p1time 100 p2time 100 p1inc 1 p2inc 1"""
CECP_SCRIPT = """\
protover 2
new
level 40 0:01 1.5
option Variety=5
setboard {}
post
go
ping 1
force
undo
lift e2
put e4
usermove e2e4
usermove @@@@
playother
remove
analyze
.
result 1-0 {{White mates}}"""


def seeds(target):
    for variant, position in POSITIONS + EXTREMES if target in ("positions", "problems", "openings") else ():
        yield VARIANTS.index(variant), position + ' hmvc 3; id "a";' * (target == "openings")
    for number, variant in enumerate(VARIANTS if target == "networks" else ()):
        yield number, fuzzing_files.network_head(variant).decode() + "\x05\0\x7f\0\x20\0"
    for flag in FLAGS if target == "flags" else ():
        for key in [f"{key.name}={key.default or 1}" for key in flag.keys] or [flag.default or "1" * bool(flag.form)]:
            yield 0, f"-each tc=40/1:00+0.5 -{flag.name} {key}".strip()
    for place, game in enumerate(GAMES):
        move, number = next(game.legal_moves()), VARIANTS.index(POSITIONS[place][0])
        if target in ("moves", "typed"):
            yield from ((place, game.move_text(move)), (place, game.notation(move)))
        elif target == "uci":
            yield number, UCI_SCRIPT.format(game.position(), *[game.move_text(move)] * 2)
        elif target == "ugi":
            yield number, UGI_SCRIPT.format(game.position(), game.move_text(move))
        elif target == "cecp":
            yield number, CECP_SCRIPT.format(game.position())
    for number, variant in enumerate(VARIANTS if target == "trees" else ()):
        record = random_record(variant, 2, length=4)
        grow_at_random(record, random.Random(2), 4)
        yield number, write_pgn(record)
    if target in ("records", "problems", "openings"):
        yield from ((0, f"[Event{text}") for text in (DATA / "format-1.pgn").read_text("utf-8").split("[Event")[1:])
        for path in SHARED.glob("records/*.txt"):
            yield from ((VARIANTS.index(name), path.read_text("utf-8")) for name in VARIANTS if name in path.name)


def file_seeds(target):
    if target == "variants":
        paths = [*EXAMPLES.glob("*.toml"), *DATA.rglob("*.toml")]
        yield from ((0, path.read_bytes().decode("utf-8", "replace")) for path in paths)
    elif target == "books":
        for number, column in enumerate(fuzzing_books.COLUMNS):
            yield from ((number + rank, f"{column} {rank} {value}") for rank, value in enumerate(CELLS))
    elif target == "matches":
        games = (DATA / "match-1.pgn").read_text("utf-8").split("[Event")[1:]
        yield from ((0, f"[Event{first}[Event{second}") for first, second in itertools.pairwise(games))
    elif target == "library":
        yield from ((0, path.read_bytes().decode("utf-8", "replace")) for path in DATA.glob("library-1/*.pgn"))
        yield 0, "1. e4 e5 2. Nf3 1-0\n\n1. d4 {a} d5 (1... Nf6) *\n"
    elif target == "kept":
        yield from ((0, text) for text in fuzzing_gui.KEPT_GAMES)
    elif target == "edits":
        yield 0, "\n".join(map(json.dumps, fuzzing_gui.EDITS))
        yield from ((0, f"{json.dumps(fuzzing_gui.EDITS[0])}\n{json.dumps(edit)}") for edit in fuzzing_gui.EDITS)


def try_input(target, data):
    if not data:
        return
    variant, text = VARIANTS[data[0] % len(VARIANTS)], data[1:].decode("utf-8", "replace")
    if target == "positions":
        fuzzing.check_position(variant, text)
    elif target == "moves":
        fuzzing.check_move(*POSITIONS[data[0] % len(POSITIONS)], text)
    elif target == "trees":
        fuzzing.check_tree(variant, text)
    elif target == "records":
        fuzzing.check_record(variant, data[1:])
    elif target == "problems":
        fuzzing.check_problems(variant, data[1:])
    elif target == "networks":
        fuzzing_files.check_network(VARIANTS[data[0] % len(VARIANTS)], data[1:])
    elif target == "variants":
        fuzzing_files.check_variant_file(data[1:])
    elif target == "books":
        book = fuzzing_books.BOOKS[data[0] % len(fuzzing_books.BOOKS)]
        fuzzing_books.check_rows(book, list(fuzzing_books.changes_in(text)))
    elif target == "openings":
        fuzzing_files.check_openings(variant, data[1:])
    elif target == "matches":
        fuzzing_files.check_match_file(data[1:])
    elif target == "library":
        fuzzing_gui.check_library(data[1:])
    elif target == "kept":
        fuzzing_gui.check_kept_game(text)
    elif target == "edits":
        fuzzing_gui.check_edits(text.split("\n"))
    elif target == "typed":
        fuzzing_gui.check_typed(*POSITIONS[data[0] % len(POSITIONS)], text)
    elif target == "flags":
        fuzzing_files.check_flags(text.split(" "))
    else:
        getattr(fuzzing, f"check_{target}")(variant, text.replace("\r", "\n").split("\n"))


def main():
    target, *flags = sys.argv[1:]
    corpus = Path("build/fuzz") / target
    corpus.mkdir(parents=True, exist_ok=True)
    for count, (choice, text) in enumerate([*seeds(target), *file_seeds(target)]):
        (corpus / f"seed-{count}").write_bytes(bytes([choice]) + text.encode())
    flags = [f"-artifact_prefix={corpus}-", "-timeout=30", "-max_len=2500", *flags, str(corpus)]
    atheris.Setup([sys.argv[0], *flags], lambda data: try_input(target, data))
    atheris.Fuzz()


if __name__ == "__main__":
    main()
