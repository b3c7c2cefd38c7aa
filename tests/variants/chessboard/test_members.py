"""Every public member of `chess.Board` is right for each exported board, or refuses.

Each test says which members it covers, and the last one fails if python-chess has a member that none covers.
"""

import copy
import functools
import pickle
import random
import re

import chess
import pytest

from heterodox.variants import (
    FairBoard,
    GraveyardBoard,
    ItalianBoard,
    MoveError,
    PositionError,
    ProgressiveBoard,
    RulesError,
    ScottishBoard,
    new_game,
)

EMPTY = "8/8/8/8/8/8/8/8"
_CASTLES = "r3k2r/1P4p1/8/2pP4/8/8/p6P/R3K2R w KQkq c6 0 5"
_SERIES = [_CASTLES, "5k2/8/8/1pPpP3/8/8/8/4K2R w K b6,d6 3 7", "4k3/8/8/8/P3r3/8/8/R3K3 w Q a3 0 5 2"]
SPECIAL = {
    GraveyardBoard: [
        _CASTLES,
        "r3k2r/8/8/3n4/4P3/8/8/R3K2R|8/1P6/8/2pP4/8/8/8/R3n3|8/8/8/3Q4/8/8/8/3r4 w KQkq c6@1 0 9",
        "4k3/8/8/8/8/8/8/R3K2R|8/8/8/8/8/8/8/3N3r|8/8/8/8/8/8/8/8 w KQ - 0 9",
        "4k3/8/8/8/8/8/8/R3K2R|8/8/8/8/8/8/8/4N2r w KQ - 0 9",
        "4k3/8/8/K2pP2r/8/8/8/8|8/8/8/3N4/8/8/8/8 w - d6 0 9",
    ],
    FairBoard: [_CASTLES, "4r2k/8/8/8/8/8/3BR3/4K3 w - - 0 9", "4r2k/8/8/8/8/8/3B1B2/4K3 w - - 0 9"],
    ProgressiveBoard: _SERIES,
    ScottishBoard: _SERIES,
    ItalianBoard: _SERIES,
}
COVERED = set()
every_class = pytest.mark.parametrize("kind", SPECIAL)


def covers(names):
    COVERED.update(names.split())
    return lambda test: test


@functools.cache
def _boards(kind):
    """The special positions, what follows them, and some of a random game."""
    rng, boards = random.Random(2), []
    for board, length, step in [*((kind(fen), 4, 2) for fen in SPECIAL[kind]), (kind(), 60, 15)]:
        for played in range(length):
            if played % step == 0 and board != kind():
                boards.append(board.copy())
            if legal := list(board.legal_moves):
                board.push(rng.choice([move for move in legal if board.is_capture(move)] * 3 + legal))
    return boards


def boards(kind):
    return [board.copy() for board in _boards(kind)]


def some_moves(board):
    """Single moves, and moves of several parts."""
    rng, legal = random.Random(0), list(board.legal_moves)
    if isinstance(board, ProgressiveBoard) and legal:
        game = new_game(board.uci_variant, board.fen())
        return legal + [board.parse_uci(game.random_turn(rng)) for _ in range(6)]
    return legal if len(legal) < 70 else legal[:30] + rng.sample(legal, 40)


def after(board, move):
    board = board.copy(stack=False)
    board.push(move)
    return board


def levels(board):
    return [chess.BaseBoard(text) for text in board.fen().split()[0].split("|")]


def orthodox(board):
    plain = chess.Board(None)
    plain.set_board_fen(levels(board)[0].board_fen())
    plain.turn, plain.castling_rights = board.turn, board.castling_rights
    return plain


_OF_THE_BOARD = (
    "pawns knights bishops rooks queens kings occupied occupied_co promoted chess960 one_king connected_kings "
    "captures_compulsory starting_fen board_fen piece_map piece_count castling_xfen castling_shredder_fen "
    "clean_castling_rights has_chess960_castling_rights is_variant_end is_variant_win is_variant_loss is_variant_draw"
)
_OF_A_SQUARE = "piece_at piece_type_at color_at attacks attacks_mask"
_OF_A_SIDE = "king has_castling_rights has_kingside_castling_rights has_queenside_castling_rights"
_OF_BOTH = "attackers attackers_mask is_attacked_by pin pin_mask is_pinned"


@covers(f"{_OF_THE_BOARD} {_OF_A_SQUARE} {_OF_A_SIDE} {_OF_BOTH} pieces pieces_mask")
@every_class
def test_what_is_as_in_chess(kind):
    questions = [
        *((name, ()) for name in _OF_THE_BOARD.split()),
        *((name, (square,)) for name in _OF_A_SQUARE.split() for square in chess.SQUARES),
        *((name, (color,)) for name in _OF_A_SIDE.split() for color in chess.COLORS),
        *((name, (chess.WHITE, square)) for name in _OF_BOTH.split() for square in chess.SQUARES),
        *((name, (piece, chess.BLACK)) for name in ("pieces", "pieces_mask") for piece in chess.PIECE_TYPES),
    ]
    for board in boards(kind):
        plain = orthodox(board)
        for name, arguments in questions:
            ours, theirs = getattr(board, name), getattr(plain, name)
            assert ours(*arguments) == theirs(*arguments) if callable(ours) else ours == theirs, name


@covers("fen shredder_fen set_fen epd set_epd from_epd turn castling_rights halfmove_clock fullmove_number __init__")
@every_class
def test_positions_as_text(kind):
    for board in boards(kind):
        for text in (board.fen(), board.shredder_fen(), board.fen(en_passant="fen"), board.fen(en_passant="xfen")):
            assert kind(text) == board
        assert board.shredder_fen().split()[2] == board.castling_shredder_fen()
        assert board.epd().split()[:4] == board.fen().split()[:4]
        assert set(kind.from_epd(board.epd())[0].legal_moves) == set(board.legal_moves)
        moves = some_moves(board)
        counters = {"hmvc": board.halfmove_clock, "fmvn": board.fullmove_number}
        operations = {"id": 'bm 1e4; "x"', "bm": moves, "pv": moves[-1:], "sm": moves[0], **counters}
        read, found = kind.from_epd(board.epd(operations))
        assert read.fen() == board.fen()
        assert set(found["bm"]) == set(moves)
        assert [found[name] for name in ("id", "pv", "sm")] == [operations[name] for name in ("id", "pv", "sm")]


def test_epd_of_each_kind():
    assert GraveyardBoard().epd() == f"{chess.STARTING_BOARD_FEN}|{EMPTY} w KQkq -"
    board, operations = GraveyardBoard.from_epd("4k3/8/8/8/8/8/8/4K3|8/8/8/8/8/8/4P3/8 w - - bm 1e4; acd 12; sm 0Kd1")
    assert operations == {"bm": [board.parse_uci("e2e4@1")], "acd": 12, "sm": board.parse_uci("e1d1")}
    board = ScottishBoard(_SERIES[2])
    assert board.epd() == "4k3/8/8/8/P3r3/8/8/R3K3 w Q a3 fmvn 5; made 2;"
    for text in ("4k3/8/8/8/8/8/8/R3K3 w - -", '4k3/8/8/8/8/8/8/R3K3 w - - id "no series";'):
        with pytest.raises(PositionError, match="fmvn"):
            board.set_epd(text)
    with pytest.raises(MoveError):
        board.set_epd("4k3/8/8/8/8/8/8/R3K3 w - - bm Ra2,Ra3; fmvn 1;")
    assert board.fen() == _SERIES[2]
    assert ScottishBoard.from_epd(chess.Board().epd({"id": "start"}))[0] == ScottishBoard()
    again = FairBoard(chess.STARTING_FEN.replace("0 1", "4 3"))
    assert FairBoard.from_epd(again.epd())[0].legal_moves.count() > FairBoard().legal_moves.count()


@covers("san lan san_and_push parse_san push_san uci parse_uci push_uci xboard parse_xboard push_xboard find_move")
@every_class
def test_moves_as_text(kind):
    for board in boards(kind):
        for move in some_moves(board):
            long = board.lan(move)
            for text in {board.san(move), long, board.uci(move), board.xboard(move)}:
                assert board.parse_san(text) == board.parse_uci(text) == board.parse_xboard(text) == move
            assert all(re.search("[a-h][1-8][-x][a-h][1-8]|O-O", part) for part in long.split(","))
            if type(move) is chess.Move:
                assert board.find_move(move.from_square, move.to_square, move.promotion) == move
        text = board.san_and_push(move)
        for push in (board.push_san, board.push_uci, board.push_xboard):
            assert board.pop() == move == push(text)
    with pytest.raises(chess.AmbiguousMoveError):
        kind("4k3/8/8/8/8/8/4K3/R6R w - - 0 3").parse_san("Rd1")


@covers("variation_san ply")
def test_lines_and_their_numbers():
    board, moves = ScottishBoard(), []
    for text in ("e4", "e5", "Nc6", "Bc4,Qh5", "Qxf7#"):
        moves.append(board.push_san(text))
    assert board.root().variation_san(moves) == "1. e4 2. e5,Nc6 3. Bc4,Qh5,Qxf7#"
    assert (board.root().ply(), board.ply()) == (0, 3)
    with pytest.raises(MoveError, match="e7e5"):
        ScottishBoard().variation_san(moves[1:])
    for board, texts, line in (
        (FairBoard(), "e4 e5,Nf6 d4", "1. e4 e5,Nf6 2. d4"),
        (GraveyardBoard(), "e4 d5 exd5", "1. 0e4 0d5 2. 0exd5"),
    ):
        assert board.copy().variation_san([board.push_san(text) for text in texts.split()]) == line
        assert board.ply() == 3
    assert (board.lan(board.parse_uci("d5d4@1")), board.lan(board.parse_san("Qxd5"))) == ("1d5-d4", "0Qd8xd5*2")


@covers("is_capture is_en_passant is_castling is_kingside_castling is_queenside_castling is_zeroing is_irreversible")
@covers("gives_check gives_checkmate")
@every_class
def test_questions_about_a_move(kind):
    """The notation and the position after the move give the answers."""
    seen = set()
    for board in boards(kind):
        board.halfmove_clock = 1
        for move in some_moves(board):
            later, parts = after(board, move), [part.strip("0123456789*+#") for part in board.san(move).split(",")]
            level = int(move.uci().partition("@")[2] or 0)
            lands_on_nothing = not levels(board)[level].piece_at(move.to_square)
            expected = {
                "is_capture": any("x" in part for part in parts),
                "is_en_passant": kind is not FairBoard and "x" in parts[0] and lands_on_nothing,
                "is_castling": "O-O" in parts or "O-O-O" in parts,
                "is_kingside_castling": "O-O" in parts,
                "is_queenside_castling": "O-O-O" in parts,
                "is_zeroing": later.halfmove_clock == 0,
                "is_irreversible": later.halfmove_clock == 0
                or later.castling_rights != board.castling_rights
                or board.has_legal_en_passant(),
                "gives_check": later.is_check(),
                "gives_checkmate": later.is_checkmate(),
            }
            assert {name: getattr(board, name)(move) for name in expected} == expected, (board, move)
            seen |= {name for name, answer in expected.items() if answer}
    assert seen >= expected.keys() - {"gives_checkmate", "is_en_passant" * (kind is FairBoard)}


@covers("legal_moves pseudo_legal_moves generate_legal_moves generate_pseudo_legal_moves generate_castling_moves")
@covers("generate_legal_captures generate_pseudo_legal_captures generate_legal_ep generate_pseudo_legal_ep ep_square")
@covers("is_legal is_pseudo_legal is_into_check was_into_check has_legal_en_passant has_pseudo_legal_en_passant")
@every_class
def test_the_lists_of_moves_agree(kind):
    for board in boards(kind):
        legal, pseudo, some = list(board.legal_moves), list(board.pseudo_legal_moves), some_moves(board)
        assert len(set(pseudo)) == len(pseudo) >= len(legal) == len(set(legal)) == board.legal_moves.count()
        assert set(filter(board.is_legal, pseudo)) == set(legal)
        assert all(map(board.is_pseudo_legal, pseudo + some))
        assert not any(map(board.is_into_check, some))
        assert not any(after(board, move).was_into_check() for move in some)
        for move in set(pseudo) - set(legal):
            assert board.is_into_check(move) or (kind is ItalianBoard and board.gives_check(move))
            if type(move) is chess.Move and board.is_into_check(move) and not board.is_castling(move):
                assert after(board, move).was_into_check()
        for prefix, moves in (("legal", legal), ("pseudo_legal", pseudo)):
            assert list(getattr(board, f"generate_{prefix}_captures")()) == list(filter(board.is_capture, moves))
            passing = set(filter(board.is_en_passant, moves))
            assert set(getattr(board, f"generate_{prefix}_ep")()) == passing
            assert getattr(board, f"has_{prefix}_en_passant")() == bool(passing)
            assert board.ep_square is not None or not any(type(move) is chess.Move for move in passing)
        singles = {move for move in legal if "," not in move.uci()}
        assert set(board.generate_castling_moves()) == set(filter(board.is_castling, singles))
        from_kings = {move for move in singles if board.kings >> move.from_square & 1}
        assert set(board.generate_legal_moves(board.kings)) == from_kings
        assert not board.is_legal(chess.Move.null())
        assert not board.is_pseudo_legal(chess.Move.null())


@every_class
def test_castling_as_the_kings_move_onto_its_rook(kind):
    board = kind(_CASTLES)
    assert board.is_legal(chess.Move.from_uci("e1a1"))
    assert after(board, chess.Move.from_uci("e1a1")) == after(board, board.parse_san("O-O-O"))


@covers("is_check checkers checkers_mask is_checkmate is_stalemate status is_valid")
@every_class
def test_checks_and_validity(kind):
    for board in boards(kind):
        assert board.is_check() == bool(board.checkers()) == bool(board.checkers_mask())
        assert board.checkers().issuperset(orthodox(board).checkers())
        assert board.is_valid()
    assert kind("7k/6Q1/5K2/8/8/8/8/8 b - - 0 2").is_checkmate()
    assert kind("7k/5Q2/5K2/8/8/8/8/8 b - - 0 2").is_stalemate()
    board.remove_piece_at(board.king(chess.WHITE))
    assert board.status() == chess.STATUS_MISSING_KING | board.status() & chess.STATUS_INVALID_CASTLING_RIGHTS


def test_checks_that_chess_lacks():
    assert GraveyardBoard(SPECIAL[GraveyardBoard][3]).checkers() == chess.SquareSet([chess.H1])
    board = FairBoard("4k3/8/8/8/2N1N3/8/8/4K3 w - - 0 9")
    board.push_san("Ncd6,Nf6")
    assert (len(board.checkers()), board.is_valid()) == (2, True)


@covers("outcome result is_game_over is_insufficient_material has_insufficient_material is_fifty_moves")
@covers("is_seventyfive_moves can_claim_fifty_moves can_claim_draw")
@every_class
def test_draws_by_the_clock_and_material(kind):
    limit = 10 if issubclass(kind, ProgressiveBoard) else 100
    for clock in (limit - 1, limit):
        board, is_over = kind(f"4k3/8/8/8/8/8/8/R3K3 w - - {clock} 80"), clock == limit
        answers = (board.is_fifty_moves(), board.can_claim_fifty_moves(), board.can_claim_draw(), board.is_game_over())
        assert answers == (is_over,) * 4
        assert (board.result(claim_draw=True), board.is_seventyfive_moves()) == ("1/2-1/2" if is_over else "*", False)
    assert [board.has_insufficient_material(color) for color in chess.COLORS] == [False, True]
    assert kind("4k3/8/8/8/8/8/8/N3K3 w - - 0 9").outcome().termination == chess.Termination.INSUFFICIENT_MATERIAL


def test_material_in_a_graveyard_counts():
    board = GraveyardBoard("4k3/8/8/8/8/8/8/4K3|8/8/8/8/8/8/8/q7 w")
    assert [board.has_insufficient_material(color) for color in chess.COLORS] == [True, False]
    assert not board.is_insufficient_material()


@covers("is_repetition is_fivefold_repetition can_claim_threefold_repetition")
@pytest.mark.parametrize("kind", [GraveyardBoard, FairBoard, ScottishBoard])
def test_repetition(kind):
    board = kind("4k3/8/8/8/8/8/8/R3K3 w - - 0 99")
    texts = ["Ra2", "Ra1"] * 8 if kind is ScottishBoard else ["Ra2", "Kd8", "Ra1", "Ke8"] * 4
    for played, text in enumerate(texts, 1):
        board.push_san(text)
        thrice = played >= 8 and kind is not ScottishBoard
        assert board.is_repetition() == board.can_claim_threefold_repetition() == board.is_game_over() == thrice
        assert board.is_fivefold_repetition() == (thrice and played == 16)


@covers("mirror apply_mirror transform apply_transform")
@every_class
def test_mirror_images(kind):
    def texts(board, old="", new=""):
        table = str.maketrans(old, new)
        turned = (re.sub("[a-h][1-8]", lambda name: name[0].translate(table), move.uci()) for move in board.legal_moves)
        return {frozenset(text.split(",")) for text in turned}

    for board in boards(kind):
        fen, mirrored = board.fen(), board.mirror()
        assert levels(mirrored) == [level.mirror() for level in levels(board)]
        assert texts(mirrored) == texts(board, "12345678", "87654321")
        assert (mirrored.mirror().fen(), board.fen(), kind(mirrored.fen())) == (fen, fen, mirrored)
        board.set_castling_fen("-")
        assert texts(board.transform(chess.flip_horizontal)) == texts(board, "abcdefgh", "hgfedcba")


@covers("clear clear_board reset reset_board empty set_piece_at remove_piece_at set_piece_map set_board_fen")
@covers("set_castling_fen chess960_pos")
@every_class
def test_editing(kind):
    for board in boards(kind):
        count = len(levels(board))
        blank = GraveyardBoard(None, graveyards=count - 1) if kind is GraveyardBoard else kind.empty()
        cleared, bare, renewed = board.copy(), board.copy(), board.copy()
        cleared.clear()
        bare.clear_board()
        renewed.reset_board()
        assert cleared.fen() == blank.fen() == "|".join([EMPTY] * count) + " w - - 0 1"
        assert levels(bare) == levels(blank)
        assert (bare.is_check(), list(bare.legal_moves), bare.move_stack) == (False, [], [])
        assert levels(renewed) == [chess.BaseBoard(), *levels(blank)[1:]]
        assert renewed.fen().split()[3] == "-"
        board.reset()
        assert board.fen() == chess.STARTING_FEN.replace(" ", f"|{EMPTY}" * (count - 1) + " ", 1)
        assert (board.chess960_pos(), board.legal_moves.count()) == (518, 20)

    board = kind(_CASTLES)
    board.remove_piece_at(chess.A1)
    board.set_piece_at(chess.C5, chess.Piece.from_symbol("n"))
    board.ep_square = None
    assert after(board, board.parse_san("h3")).castling_xfen() == "Kkq"
    for edit in (lambda: board.set_board_fen("k7/8/8/8/8/8/8/K7"), lambda: board.set_piece_map(board.piece_map())):
        board.push(next(iter(board.legal_moves)))
        edit()
        assert (board.board_fen().count("/"), board.piece_count(), board.root()) == (7, 2, board)


@covers("push pop peek move_stack root copy clear_stack __copy__ __deepcopy__ __eq__ __hash__")
@every_class
def test_copies_and_the_stack(kind):
    every = boards(kind)
    for board in every:
        for twin in (copy.copy(board), copy.deepcopy(board), pickle.loads(pickle.dumps(board)), board.copy(stack=1)):
            assert (twin, twin.fen()) == (board, board.fen())
            moves = [twin.pop() for _ in twin.move_stack[:]]
            assert moves[:1] == ([board.peek()] if board.move_stack else [])
            assert twin == (board.root() if len(moves) == len(board.move_stack) else board.copy(stack=1).root())
        assert [other == board for other in every] == [other.fen() == board.fen() for other in every]
        board.clear_stack()
        assert board.root() == board != orthodox(board)
    with pytest.raises(TypeError):
        hash(board)


@covers("__repr__ __str__ unicode _repr_svg_")
@every_class
def test_showing(kind):
    for board in [*boards(kind), GraveyardBoard(graveyards=0)]:
        assert eval(repr(board)) == board
        assert str(board) == "\n\n".join(map(str, levels(board)))
        assert board.unicode(borders=True) == "\n\n".join(level.unicode(borders=True) for level in levels(board))
        assert board._repr_svg_().count("<use ") == sum(level.piece_count() for level in levels(board))


_TABLEBASES = "tbw_magic tbw_suffix tbz_magic tbz_suffix"


@covers("aliases uci_variant xboard_variant " + _TABLEBASES + re.sub(r"^| ", " pawnless_", _TABLEBASES))
@covers("pack unpack from_packed packed_variants set_chess960_pos from_chess960_pos")
@every_class
def test_what_is_refused(kind):
    board = kind(_CASTLES)
    assert kind.uci_variant == kind.xboard_variant == kind.aliases[0].lower() == new_game(kind.uci_variant).variant
    assert not any(getattr(board, name) for name in dir(board) if re.search("tb[wz]_", name))
    for attempt, words in (
        (board.pack, "not supported"),
        (lambda: board.unpack(chess.Board().pack()), "variant"),
        (lambda: kind.from_packed(chess.Board().pack()), "variant"),
        (lambda: board.set_chess960_pos(1), "Chess960"),
        (lambda: kind.from_chess960_pos(1), "Chess960"),
        (lambda: kind(chess960=True), "Chess960"),
        (lambda: board.uci(board.parse_san("O-O-O"), chess960=True), "Chess960"),
        (lambda: board.fen(promoted=True), "promoted"),
        (lambda: board.push(chess.Move.null()), "pass"),
    ):
        with pytest.raises(ValueError, match=words):
            attempt()
    assert board == kind(_CASTLES)
    with pytest.raises(RulesError, match="no mirror image"):
        FairBoard().mirror()


def test_every_member_is_covered():
    own = {name for kind in (chess.BaseBoard, chess.Board) for name, value in vars(kind).items() if callable(value)}
    special = {name for name in own if name.startswith("_") and name.endswith("_") and "annotate" not in name}
    public = {name for name in dir(chess.Board()) if not name.startswith("_")}
    assert public | special | {"__hash__"} == COVERED
