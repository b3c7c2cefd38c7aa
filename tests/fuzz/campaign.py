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
from typing import NamedTuple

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
UNTAGGED_GAMES = "1. e4 e5 2. Nf3 1-0\n\n1. d4 {a} d5 (1... Nf6) *\n"
UCI_SCRIPT = """\
uci
setoption name MultiPV value 2
position fen {position} moves {move}
go depth 2 wtime 100 btime 100 winc 1 movestogo 2 ponder
state
next
preview e4 e5
undo 1
go mate 1 nodes 5 searchmoves {move}
go perft 1
solve turns 2 all shortest tree nodes 500 movetime 9
setoption name UCI_Variant value fair
move e4"""
UGI_SCRIPT = """\
ugi
setoption name Debug value true
uginewgame
position fen {position} moves {move}
query p1turn
query gameover
query result
go p1time 100 p2time 100 p1inc 1 p2inc 1"""
CECP_SCRIPT = """\
protover 2
new
level 40 0:01 1.5
option Variety=5
setboard {position}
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


def position_seeds(suffix=""):
    for variant, position in POSITIONS + EXTREMES:
        yield VARIANTS.index(variant), position + suffix


def move_seeds():
    for place, game in enumerate(GAMES):
        move = next(game.legal_moves())
        yield place, game.move_text(move)
        yield place, game.notation(move)


def script_seeds(script):
    for (variant, _), game in zip(POSITIONS, GAMES, strict=True):
        move = game.move_text(next(game.legal_moves()))
        yield VARIANTS.index(variant), script.format(position=game.position(), move=move)


def games_in(path):
    return [f"[Event{text}" for text in path.read_text("utf-8").split("[Event")[1:]]


def record_seeds():
    yield from with_first_choice(games_in(DATA / "format-1.pgn"))
    for path in SHARED.glob("records/*.txt"):
        yield from ((VARIANTS.index(name), path.read_text("utf-8")) for name in VARIANTS if name in path.name)


def tree_seeds():
    for number, variant in enumerate(VARIANTS):
        record = random_record(variant, 2, length=4)
        grow_at_random(record, random.Random(2), 4)
        yield number, write_pgn(record)


def network_seeds():
    for number, variant in enumerate(VARIANTS):
        yield number, fuzzing_files.network_head(variant).decode() + "\x05\0\x7f\0\x20\0"


def book_seeds():
    for number, column in enumerate(fuzzing_books.COLUMNS):
        yield from ((number + rank, f"{column} {rank} {value}") for rank, value in enumerate(CELLS))


def flag_seeds():
    for flag in FLAGS:
        for key in [f"{key.name}={key.default or 1}" for key in flag.keys] or [flag.default or "1" * bool(flag.form)]:
            yield 0, f"-each tc=40/1:00+0.5 -{flag.name} {key}".strip()


def edit_seeds():
    edits = [json.dumps(edit) for edit in fuzzing_gui.EDITS]
    return with_first_choice(["\n".join(edits), *(f"{edits[0]}\n{edit}" for edit in edits)])


def file_seeds(*paths):
    return with_first_choice(path.read_bytes().decode("utf-8", "replace") for path in paths)


def with_first_choice(texts):
    return ((0, text) for text in texts)


class Input(NamedTuple):
    choice: int
    data: bytes

    @property
    def text(self):
        return self.data.decode("utf-8", "replace")

    @property
    def lines(self):
        return self.text.replace("\r", "\n").split("\n")

    @property
    def variant(self):
        return self.pick(VARIANTS)

    def pick(self, items):
        return items[self.choice % len(items)]


def check_book(given):
    fuzzing_books.check_rows(given.pick(fuzzing_books.BOOKS), list(fuzzing_books.changes_in(given.text)))


# Each target's check of an input, and its seeds.
TARGETS = {
    "uci": (lambda given: fuzzing.check_uci(given.variant, given.lines), script_seeds(UCI_SCRIPT)),
    "ugi": (lambda given: fuzzing.check_ugi(given.variant, given.lines), script_seeds(UGI_SCRIPT)),
    "cecp": (lambda given: fuzzing.check_cecp(given.variant, given.lines), script_seeds(CECP_SCRIPT)),
    "positions": (lambda given: fuzzing.check_position(given.variant, given.text), position_seeds()),
    "moves": (lambda given: fuzzing.check_move(*given.pick(POSITIONS), given.text), move_seeds()),
    "records": (lambda given: fuzzing.check_record(given.variant, given.data), record_seeds()),
    "trees": (lambda given: fuzzing.check_tree(given.variant, given.text), tree_seeds()),
    "problems": (
        lambda given: fuzzing.check_problems(given.variant, given.data),
        itertools.chain(position_seeds(), record_seeds()),
    ),
    "networks": (lambda given: fuzzing_files.check_network(given.variant, given.data), network_seeds()),
    "variants": (
        lambda given: fuzzing_files.check_variant_file(given.data),
        file_seeds(*EXAMPLES.glob("*.toml"), *DATA.rglob("*.toml")),
    ),
    "books": (check_book, book_seeds()),
    "flags": (lambda given: fuzzing_files.check_flags(given.text.split(" ")), flag_seeds()),
    "openings": (
        lambda given: fuzzing_files.check_openings(given.variant, given.data),
        itertools.chain(position_seeds(' hmvc 3; id "a";'), record_seeds()),
    ),
    "matches": (
        lambda given: fuzzing_files.check_match_file(given.data),
        with_first_choice(first + second for first, second in itertools.pairwise(games_in(DATA / "match-1.pgn"))),
    ),
    "library": (
        lambda given: fuzzing_gui.check_library(given.data),
        itertools.chain(file_seeds(*DATA.glob("library-1/*.pgn")), with_first_choice([UNTAGGED_GAMES])),
    ),
    "kept": (lambda given: fuzzing_gui.check_kept_game(given.text), with_first_choice(fuzzing_gui.KEPT_GAMES)),
    "edits": (lambda given: fuzzing_gui.check_edits(given.text.split("\n")), edit_seeds()),
    "typed": (lambda given: fuzzing_gui.check_typed(*given.pick(POSITIONS), given.text), move_seeds()),
}


def try_input(check, data):
    if data:
        check(Input(data[0], data[1:]))


def main():
    target, *flags = sys.argv[1:]
    check, seeds = TARGETS[target]
    corpus = Path("build/fuzz") / target
    corpus.mkdir(parents=True, exist_ok=True)
    for count, (choice, text) in enumerate(seeds):
        (corpus / f"seed-{count}").write_bytes(bytes([choice]) + text.encode())
    flags = [f"-artifact_prefix={corpus}-", "-timeout=30", "-max_len=2500", *flags, str(corpus)]
    atheris.Setup([sys.argv[0], *flags], lambda data: try_input(check, data))
    atheris.Fuzz()


if __name__ == "__main__":
    main()
