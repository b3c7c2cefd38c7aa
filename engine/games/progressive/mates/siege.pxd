# What the mate heuristic sees of a position: the siege of the enemy king, as a list of features.

from heterodox.engine.basics cimport bit, lsb, magnitude, msb, pop_lsb, popcount, u16, u64
from heterodox.engine.chessboard.attacks cimport (
    BISHOP, DARK_SQUARES, FILE_A, FILE_H, KING, KNIGHT, PAWN, QUEEN, ROOK, TABLES, bishop_attacks, distance,
    fill_forward, forward, pawn_attacks, piece_attacks, rook_attacks
)
from heterodox.engine.chessboard.position cimport OCCUPIED, Board, king_of, pieces_of
from heterodox.engine.games.progressive.series cimport CAPTURE, CHECK, Series

cdef enum:
    MOST_FEATURES = 96  # of one position; a crowded board loses the rest
    NO_CHECK = 3  # in place of the flights that a check leaves, which are counted up to two
    FARTHEST = 5
    WEAKNESSES = 4  # of a strong check: no flight, one or several that can be covered, and one that can't

    # How well the enemy guards against a check: not at all, only by pieces that can be taken, or by one piece.
    UNGUARDED = 0
    LOOSELY_GUARDED = 1
    GUARDED_ONCE = 2
    GUARDINGS = 3

    # Where the features of each sort begin. Those by kind start at the pawn.
    LEFT = 0  # the moves left, up to 9
    CAPTURE_ENDS = LEFT + 10
    CHECK_LAST = CAPTURE_ENDS + 1
    # Under that rule, each enemy piece that would uncover a check: the king, a piece beside it, or another.
    FROZEN = CHECK_LAST + 1
    FREEZING_DISTANCE = FROZEN + 3  # and how far the mover's king is from making the enemy's one such, up to 4
    KING_SQUARE = FREEZING_DISTANCE + 5  # seen from the mover's side, and mirrored to the queen's wing
    NEIGHBOUR = KING_SQUARE + 32  # each square beside it, by its place, what is on it, its attackers and its defence
    FLIGHTS = NEIGHBOUR + 9 * 3 * 4 * 2  # how many squares the king can flee to, up to 5
    MOVED = FLIGHTS + 6  # how many pieces have moved, up to 5
    ENEMIES = MOVED + 6  # how many of each kind, up to 3; pawns count in pairs
    TARGET = ENEMIES + 5 * 4  # each enemy piece that can be taken, by kind and whether it guards the king
    GUARDS = TARGET + 5 * 2  # how many pieces do, up to 4
    SAFE_SQUARES = GUARDS + 5  # how many a queen could safely check from, up to 3
    PLACE = SAFE_SQUARES + 4  # each piece, by kind and the files and ranks between it and the king
    NEARNESS = PLACE + 6 * 64  # each piece that has moved, by kind and distance from the king
    COVERS = NEARNESS + 6 * FARTHEST  # and by kind and the exits that it alone attacks, up to 3
    SCREENS = COVERS + 6 * 4  # each slider in line with it, by kind and the pieces between of each side
    BATTERY = SCREENS + 3 * 3 * 3  # each piece that can uncover a check, by kind and whether it can double it
    # For each piece, by kind, the flights that its best safe check leaves: in one move, in two, and in any number.
    # A pawn stands for the queen that it may become.
    BEST_CHECKS = BATTERY + 6 * 2
    # Each check that leaves few flights, by kind, its weakness, the moves to it up to 3, and its guarding.
    STRONG_CHECK = BEST_CHECKS + 5 * 4 * 4 * 4
    RUNNER = STRONG_CHECK + 5 * WEAKNESSES * 3 * GUARDINGS  # each pawn that has moved, by the moves to spare: -1 to 3
    NEXT_RUNNER = RUNNER + 5  # the same for the nearest other pawn with an open road
    STUCK_RUNNER = NEXT_RUNNER + 5  # each pawn that has moved and can't go on
    BLOCKED_RUNNER = STUCK_RUNNER + 1  # or has something in its way, by whether it can capture now
    NEW_QUEEN = BLOCKED_RUNNER + 2  # by the moves to spare up to 3, and the flights of her best check within them
    PROMOTION_CHECKS = NEW_QUEEN + 4 * 4  # by the moves to spare, and whether she is safe
    FEATURES = PROMOTION_CHECKS + 4 * 2

cdef struct FeatureList:
    int count
    u16 features[MOST_FEATURES + 1]

# Squares that one piece or more attack, and two or more.
cdef struct Attacks:
    u64 once
    u64 twice

cdef struct Siege:
    const Board* board
    int side
    int king  # the enemy's
    u64 occupied  # without it
    u64 exits  # the squares beside it that none of its own pieces stands on
    u64 attacks[64]  # of each of the mover's pieces but its pawns
    Attacks covered  # by the mover
    u64 coverable  # the other squares beside the king that it can attack after a move
    u64 guarded  # by the other enemy pieces
    u64 checks[QUEEN + 1][GUARDINGS]  # by kind, the squares to check from

# The fewest flights that a piece's safe checks leave.
cdef struct Checks:
    int in_one
    int in_two
    int ever


cdef inline void note(FeatureList* found, int feature) noexcept nogil:
    found.features[found.count] = feature
    found.count += found.count < MOST_FEATURES


cdef inline void add_attacks(Attacks* attacks, u64 squares) noexcept nogil:
    attacks.twice |= attacks.once & squares
    attacks.once |= squares


cdef inline Attacks attacks_of_pawns(u64 pawns, int side) noexcept nogil:
    cdef u64 west = (forward(pawns, side) & ~FILE_A) >> 1, east = (forward(pawns, side) & ~FILE_H) << 1
    return Attacks(west | east, west & east)


cdef inline void list_features(const Series* series, FeatureList* found) noexcept nogil:
    cdef const Board* board = &series.position.board
    cdef Siege siege
    cdef int kind, side = series.side
    siege.board, siege.side, siege.king = board, side, king_of(board, side ^ 1)
    siege.occupied = board.kinds[OCCUPIED] ^ bit(siege.king)
    siege.exits = TABLES.king[siege.king] & ~board.sides[side ^ 1]
    found.count = 0
    note(found, LEFT + min(series.left, 9))
    if series.rules.ending & CAPTURE:
        note(found, CAPTURE_ENDS)
    if series.rules.last_only & CHECK:
        add_frozen(&siege, found)
    for kind in range(PAWN, KING):
        note(found, ENEMIES + 4 * (kind - PAWN) + min(popcount(pieces_of(board, side ^ 1, kind)) >> (kind == PAWN), 3))
    add_attackers(&siege, found)
    add_guards(&siege, add_screens(&siege, found), found)
    add_neighbours(&siege, found)
    add_movers(series, &siege, found)
    add_officers(&siege, KNIGHT, found)
    add_officers(&siege, BISHOP, found)
    add_officers(&siege, ROOK, found)
    add_officers(&siege, QUEEN, found)


cdef inline u64 sliders_in_line(const Board* board, int side, int square) noexcept nogil:
    return board.sides[side] & (
        bishop_attacks(square, 0) & (board.kinds[BISHOP] | board.kinds[QUEEN])
        | rook_attacks(square, 0) & (board.kinds[ROOK] | board.kinds[QUEEN])
    )


cdef inline void add_frozen(const Siege* siege, FeatureList* found) noexcept nogil:
    cdef const Board* board = siege.board
    cdef int square, slider, nearest = 4, enemy = siege.side ^ 1, own_king = king_of(board, siege.side)
    cdef u64 screens, beyond, sliders = sliders_in_line(board, enemy, own_king)
    note(found, CHECK_LAST)
    while sliders:
        screens = TABLES.between[own_king][pop_lsb(&sliders)] & board.kinds[OCCUPIED]
        if popcount(screens) == 1 and screens & board.sides[enemy]:
            note(found, FROZEN + min(distance(lsb(screens), siege.king), 2))
    sliders = sliders_in_line(board, enemy, siege.king)
    while sliders:
        slider = pop_lsb(&sliders)
        beyond = TABLES.line[slider][siege.king] & ~TABLES.king[siege.king]
        beyond &= piece_attacks(QUEEN, slider, siege.occupied)
        while beyond:
            square = pop_lsb(&beyond)
            if TABLES.between[slider][square] & bit(siege.king):
                nearest = min(nearest, distance(own_king, square))
    note(found, FREEZING_DISTANCE + nearest)


cdef inline void note_place(const Siege* siege, int kind, int square, FeatureList* found) noexcept nogil:
    cdef int files = magnitude((square & 7) - (siege.king & 7)), ranks = magnitude((square >> 3) - (siege.king >> 3))
    note(found, PLACE + 64 * (kind - PAWN) + 8 * files + ranks)


cdef inline void add_attackers(Siege* siege, FeatureList* found) noexcept nogil:
    cdef int kind, square
    cdef u64 pieces, pawns = pieces_of(siege.board, siege.side, PAWN)
    cdef u64 reach[KING + 1]
    siege.covered = attacks_of_pawns(pawns, siege.side)
    reach[PAWN] = forward(pawns, siege.side) & ~siege.occupied
    for kind in range(KNIGHT, KING + 1):
        pieces, reach[kind] = pieces_of(siege.board, siege.side, kind), 0
        while pieces:
            square = pop_lsb(&pieces)
            siege.attacks[square] = piece_attacks(kind, square, siege.occupied)
            add_attacks(&siege.covered, siege.attacks[square])
            reach[kind] |= siege.attacks[square] & ~siege.board.sides[siege.side]
            note_place(siege, kind, square, found)
    find_coverable(siege, reach)
    cdef u64 ahead = forward(TABLES.king[siege.king], siege.side ^ 1)
    pawns &= ahead | pawn_attacks(ahead, siege.side ^ 1)
    while pawns:
        note_place(siege, PAWN, pop_lsb(&pawns), found)


cdef inline void find_coverable(Siege* siege, const u64* reach) noexcept nogil:
    """`reach` has the squares that each kind of piece can go to."""
    cdef int square
    cdef u64 helpers, squares = TABLES.king[siege.king] & ~siege.covered.once
    siege.coverable = 0
    while squares:
        square = pop_lsb(&squares)
        helpers = TABLES.pawn[siege.side ^ 1][square] & reach[PAWN] | TABLES.knight[square] & reach[KNIGHT]
        helpers |= TABLES.king[square] & reach[KING] & ~TABLES.king[siege.king]
        helpers |= bishop_attacks(square, siege.occupied) & (reach[BISHOP] | reach[QUEEN])
        helpers |= rook_attacks(square, siege.occupied) & (reach[ROOK] | reach[QUEEN])
        siege.coverable |= <u64>(helpers != 0) << square


cdef inline u64 add_screens(const Siege* siege, FeatureList* found) noexcept nogil:
    """Returns the enemy pieces that are pinned."""
    cdef const Board* board = siege.board
    cdef int square, own_screens, enemy_screens
    cdef u64 screens, pinned = 0, own = board.sides[siege.side]
    cdef u64 sliders = sliders_in_line(board, siege.side, siege.king)
    while sliders:
        square = pop_lsb(&sliders)
        screens = TABLES.between[siege.king][square] & siege.occupied
        own_screens, enemy_screens = min(popcount(screens & own), 2), min(popcount(screens & ~own), 2)
        note(found, SCREENS + 9 * ((board.pieces[square] & 7) - BISHOP) + 3 * own_screens + enemy_screens)
        if own_screens + enemy_screens == 1:
            pinned |= screens & ~own
            if own_screens:
                add_battery(siege, lsb(screens), found)
    return pinned


cdef inline void add_battery(const Siege* siege, int screen, FeatureList* found) noexcept nogil:
    cdef int kind = siege.board.pieces[screen] & 7
    cdef u64 checks = 0
    if PAWN < kind < KING:
        checks = siege.attacks[screen] & piece_attacks(kind, siege.king, siege.occupied)
    note(found, BATTERY + 2 * (kind - PAWN) + (checks & ~siege.board.sides[siege.side] != 0))


cdef inline void add_guards(Siege* siege, u64 pinned, FeatureList* found) noexcept nogil:
    cdef const Board* board = siege.board
    cdef int kind, square, enemy = siege.side ^ 1
    cdef u64 free = board.sides[enemy] & ~pinned, zone = TABLES.king[siege.king], pieces, reach
    cdef u64 pawns = free & board.kinds[PAWN], firm_pawns = pawns & ~siege.covered.once
    cdef u64 guards = pawns & pawn_attacks(zone, siege.side), firm = 0
    cdef Attacks captures = attacks_of_pawns(pawns, enemy), blocks = Attacks(forward(pawns, enemy), 0)
    for kind in range(KNIGHT, KING):
        pieces = free & board.kinds[kind]
        while pieces:
            square = pop_lsb(&pieces)
            reach = piece_attacks(kind, square, board.kinds[OCCUPIED])
            add_attacks(&captures, reach)
            add_attacks(&blocks, reach)
            firm |= 0 if siege.covered.once & bit(square) else reach
            guards |= bit(square) if reach & zone else 0
    siege.guarded = captures.once
    find_checks(siege, UNGUARDED, captures.once, blocks.once)
    find_checks(siege, LOOSELY_GUARDED, firm | pawn_attacks(firm_pawns, enemy), firm | forward(firm_pawns, enemy))
    find_checks(siege, GUARDED_ONCE, captures.twice, blocks.twice)
    note(found, GUARDS + min(popcount(guards & ~pawns), 4))
    note(found, SAFE_SQUARES + min(popcount(siege.checks[QUEEN][UNGUARDED]), 3))
    pieces = board.sides[enemy] & siege.occupied & siege.covered.once
    while pieces:
        square = pop_lsb(&pieces)
        note(found, TARGET + 2 * ((board.pieces[square] & 7) - PAWN) + (guards >> square & 1))


cdef inline void find_checks(Siege* siege, int guarding, u64 captures, u64 blocks) noexcept nogil:
    cdef u64 safe = ~(captures | siege.board.sides[siege.side])
    siege.checks[KNIGHT][guarding] = TABLES.knight[siege.king] & safe
    siege.checks[BISHOP][guarding] = bishop_attacks(siege.king, blocks | siege.occupied) & safe
    siege.checks[ROOK][guarding] = rook_attacks(siege.king, blocks | siege.occupied) & safe
    siege.checks[QUEEN][guarding] = siege.checks[BISHOP][guarding] | siege.checks[ROOK][guarding]


cdef inline void add_neighbours(const Siege* siege, FeatureList* found) noexcept nogil:
    cdef int flip = 56 * siege.side ^ (7 if siege.king & 4 else 0), king = siege.king ^ flip
    cdef int square, place, holds, attackers
    cdef u64 squares = TABLES.king[siege.king], enemy = squares & ~siege.exits
    cdef u64 officers = enemy & ~siege.board.kinds[PAWN]
    note(found, KING_SQUARE + 4 * (king >> 3) + (king & 3))
    note(found, FLIGHTS + min(popcount(siege.exits & ~siege.covered.once), 5))
    while squares:
        square = pop_lsb(&squares)
        place = (square ^ flip) - king + 9  # from the corner of the nine squares
        place = 3 * (place >> 3) + (place & 7)
        holds = (enemy >> square & 1) + (officers >> square & 1)
        attackers = 2 * (siege.covered.once >> square & 1) + ((siege.covered.twice | siege.coverable) >> square & 1)
        note(found, NEIGHBOUR + 2 * (4 * (3 * place + holds) + attackers) + (siege.guarded >> square & 1))


cdef inline Checks add_checks(
    const Siege* siege, int kind, int sort, u64 allowed, u64 reach, u64 covered, FeatureList* found
) noexcept nogil:
    """Of a piece that attacks `reach` and may yet get to `allowed`, while the others attack `covered`.

    It checks as a `kind`, and is now a `sort`, which differ for a pawn.
    """
    cdef const u64* checks = siege.checks[kind]
    cdef u64 attacks, left, squares = (checks[LOOSELY_GUARDED] | checks[GUARDED_ONCE]) & allowed
    cdef u64 exits = siege.exits & ~covered, prey = TABLES.king[siege.king] & ~covered
    cdef Checks best = Checks(NO_CHECK, NO_CHECK, NO_CHECK)
    cdef int square, flights, weakness, moves, guarding
    while squares:
        square = pop_lsb(&squares)
        attacks = piece_attacks(kind, square, siege.occupied)
        left = exits & ~attacks | prey & bit(square)
        flights = min(popcount(left), 2)
        moves = 1 if reach & bit(square) else 3 - (attacks & reach & ~siege.board.sides[siege.side] != 0)
        guarding = GUARDED_ONCE - (checks[LOOSELY_GUARDED] >> square & 1) - (checks[UNGUARDED] >> square & 1)
        weakness = flights + 2 * (left & ~siege.coverable != 0)
        if weakness < WEAKNESSES:
            note(found, STRONG_CHECK + GUARDINGS * (3 * (WEAKNESSES * (sort - PAWN) + weakness) + moves - 1) + guarding)
        flights = flights if guarding == UNGUARDED else NO_CHECK
        best.in_one = min(best.in_one, flights if moves == 1 else NO_CHECK)
        best.in_two = min(best.in_two, flights if moves <= 2 else NO_CHECK)
        best.ever = min(best.ever, flights)
    note(found, BEST_CHECKS + 4 * (4 * (4 * (sort - PAWN) + best.in_one) + best.in_two) + best.ever)
    return best


cdef inline void add_officers(const Siege* siege, int kind, FeatureList* found) noexcept nogil:
    cdef u64 reach, allowed, pieces = pieces_of(siege.board, siege.side, kind)
    cdef int square
    while pieces:
        square = pop_lsb(&pieces)
        reach, allowed = siege.attacks[square], ~bit(square)
        if kind == BISHOP:
            allowed = DARK_SQUARES if DARK_SQUARES & bit(square) else ~DARK_SQUARES
        add_checks(siege, kind, kind, allowed, reach, siege.covered.twice | siege.covered.once & ~reach, found)


cdef inline int moves_to_spare(const Series* series, int pawn) noexcept nogil:
    """After it has promoted, or -1 if it can't."""
    return max(-1, series.left - min(pawn >> 3 if series.side else 7 - (pawn >> 3), 5))


cdef inline void add_movers(const Series* series, const Siege* siege, FeatureList* found) noexcept nogil:
    cdef const Board* board = siege.board
    cdef int square, kind, spare, runner = 0, most_spare = -1, side = series.side
    cdef bint can_capture
    cdef u64 attacks, pieces = series.moved, occupied = board.kinds[OCCUPIED]
    cdef u64 blocked = fill_forward(forward(occupied, side ^ 1), side ^ 1)
    note(found, MOVED + min(popcount(pieces), 5))
    while pieces:
        square = pop_lsb(&pieces)
        kind = board.pieces[square] & 7
        note(found, NEARNESS + FARTHEST * (kind - PAWN) + min(distance(square, siege.king), <int>FARTHEST) - 1)
        attacks = TABLES.pawn[side][square] if kind == PAWN else siege.attacks[square]
        note(found, COVERS + 4 * (kind - PAWN) + min(popcount(attacks & siege.exits & ~siege.covered.twice), 3))
        if kind != PAWN:
            continue
        spare, can_capture = moves_to_spare(series, square), TABLES.pawn[side][square] & board.sides[side ^ 1] != 0
        if forward(bit(square), side) & occupied and not can_capture:
            note(found, STUCK_RUNNER)
            continue
        note(found, RUNNER + min(spare + 1, 4))
        if spare >= 0 and blocked & bit(square):
            note(found, BLOCKED_RUNNER + can_capture)
        if spare > most_spare:
            runner, most_spare = square, spare
    pieces = pieces_of(board, side, PAWN) & ~series.moved & ~blocked
    square = (lsb(pieces) if side else msb(pieces)) if pieces else 0
    spare = moves_to_spare(series, square) if pieces else -1
    note(found, NEXT_RUNNER + min(spare + 1, 4))
    if spare > most_spare:
        runner, most_spare = square, spare
    if most_spare >= 0:
        add_new_queen(siege, (runner & 7) + (0 if side else 56), min(most_spare, 3), found)


cdef inline void add_new_queen(const Siege* siege, int square, int spare, FeatureList* found) noexcept nogil:
    """As if the leading pawn went straight on."""
    cdef u64 reach = piece_attacks(QUEEN, square, siege.occupied)
    cdef Checks best = add_checks(siege, QUEEN, PAWN, ~bit(square), reach, siege.covered.once, found)
    cdef int flights = best.ever if spare > 2 else best.in_two if spare == 2 else best.in_one if spare else NO_CHECK
    cdef bint is_safe = siege.checks[QUEEN][UNGUARDED] & bit(square) != 0
    if reach & bit(siege.king):
        note(found, PROMOTION_CHECKS + 2 * spare + is_safe)
    if is_safe:
        flights = min(flights, 2, popcount(siege.exits & ~(siege.covered.once | reach)))
    note(found, NEW_QUEEN + 4 * spare + flights)
