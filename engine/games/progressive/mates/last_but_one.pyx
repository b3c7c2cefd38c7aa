"""Which moves can prepare a mate in one. The enemy stands still, so few quiet moves can, and the rest are never made.

A quiet move prepares a mate only if it sets up a discovered check, or takes the checking piece on its way, or deprives
another piece's check of all its answers. Only answers that are certain count, so no move that prepares one is left out.
It holds where an answer may capture and promote.
"""

from heterodox.engine.basics cimport Move, bit, lsb, pop_lsb, u64
from heterodox.engine.chessboard.attacks cimport (
    BACK_RANKS, BISHOP, KING, KNIGHT, PAWN, QUEEN, RANK_1, ROOK, TABLES, bishop_attacks, forward,
    pawn_attacks, piece_attacks, rook_attacks
)
from heterodox.engine.chessboard.position cimport (
    CASTLING, EN_PASSANT, OCCUPIED, Board, attackers, king_of, origin_of, pieces_of, promotion_of, put, take, target_of
)
from heterodox.engine.games.progressive.mates.last_move cimport is_parried
from heterodox.engine.games.progressive.series cimport CAPTURE, CHECK, PROMOTION, Series

# The quiet moves that start on one of `origins`, or end on one of the `targets` of their kind of piece.
cdef struct MoveSet:
    u64 origins
    u64 targets[KING + 1]

cdef struct Survey:
    const Series* series
    const Board* board
    int side
    int king  # the enemy's
    u64 reach[KING + 1]  # by kind, the empty squares that the mover can go to
    u64 pins  # where its sliders stand or can go, with just one enemy piece between them and the king
    u64 pinnable  # those enemy pieces
    u64 unsure  # the enemy pieces that might uncover a forbidden check
    u64 forbidden[KING + 1]  # by kind, the squares from which an enemy piece might give one
    # The squares on which the enemy can capture, and those on which it can block: now, and after any quiet move.
    u64 captures
    u64 blocks
    u64 lasting_captures
    u64 lasting_blocks
    MoveSet useful


cdef int keep_preparing_moves(const Series* series, Move* moves, int count) noexcept nogil:
    """Keep those of the position's moves after which there may be a mate in one, and return their number."""
    cdef Survey survey
    cdef Move move
    cdef int index, kept = 0
    if series.rules.last_only & (CAPTURE | PROMOTION) or not find_useful_moves(series, &survey):
        return count
    cdef const Board* board = survey.board
    cdef u64 targets, is_useful
    for index in range(count):
        move = moves[kept] = moves[index]
        targets = survey.useful.targets[board.pieces[origin_of(move)] & 7] | board.kinds[OCCUPIED]
        is_useful = (targets >> target_of(move) | survey.useful.origins >> origin_of(move)) & 1
        kept += (is_useful | move & (CASTLING | EN_PASSANT) | promotion_of(move)) != 0
    return kept


cdef inline bint find_useful_moves(const Series* series, Survey* survey) noexcept nogil:
    """False if any move may be of use."""
    cdef const Board* board = &series.position.board
    cdef u64 attacks[64]
    cdef int kind
    survey.series, survey.board = series, board
    survey.side, survey.king = series.side, king_of(board, series.side ^ 1)
    survey.useful.origins = 0
    for kind in range(KING + 1):
        survey.useful.targets[kind] = survey.forbidden[kind] = 0
    if may_check_by_castling(series, survey.king):
        return False
    find_reach(survey, attacks)
    survey.pins = survey.pinnable = survey.unsure = 0
    if not (survey_lines(survey, BISHOP) and survey_lines(survey, ROOK)):
        return False
    if series.rules.last_only & CHECK:
        find_forbidden_answers(survey)
    find_defences(survey)
    add_pawn_checks(survey)
    add_piece_checks(survey, KNIGHT, attacks)
    add_piece_checks(survey, BISHOP, attacks)
    add_piece_checks(survey, ROOK, attacks)
    add_piece_checks(survey, QUEEN, attacks)
    return True


cdef inline bint is_single(u64 squares) noexcept nogil:
    """One square or none."""
    return squares & (squares - 1) == 0


cdef inline u64 sliders_of(const Board* board, int side, int kind) noexcept nogil:
    """The bishops or the rooks, with the queens."""
    return board.sides[side] & (board.kinds[kind] | board.kinds[QUEEN])


cdef inline u64 pushes(u64 pawns, int side, u64 empty) noexcept nogil:
    cdef u64 steps = forward(pawns, side) & empty
    return steps | forward(steps & RANK_1 << (40 if side else 16), side) & empty


cdef inline bint may_check_by_castling(const Series* series, int king) noexcept nogil:
    cdef const Board* board = &series.position.board
    cdef u64 own = board.sides[series.side], rooks = series.position.castling & own
    cdef int target, own_king = king_of(board, series.side)
    while rooks:
        target = own_king + (1 if pop_lsb(&rooks) > own_king else -1)
        if rook_attacks(target, board.sides[series.side ^ 1]) & bit(king):
            if is_single(TABLES.between[target][king] & own & ~bit(own_king)):
                return True
    return False


cdef inline void find_reach(Survey* survey, u64* attacks) noexcept nogil:
    """`attacks` gets those of each of the mover's pieces but its pawns, by square."""
    cdef const Board* board = survey.board
    cdef u64 pieces, occupied = board.kinds[OCCUPIED]
    cdef int kind, square
    survey.reach[PAWN] = pushes(pieces_of(board, survey.side, PAWN), survey.side, ~occupied)
    for kind in range(KNIGHT, KING + 1):
        pieces, survey.reach[kind] = pieces_of(board, survey.side, kind), 0
        while pieces:
            square = pop_lsb(&pieces)
            attacks[square] = piece_attacks(kind, square, occupied)
            survey.reach[kind] |= attacks[square] & ~occupied


cdef inline bint survey_lines(Survey* survey, int kind) noexcept nogil:
    """Finds pins and discovered checks along the lines of a bishop or rook. False if such a check is ready now."""
    cdef const Board* board = survey.board
    cdef u64 enemy = board.sides[survey.side ^ 1], sliders = sliders_of(board, survey.side, kind), screens
    cdef u64 squares = piece_attacks(kind, survey.king, 0) & (sliders | survey.reach[kind] | survey.reach[QUEEN])
    cdef int square
    while squares:
        square = pop_lsb(&squares)
        screens = TABLES.between[survey.king][square] & board.kinds[OCCUPIED]
        if screens & enemy:
            if is_single(screens & enemy):
                survey.pins |= bit(square)
                survey.pinnable |= screens & enemy
        elif sliders & bit(square):
            if is_single(screens):
                return False
            survey.useful.origins |= screens
        elif screens and is_single(screens):
            survey.useful.targets[kind] |= bit(square)
            survey.useful.targets[QUEEN] |= bit(square)
    return True


cdef inline void find_forbidden_answers(Survey* survey) noexcept nogil:
    """Where only a last move may check, an answer may not. So any move of the mover's king may be of use."""
    cdef const Board* board = survey.board
    cdef int kind, enemy = survey.side ^ 1, own_king = king_of(board, survey.side)
    survey.useful.origins |= bit(own_king)
    survey.forbidden[PAWN] = TABLES.pawn[survey.side][own_king] | BACK_RANKS
    for kind in range(KNIGHT, KING):
        survey.forbidden[kind] = piece_attacks(kind, own_king, 0)
    cdef u64 sliders = survey.forbidden[BISHOP] & sliders_of(board, enemy, BISHOP)
    sliders |= survey.forbidden[ROOK] & sliders_of(board, enemy, ROOK)
    while sliders:
        survey.unsure |= TABLES.between[own_king][pop_lsb(&sliders)]


cdef inline void find_defences(Survey* survey) noexcept nogil:
    """Of the enemy pieces that are sure to be free to move."""
    cdef const Board* board = survey.board
    cdef int kind, square, enemy = survey.side ^ 1
    cdef u64 pieces, squares, free = board.sides[enemy] & ~(survey.pinnable | survey.unsure)
    cdef u64 pawns = free & board.kinds[PAWN], lasting, aside
    survey.captures = survey.lasting_captures = pawn_attacks(pawns, enemy) & ~survey.forbidden[PAWN]
    # A piece doesn't count as blocking its own line to the king, where the checking piece may take or obstruct it.
    pawns &= ~TABLES.lines[survey.king].file
    survey.blocks = survey.lasting_blocks = forward(pawns, enemy) & ~survey.forbidden[PAWN]
    for kind in range(KNIGHT, KING):
        pieces = free & board.kinds[kind]
        while pieces:
            square = pop_lsb(&pieces)
            squares = piece_attacks(kind, square, board.kinds[OCCUPIED]) & ~survey.forbidden[kind]
            lasting = squares if kind == KNIGHT else squares & TABLES.king[square]
            aside = ~TABLES.line[survey.king][square]
            survey.captures |= squares
            survey.blocks |= squares & aside
            survey.lasting_captures |= lasting
            survey.lasting_blocks |= lasting & aside


cdef inline void add_pawn_checks(Survey* survey) noexcept nogil:
    """Any step to a square from which a pawn can check or promote is of use."""
    cdef const Board* board = survey.board
    cdef int origin, target, side = survey.side
    cdef u64 enemy = board.sides[side ^ 1], targets
    cdef u64 checks = (TABLES.pawn[side ^ 1][survey.king] | BACK_RANKS) & ~survey.lasting_captures
    cdef u64 behind = forward(checks & ~enemy, side ^ 1), starts = behind | pawn_attacks(checks & enemy, side ^ 1)
    survey.useful.targets[PAWN] |= starts
    cdef u64 pawns = pieces_of(board, side, PAWN) & (starts | forward(behind, side ^ 1))
    while pawns:
        origin = pop_lsb(&pawns)
        targets = checks & (pushes(bit(origin), side, ~enemy) | TABLES.pawn[side][origin] & enemy)
        while targets:
            target = pop_lsb(&targets)
            if not bit(target) & BACK_RANKS:
                add_helpers(survey, PAWN, origin, target)
            elif TABLES.knight[target] & bit(survey.king):
                add_helpers(survey, KNIGHT, origin, target)
            elif TABLES.line[target][survey.king]:
                add_helpers(survey, QUEEN, origin, target)  # it mates wherever a rook or bishop would


cdef inline void add_piece_checks(Survey* survey, int kind, const u64* attacks) noexcept nogil:
    """A piece checks in one move with another's help, or alone in two."""
    cdef const Board* board = survey.board
    cdef u64 pieces = pieces_of(board, survey.side, kind), targets, stops
    if not pieces:
        return
    cdef int origin, target
    cdef u64 occupied = board.kinds[OCCUPIED], enemy = board.sides[survey.side ^ 1]
    cdef u64 with_help = piece_attacks(kind, survey.king, enemy | survey.lasting_blocks) & ~survey.lasting_captures
    cdef u64 alone = piece_attacks(kind, survey.king, occupied | survey.blocks) & ~survey.captures
    while pieces:
        origin = pop_lsb(&pieces)
        targets = with_help & piece_attacks(kind, origin, enemy)
        while targets:
            add_helpers(survey, kind, origin, pop_lsb(&targets))
        targets = alone & ~board.sides[survey.side]
        while targets:
            target = pop_lsb(&targets)
            stops = attacks[origin] & ~occupied & piece_attacks(kind, target, occupied ^ bit(origin))
            if stops and not is_parried(survey.series, 8 * survey.side + kind, origin, target, target):
                survey.useful.targets[kind] |= stops


cdef void add_helpers(Survey* survey, int kind, int origin, int target) noexcept nogil:
    """Add the moves of other pieces that may turn a check into a mate. `kind` is what arrives on the target."""
    cdef const Board* board = survey.board
    cdef u64 path = TABLES.between[origin][target] | TABLES.between[target][survey.king]
    cdef u64 in_the_way = (path & board.kinds[OCCUPIED] | bit(target) & board.sides[survey.side]) & ~bit(origin)
    if not is_single(in_the_way) or in_the_way & board.sides[survey.side ^ 1]:
        return
    cdef Board after = board[0]
    cdef MoveSet helpers
    cdef int other
    helpers.origins = 0
    for other in range(PAWN, KING + 1):
        helpers.targets[other] = 0 if in_the_way else survey.reach[other]
    if in_the_way:
        other = take(&after, lsb(in_the_way)) & 7
        helpers.targets[other] = quiet_targets(board, lsb(in_the_way))
    take(&after, origin)
    if after.pieces[target]:
        take(&after, target)
    put(&after, 8 * survey.side + kind, target)
    if not stop_guards(survey, &after, target, &helpers):
        return
    stop_flights(survey, &after, &helpers, not in_the_way)
    survey.useful.origins |= helpers.origins
    for other in range(PAWN, KING + 1):
        survey.useful.targets[other] |= helpers.targets[other]


cdef inline u64 quiet_targets(const Board* board, int origin) noexcept nogil:
    cdef int piece = board.pieces[origin]
    cdef u64 empty = ~board.kinds[OCCUPIED]
    if piece & 7 == PAWN:
        return pushes(bit(origin), piece >> 3, empty)
    return piece_attacks(piece & 7, origin, ~empty) & empty


cdef inline bint stop_guards(const Survey* survey, const Board* after, int checker, MoveSet* helpers) noexcept nogil:
    """Keep the helpers that obstruct or pin each piece that could capture or block. False if there are none."""
    cdef int square, guard, kind, enemy = survey.side ^ 1
    cdef u64 guards, pins, left, squares = TABLES.between[survey.king][checker] | bit(checker)
    cdef u64 pawns = pieces_of(after, enemy, PAWN), officers = ~(pawns | bit(survey.king))
    while squares:
        square = pop_lsb(&squares)
        guards = attackers(after, square, enemy, after.kinds[OCCUPIED]) & officers
        guards |= pawns & (TABLES.pawn[survey.side][square] if square == checker else forward(bit(square), survey.side))
        guards &= ~survey.unsure
        while guards:
            guard = pop_lsb(&guards)
            pins = survey.pins & TABLES.line[survey.king][guard] if survey.pinnable & bit(guard) else 0
            if pins & after.sides[survey.side] or survey.forbidden[after.pieces[guard] & 7] & bit(square):
                continue
            left = 0
            for kind in range(PAWN, KING + 1):
                helpers.targets[kind] &= TABLES.between[guard][square] | (pins if BISHOP <= kind <= QUEEN else 0)
                left |= helpers.targets[kind]
            if not left:
                return False
    return True


cdef inline void stop_flights(
    const Survey* survey, const Board* after, MoveSet* helpers, bint may_uncover
) noexcept nogil:
    """Keep the helpers that attack each flight, and add those that may uncover an attack on one."""
    cdef int flight, side = survey.side
    cdef u64 own = after.sides[side], occupied = after.kinds[OCCUPIED] ^ bit(survey.king), diagonal, straight, masked
    cdef u64 flights = 0 if survey.unsure & bit(survey.king) else TABLES.king[survey.king] & ~after.sides[side ^ 1]
    while flights:
        flight = pop_lsb(&flights)
        if attackers(after, flight, side, occupied):
            continue
        diagonal, straight = bishop_attacks(flight, occupied), rook_attacks(flight, occupied)
        helpers.targets[PAWN] &= TABLES.pawn[side ^ 1][flight]
        helpers.targets[KNIGHT] &= TABLES.knight[flight]
        helpers.targets[BISHOP] &= diagonal
        helpers.targets[ROOK] &= straight
        helpers.targets[QUEEN] &= diagonal | straight
        helpers.targets[KING] &= TABLES.king[flight]
        if may_uncover:
            masked = bishop_attacks(flight, occupied ^ diagonal & own) & sliders_of(after, side, BISHOP)
            masked |= rook_attacks(flight, occupied ^ straight & own) & sliders_of(after, side, ROOK)
            while masked:
                helpers.origins |= TABLES.between[flight][pop_lsb(&masked)] & own
