"""Sets up a position in a CECP engine that lacks `setboard`.

`edit` only places pieces. It can't say who may take en passant, and it lets any king and rook at home castle.
So the engine is given an earlier position, and the moves that lead from there to the true one.
"""

import heapq
import itertools
from collections.abc import Iterator

import chess

_MOST_POSITIONS = 300
# What `_distance` charges for a rook that is at home without its right, beyond the pieces that shut it in.
_ROOK_AT_HOME = 3


def edit_commands(position: chess.Board, move_prefix: str) -> list[str] | None:
    """None if no moves are found that take away the rights which the position lacks."""
    board, moves = position.copy(stack=False), []
    if board.ep_square is not None and board.has_legal_en_passant():
        step = -8 if board.turn else 8
        moves = [chess.Move(board.ep_square - step, board.ep_square + step)]
        board = _before(board, moves[0])
    if not (found := _earlier_position(board, moves)):
        return None
    board, moves = found
    lines = [] if board.turn else [f"{move_prefix}a2a3"]  # `edit` keeps the side to move
    lines += ["edit", "#"]
    for color in (chess.WHITE, chess.BLACK):
        pieces = board.piece_map(mask=board.occupied_co[color])
        lines += [piece.symbol().upper() + chess.square_name(square) for square, piece in pieces.items()]
        lines.append("c" if color else ".")
    return lines + [move_prefix + move.uci() for move in moves]


def _earlier_position(board: chess.Board, moves: list[chess.Move]) -> tuple[chess.Board, list[chess.Move]] | None:
    """Takes back quiet moves, best first, until `edit` would give no false right."""
    serials, seen = itertools.count(), set[str]()
    queue = [(0, next(serials), board, moves)]
    while queue and len(seen) <= _MOST_POSITIONS:
        _, _, board, moves = heapq.heappop(queue)
        if not _false_rights(board):
            return board, moves
        if board.epd() in seen:
            continue
        seen.add(board.epd())
        for move in _last_moves(board):
            earlier = _before(board, move)
            if not earlier.was_into_check():
                heapq.heappush(queue, (2 * _distance(earlier) + len(moves), next(serials), earlier, [move, *moves]))
    return None


def _false_rights(board: chess.Board) -> chess.Bitboard:
    """The rooks that `edit` would let castle, though they may not."""
    edited = board.copy(stack=False)
    edited.castling_rights = chess.BB_CORNERS
    return edited.clean_castling_rights() & ~board.castling_rights


def _distance(board: chess.Board) -> int:
    """About how many moves are still to be taken back. A rook that is shut in needs its neighbour to go first."""
    rooks = chess.scan_forward(_false_rights(board))
    return sum(_ROOK_AT_HOME + (not board.attacks_mask(rook) & ~board.occupied) for rook in rooks)


def _last_moves(board: chess.Board) -> Iterator[chess.Move]:
    """The quiet moves that may have led here. A king or a rook that may still castle has made none."""
    mover = not board.turn
    rights = board.castling_rights & board.occupied_co[mover]
    unmoved = rights | board.kings if rights else chess.BB_EMPTY
    for target in chess.scan_forward(board.occupied_co[mover] & ~unmoved):
        origins = board.attacks_mask(target)
        if board.piece_type_at(target) == chess.PAWN:
            origins = chess.BB_SQUARES[target - 8 if mover else target + 8] & ~chess.BB_BACKRANKS
        yield from (chess.Move(origin, target) for origin in chess.scan_forward(origins & ~board.occupied))


def _before(board: chess.Board, move: chess.Move) -> chess.Board:
    earlier = board.copy(stack=False)
    earlier.set_piece_at(move.from_square, earlier.remove_piece_at(move.to_square))
    earlier.turn, earlier.ep_square = not board.turn, None
    return earlier
