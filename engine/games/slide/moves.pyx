"""The moves of slide chess. White's pawns move towards rank 2, so they use the tables of Black's in chess."""

from heterodox.engine.basics cimport NOISY, QUIET, Move, bit, magnitude, pop_lsb, u64
from heterodox.engine.chessboard.attacks cimport BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, TABLES, forward, piece_attacks
from heterodox.engine.chessboard.position cimport OCCUPIED, Board, attackers, pieces_of, put, take
from heterodox.engine.games.slide.ring cimport FIELD, NOWHERE, RING, RING_PLACES, Place, diagonal_reach, straight_reach


cdef inline bint promotes(int piece, int square) noexcept nogil:
    return piece & 7 == PAWN and square < IN_RING and square >> 3 == (6 if piece >> 3 else 1)


cdef u64 reach_from_cage(const SlideState* now, const Cage* cage) noexcept nogil:
    """The field squares that the content of a cage attacks."""
    cdef const Place* place = &RING[cage.place]
    cdef int kind = cage.piece & 7
    cdef u64 reach = 0
    if kind == PAWN:
        return place.pawn_captures[cage.piece >> 3]
    if kind == KNIGHT:
        return place.knight
    if kind == BISHOP or kind == QUEEN:
        reach = diagonal_reach(place, now.board.kinds[OCCUPIED])
    if kind == ROOK or kind == QUEEN:
        reach |= straight_reach(place, now.board.kinds[OCCUPIED])
    return reach


cdef u64 attackers_of_cage(const SlideState* now, const Cage* cage, int side) noexcept nogil:
    """The pieces on the field that could capture in a cage."""
    cdef const Place* place = &RING[cage.place]
    cdef const u64* kinds = now.board.kinds
    return now.board.sides[side] & (
        place.pawn_captures[side ^ 1] & kinds[PAWN]
        | place.knight & kinds[KNIGHT]
        | diagonal_reach(place, kinds[OCCUPIED]) & (kinds[BISHOP] | kinds[QUEEN])
        | straight_reach(place, kinds[OCCUPIED]) & (kinds[ROOK] | kinds[QUEEN])
    )


cdef bint is_attacked(const SlideState* now, int square, int side, u64 occupied) noexcept nogil:
    """Whether `side` attacks a field square, with pieces on the field only where `occupied` has them."""
    cdef const Board* board = &now.board
    cdef u64 found = attackers(board, square, side, occupied) & ~board.kinds[PAWN]
    cdef int owner
    if (found | TABLES.pawn[side][square] & pieces_of(board, side, PAWN)) & occupied:
        return True
    for owner in range(2):
        if now.cages[owner].piece and now.cages[owner].piece >> 3 == side:
            if reach_from_cage(now, &now.cages[owner]) & bit(square):
                return True
    return False


cdef inline Move* add_moves(Move* moves, int piece, int origin, u64 targets, u64 enemy, int stage) noexcept nogil:
    """Captures and promotions to a queen are noisy."""
    cdef int target, kind
    if piece & 7 != PAWN:
        targets &= (enemy if stage & NOISY else 0) | (~enemy if stage & QUIET else 0)
    while targets:
        target = pop_lsb(&targets)
        if promotes(piece, target):
            for kind in range(KNIGHT if stage & QUIET else QUEEN, KING if stage & NOISY else QUEEN):
                moves[0] = origin | target << 7 | kind << 16
                moves += 1
        elif stage & (NOISY if enemy & bit(target) else QUIET):
            moves[0] = origin | target << 7
            moves += 1
    return moves


cdef inline bint crosses_between_cages(const SlideState* now, const Cage* start, const Cage* end) noexcept nogil:
    cdef const Place* origin = &RING[start.place]
    cdef const Place* target = &RING[end.place]
    cdef int kind = start.piece & 7, link = origin.link[end.place]
    if kind == PAWN:
        return (
            target.rank - origin.rank == (1 if start.piece >> 3 else -1)
            and magnitude(target.file - origin.file) == (end.piece != 0)
        )
    if origin.between[end.place] & now.board.kinds[OCCUPIED]:
        return False
    return link == kind or (kind == QUEEN and (link == BISHOP or link == ROOK))


cdef Move* add_moves_with_cages(const SlideState* now, int side, int stage, Move* moves) noexcept nogil:
    """The piece moves into, out of and between the cages."""
    cdef const Board* board = &now.board
    cdef const Cage* cage
    cdef const Cage* other
    cdef u64 squares, enemy = board.sides[side ^ 1]
    cdef int owner
    for owner in range(2):
        cage, other = &now.cages[owner], &now.cages[owner ^ 1]
        if cage.piece and cage.piece >> 3 == side:
            squares = reach_from_cage(now, cage) & ~board.sides[side]
            if cage.piece & 7 == PAWN:
                squares = squares & enemy | RING[cage.place].pawn_push[side] & ~board.kinds[OCCUPIED]
            moves = add_moves(moves, cage.piece, IN_RING + cage.place, squares, enemy, stage)
        elif stage & (NOISY if cage.piece else QUIET):
            squares = attackers_of_cage(now, cage, side)
            if cage.piece == 0:
                squares &= ~board.kinds[PAWN]  # and no pawn can push into a cage: it would have promoted
            while squares:
                moves[0] = pop_lsb(&squares) | IN_RING + cage.place << 7
                moves += 1
            if other.piece and other.piece >> 3 == side and crosses_between_cages(now, other, cage):
                moves[0] = IN_RING + other.place | IN_RING + cage.place << 7
                moves += 1
    return moves


cdef Move* add_insertions(const SlideState* now, int side, int stage, Move* moves) noexcept nogil:
    """An insertion is noisy if it promotes, and only to queens."""
    cdef const Cage* cage = &now.cages[side]
    cdef const Place* place = &RING[cage.place]
    cdef int index, square, choice, first, second, piece = cage.piece, pawns = 0
    if place.opposite == NOWHERE or place.opposite == now.cages[side ^ 1].place:
        return moves
    for index in range(place.length):
        square = place.entry + index * place.stride
        pawns += promotes(piece, square)
        piece = now.board.pieces[square]
    if piece & 7 == KING:
        return moves
    for choice in range(1 << 2 * pawns):
        first = QUEEN - choice % 4 if pawns else 0
        second = QUEEN - choice // 4 if pawns == 2 else 0
        if stage & (NOISY if pawns and choice == 0 else QUIET):
            moves[0] = IN_RING + cage.place | IN_RING + place.opposite << 7 | INSERTION | first << 16 | second << 19
            moves += 1
    return moves


cdef int generate_slide_moves(const SlideState* now, int side, int stage, Move* moves) noexcept nogil:
    cdef const Board* board = &now.board
    cdef Move* start = moves
    cdef u64 targets, pieces = board.sides[side], enemy = board.sides[side ^ 1], occupied = pieces | enemy
    cdef int origin, piece, place
    while pieces:
        origin = pop_lsb(&pieces)
        piece = board.pieces[origin]
        if piece & 7 == PAWN:
            targets = TABLES.pawn[side ^ 1][origin] & enemy | forward(bit(origin), side ^ 1) & ~occupied
        else:
            targets = piece_attacks(piece & 7, origin, occupied) & FIELD & ~board.sides[side]
        moves = add_moves(moves, piece, origin, targets, enemy, stage)
    moves = add_moves_with_cages(now, side, stage, moves)
    if not now.cages[side].moved:
        moves = add_insertions(now, side, stage, moves)
        for place in range(RING_PLACES if stage & QUIET else 0):
            if place != now.cages[0].place and place != now.cages[1].place:
                moves[0] = IN_RING + now.cages[side].place | IN_RING + place << 7 | CAGE_MOVE
                moves += 1
    return <int>(moves - start)


cdef inline int replace(SlideState* now, int square, int piece) noexcept nogil:
    """Put a piece, or nothing, on a square or in a cage, and return what was there."""
    cdef int before = piece_on(now, square)
    if square >= IN_RING:
        now.cages[now.cages[1].place == square - IN_RING].piece = piece
        return before
    if before:
        now.key ^= TABLES.keys[take(&now.board, square)][square]
    if piece:
        put(&now.board, piece, square)
        now.key ^= TABLES.keys[piece][square]
    return before


cdef int play_slide_move(SlideState* now, int side, Move move) noexcept nogil:
    """Returns what the move does to the clock."""
    cdef Cage* cage = &now.cages[side]
    cdef const Place* place = &RING[cage.place]
    cdef int index, square, piece, promotions = move >> 16
    cage.moved = move & (CAGE_MOVE | INSERTION) != 0
    if not cage.moved:
        piece = replace(now, start_of(move), 0)
        if replace(now, end_of(move), piece & 8 | promotions if promotions else piece) or promotions:
            return IRREVERSIBLE
        return PUSHES_PAWN if piece & 7 == PAWN else KEEPS_CLOCK
    for index in range(place.length if move & INSERTION else 0):
        square = place.entry + index * place.stride
        if promotes(cage.piece, square):
            cage.piece = cage.piece & 8 | promotions & 7
            promotions >>= 3
        cage.piece = replace(now, square, cage.piece)
    cage.place = end_of(move) - IN_RING
    return IRREVERSIBLE if move >> 16 else KEEPS_CLOCK
