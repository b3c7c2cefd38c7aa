"""The rules of graveyard chess, as a python-chess board."""

import functools
import operator
import re
from collections.abc import Callable, Hashable, Iterator
from typing import Any, ClassVar, Self, cast

import chess

from ..chessboard.board import INTO_CHECK, take
from ..chessboard.file_board import OWN_START, FileBoard
from ..chessboard.notation import read_move, why_unplayable, write_san
from ..chessboard.position import FEN_FIELDS, copy_pieces, pieces_key, read_board, read_en_passant
from ..errors import MoveError, PositionError, quote
from ..fields import read_number, split_fields
from ..registry import Variant
from ..spec import Art
from .levels import Capture, Chain, GraveyardMove, level_suffix, on_level, picture_of, split_level
from .rules import MOST_GRAVEYARDS, GraveyardRules

# A leading 0 is a level unless it begins 0-0.
_MOVE = re.compile(r"(?:(?P<prefix>[0-9])(?!-))?(?P<move>[^@*]*)(?:@(?P<suffix>[0-9]))?(?:\*[0-9]+)?[+#!?]*")
_EN_PASSANT = re.compile(r"([^@]*)(?:@([0-9]))?")
_EPD_STRING_OR_MOVE = re.compile(r'"(?:\\.|[^"\\])*"|\b(?P<opcode>(?:[abps]m|pv)\s+)(?P<level>[0-9])(?P<san>\w[\w=-]+)')


class _OwnCount(int):
    """A default that stands for the game's own number of graveyards, as `OWN_START` does for its start."""


_OWN_COUNT = _OwnCount(GraveyardRules.graveyards)


class GraveyardBoard(FileBoard):
    """Level 0 is the board itself, so the members that deal in squares and pieces mean that level.

    A FEN with one board gets `graveyards` empty ones. `variant` is a variant file whose base is this game, or its name.
    """

    aliases = ["Graveyard", "Graveyard chess"]  # noqa: RUF012 - declared by python-chess
    uci_variant = "graveyard"
    xboard_variant = "graveyard"

    _rules: ClassVar[GraveyardRules] = GraveyardRules()
    _extras = ("_graveyards", "_passed", "_captures")
    _graveyards: tuple[chess.BaseBoard, ...] = ()
    """Positions share these boards, so a move changes copies."""
    _passed: tuple[int, chess.Square] | None = None
    """The level and square that the last move's double step passed."""
    _captures: tuple[Capture, ...] = ()
    """What the last move and its chain captured."""

    def __new__(
        cls,
        fen: str | None = OWN_START,
        *_: Any,
        chess960: bool = False,
        graveyards: int = _OWN_COUNT,
        variant: Variant | None = None,
        **__: Any,
    ) -> Self:
        """A subclass may take further arguments."""
        is_chess = cls is GraveyardBoard and variant is None and graveyards == 0 and "|" not in (fen or "")
        return cast(Self, object.__new__(_WithoutGraveyards)) if is_chess else super().__new__(cls)

    def __init__(
        self,
        fen: str | None = OWN_START,
        *,
        chess960: bool = False,
        graveyards: int = _OWN_COUNT,
        variant: Variant | None = None,
    ) -> None:
        if variant is not None:
            spec = self._load(variant, "graveyard")
            is_chess = graveyards == 0 and "|" not in (spec.start if fen is OWN_START else fen or "")
            self._become(spec, "chess" if is_chess else spec.name)  # for the reason of `_WithoutGraveyards`
        if graveyards is _OWN_COUNT:
            graveyards = self._rules.graveyards
        if not 0 <= graveyards <= MOST_GRAVEYARDS:
            raise PositionError(f"a game has 0 to {MOST_GRAVEYARDS} graveyards, not {graveyards}")
        self._graveyards = (chess.BaseBoard.empty(),) * graveyards
        super().__init__(fen, chess960=chess960)

    # Positions

    def set_fen(self, fen: str) -> None:
        pieces, *rest = fen.split() or [""]
        if pieces and "|" not in pieces:
            pieces += "|8/8/8/8/8/8/8/8" * len(self._graveyards)
        super().set_fen(" ".join([pieces, *rest]))

    def _read_position(self, fen: str) -> None:
        pieces, side, castling, passed, clock, number = split_fields(fen, FEN_FIELDS, 2)
        top, *lower = pieces.split("|")
        if len(lower) > MOST_GRAVEYARDS:
            raise PositionError(f"a game has 0 to {MOST_GRAVEYARDS} graveyards, not {len(lower)}")
        self._graveyards = tuple(map(read_board, lower))
        if any(board.kings for board in self._graveyards):
            raise PositionError("a king can't be in a graveyard")
        self._read_usual_fields(top, side, castling, clock)
        self.fullmove_number = read_number(number)
        found = _EN_PASSANT.fullmatch(passed)
        if not found:
            raise PositionError(
                f"the en passant field is -, or a square such as e3 or e3@1, not {quote(passed)}", culprit=passed
            )
        level = int(found[2] or 0)
        board = self._levels()[level] if level <= len(lower) else chess.BaseBoard.empty()
        square = read_en_passant(found[1], board, self.turn)
        self._passed = None if square is None else (level, square)

    def _pieces_field(self, promoted: bool | None) -> str:
        return "|".join(board.board_fen(promoted=promoted) for board in self._levels())

    def _passed_field(self, en_passant: chess.EnPassantSpec) -> str:
        is_usable = self.has_pseudo_legal_en_passant if en_passant == "xfen" else self.has_legal_en_passant
        if self._passed is None or not (en_passant == "fen" or is_usable()):
            return "-"
        level, square = self._passed
        return chess.square_name(square) + level_suffix(level)

    def _readable_operations(self, text: str) -> str:
        """python-chess takes an operand that starts with a digit for a number, so 1e4 becomes e4@1."""

        def level_last(found: re.Match[str]) -> str:
            return f"{found['opcode']}{found['san']}@{found['level']}" if found["opcode"] else found[0]

        return _EPD_STRING_OR_MOVE.sub(level_last, text)

    @property
    def ep_square(self) -> chess.Square | None:
        """Of level 0."""
        return self._passed[1] if self._passed and self._passed[0] == 0 else None

    @ep_square.setter
    def ep_square(self, square: chess.Square | None) -> None:
        self._passed = None if square is None else (0, square)

    def _transposition_key(self) -> Hashable:
        lower = tuple(map(pieces_key, self._graveyards))
        return super()._transposition_key(), lower, self._passed_field("legal")

    def _levels(self) -> list[chess.BaseBoard]:
        return [self, *self._graveyards]

    def _alone(self, level: int) -> chess.Board:
        """One level as an orthodox board."""
        board = chess.Board(None)
        copy_pieces(self._levels()[level], board)
        board.turn = self.turn
        if level == 0:
            board.castling_rights = self.castling_rights
        if self._passed and self._passed[0] == level:
            board.ep_square = self._passed[1]
        return board

    # Changing every level

    def _empty_graveyards(self) -> None:
        self._graveyards = (chess.BaseBoard.empty(),) * len(self._graveyards)
        self._passed, self._captures = None, ()

    def clear_board(self) -> None:
        super().clear_board()
        self._empty_graveyards()

    def reset_board(self) -> None:
        super().reset_board()
        self._empty_graveyards()

    def apply_transform(self, f: Callable[[chess.Bitboard], chess.Bitboard]) -> None:
        passed = self._passed
        super().apply_transform(f)
        self._graveyards = tuple(board.transform(f) for board in self._graveyards)
        self._passed = None if passed is None else (passed[0], chess.msb(f(chess.BB_SQUARES[passed[1]])))

    def apply_mirror(self) -> None:
        mirrored = tuple(board.mirror() for board in self._graveyards)
        super().apply_mirror()
        self._graveyards = mirrored

    def status(self) -> chess.Status:
        is_stranded = any(board.pawns & chess.BB_BACKRANKS for board in self._graveyards)
        return super().status() | (chess.STATUS_PAWNS_ON_BACKRANK if is_stranded else chess.STATUS_VALID)

    # Showing every level

    def __repr__(self) -> str:
        return super().__repr__() if self._graveyards else f"GraveyardBoard({self.fen()!r}, graveyards=0)"

    def __str__(self) -> str:
        return "\n\n".join(map(chess.BaseBoard.__str__, self._levels()))

    def unicode(self, **style: Any) -> str:
        return "\n\n".join(chess.BaseBoard.unicode(board, **style) for board in self._levels())

    def _repr_svg_(self) -> str:
        from ..drawing.svg import draw_svg  # here, because the daemon draws nothing and must start quickly

        return draw_svg(picture_of(self._levels()), Art())

    # Check

    def checkers_mask(self) -> chess.Bitboard:
        """The squares of the checking pieces, whichever level each is on."""
        return self._king_captors(not self.turn, None)

    def was_into_check(self) -> bool:
        return self._has_captured_king() or bool(self._king_captors(self.turn, self._passed))

    def is_into_check(self, move: chess.Move) -> bool:
        return self._harm_to_king(self._usual_castling(move)) is not None

    def _has_captured_king(self) -> bool:
        return any(capture.piece.piece_type == chess.KING for capture in self._captures)

    def _king_captors(self, color: chess.Color, passed: tuple[int, chess.Square] | None) -> chess.Bitboard:
        return functools.reduce(operator.or_, self._captors_by_level(color, passed), chess.BB_EMPTY)

    def _captors_by_level(self, color: chess.Color, passed: tuple[int, chess.Square] | None) -> list[chess.Bitboard]:
        """The pieces of `color` with a move that captures the enemy king, directly or in its chain.

        A victim that bounces never rises above the level it fell from, so only the captor can reach level 0. It keeps
        rising for as long as it lands on a piece: every level between it and the king must be occupied. Without
        bounces it rises only once, and so only from level 1.
        """
        king, captors = self.king(not color), list[chess.Bitboard]()
        if king is None:
            return captors
        for level, board in enumerate(self._levels() if self._rules.bounce else self._levels()[:2]):
            occupant = board.color_at(king)
            if occupant is None:
                if passed == (level, king):
                    captors.append(board.attackers_mask(color, king) & board.pawns)
                break
            captors.append(board.attackers_mask(color, king) if occupant != color else chess.BB_EMPTY)
        return captors

    # Moves

    def generate_pseudo_legal_moves(
        self, from_mask: chess.Bitboard = chess.BB_ALL, to_mask: chess.Bitboard = chess.BB_ALL
    ) -> Iterator[chess.Move]:
        for level in range(len(self._graveyards) + 1):
            for move in self._alone(level).generate_pseudo_legal_moves(from_mask, to_mask):
                yield on_level(move, level)

    def generate_legal_moves(
        self, from_mask: chess.Bitboard = chess.BB_ALL, to_mask: chess.Bitboard = chess.BB_ALL
    ) -> Iterator[chess.Move]:
        is_check = self.is_check()
        for move in self.generate_pseudo_legal_moves(from_mask, to_mask):
            if (not is_check and self._keeps_clear_of_king(move)) or not self._harm_to_king(move):
                yield move

    def _keeps_clear_of_king(self, move: chess.Move) -> bool:
        """Whether it changes nothing that bears on the king's square. Most moves don't, and needn't be tried."""
        king, origin, target = self.king(self.turn), move.from_square, move.to_square
        board = self._graveyards[move.level - 1] if isinstance(move, GraveyardMove) else self
        passed = (origin + target) // 2  # if it is a double step
        if king is None or king in (origin, passed) or self.kings >> target & 1:
            return False
        if self._passed and self._passed[1] == target:
            return False
        # A chain may leave any piece, or none, on the target's square of any level.
        if board.occupied >> target & 1 and (chess.ray(king, target) or chess.BB_KNIGHT_ATTACKS[king] >> target & 1):
            return False
        sliders = (board.bishops | board.rooks | board.queens) & board.occupied_co[not self.turn]
        return not chess.ray(king, origin) & sliders

    def generate_pseudo_legal_ep(
        self, from_mask: chess.Bitboard = chess.BB_ALL, to_mask: chess.Bitboard = chess.BB_ALL
    ) -> Iterator[chess.Move]:
        if self._passed is not None:
            level = self._passed[0]
            for move in self._alone(level).generate_pseudo_legal_ep(from_mask, to_mask):
                yield on_level(move, level)

    def generate_castling_moves(
        self, from_mask: chess.Bitboard = chess.BB_ALL, to_mask: chess.Bitboard = chess.BB_ALL
    ) -> Iterator[chess.Move]:
        return filter(self.is_legal, self._alone(0).generate_castling_moves(from_mask, to_mask))

    def _steps(self, move: chess.Move) -> Iterator[tuple[chess.Board, chess.Move]]:
        plain, level = split_level(move)
        if level <= len(self._graveyards):
            yield self._alone(level), plain

    def is_pseudo_legal(self, move: chess.Move) -> bool:
        return any(board.is_pseudo_legal(plain) for board, plain in self._steps(move))

    def _objection(self, move: chess.Move) -> str | None:
        plain, level = split_level(move)
        if level > len(self._graveyards):
            return f"there is no level {level}"
        board = self._alone(level)
        if not board.is_pseudo_legal(plain):
            return (f"on level {level}, " if level else "") + why_unplayable(board, plain)
        return self._harm_to_king(move)

    def _harm_to_king(self, move: chess.Move) -> str | None:
        """Why a pseudo-legal move is illegal, or None if it is legal."""
        if not isinstance(move, GraveyardMove) and self.is_castling(move):
            step = chess.Move(move.from_square, (move.from_square + move.to_square) // 2)
            if self.is_check() or self._exposes_king(step):
                return "the king can't castle out of or through check"
        self.push(move)
        try:
            if self._has_captured_king():
                return "its chain captures a king"
            return INTO_CHECK if self.was_into_check() else None
        finally:
            self.pop()

    def _apply(self, move: chess.Move) -> None:
        level = split_level(move)[1]
        origin, target = move.from_square, move.to_square
        board = self._levels()[level]
        piece = board.piece_at(origin)
        assert piece is not None, f"no piece to play {move}"
        pawn = piece.piece_type == chess.PAWN
        victim_square = target
        if pawn and self._passed == (level, target):
            victim_square = chess.square(chess.square_file(target), chess.square_rank(origin))
        self._passed = (level, (origin + target) // 2) if pawn and abs(target - origin) == 16 else None
        self._captures = ()
        if level == 0 and not board.piece_at(victim_square):
            self._move_piece(move)
        else:
            self._move_with_chain(move, level, piece, victim_square)
        self._end_turn(zeroing=pawn or bool(self._captures))

    def _move_with_chain(self, move: chess.Move, level: int, piece: chess.Piece, victim_square: chess.Square) -> None:
        self._graveyards = tuple(board.copy() for board in self._graveyards)
        chain = Chain(self._levels(), bounce=self._rules.bounce)
        take(chain.levels[level], move.from_square)
        if move.promotion:
            piece = chess.Piece(move.promotion, piece.color)
        chain.move_onto(piece, level, move.to_square, victim_square)
        self._captures = tuple(chain.captures)
        if piece.piece_type == chess.KING:
            self.castling_rights &= ~(chess.BB_RANK_1 if piece.color else chess.BB_RANK_8)
        if level == 0:
            self.castling_rights &= ~(1 << move.from_square)
        for capture in chain.captures:
            if capture.level == 0:
                self.castling_rights &= ~(1 << capture.square)

    def has_insufficient_material(self, color: chess.Color) -> bool:
        if not self._graveyards:
            return super().has_insufficient_material(color)
        levels = self._levels()
        if not any(board.occupied_co[color] & ~board.kings for board in levels):
            return True
        if any(board.pawns | board.rooks | board.queens for board in levels):
            return False
        return sum((board.knights | board.bishops).bit_count() for board in levels) <= 1

    # Moves as text

    def parse_uci(self, uci: str) -> chess.Move:
        found = _MOVE.fullmatch(uci)
        if not found:
            raise MoveError("it is neither a move such as e4e5@1 nor record notation such as 1Bxc4")
        if found["prefix"] and found["suffix"] and found["prefix"] != found["suffix"]:
            raise MoveError("it names two levels")
        level = int(found["prefix"] or found["suffix"] or 0)
        if level > len(self._graveyards):
            raise MoveError(f"there is no level {level}")
        plain = read_move(self._alone(level), found["move"], lambda move: self.is_legal(on_level(move, level)))
        return self._require_legal(on_level(plain, level))

    def _algebraic_without_suffix(self, move: chess.Move, *, long: bool = False) -> str:
        plain, level = split_level(move)
        san = write_san(self._alone(level), plain, lambda other: self.is_legal(on_level(other, level)), long=long)
        self.push(move)
        chained = len(self._captures) - 1
        self.pop()
        return f"{level}{san}*{chained}" if chained > 0 else f"{level}{san}"


class _WithoutGraveyards(GraveyardBoard):
    """python-chess names the game to an engine by the board's class, and a FEN can't say that there is no graveyard."""

    uci_variant = "chess"
