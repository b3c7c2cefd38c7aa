"""The alpha-beta tree below the root. Depth and the distance to a mate count whole turns."""

from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from heterodox.engine.basics cimport (
    DECIDED, END_TURN, LIKELY_WIN, MATE, MAX_PLY, NO_MOVE, PROVED, UNBOUNDED, Move
)
from heterodox.engine.kernel cimport DRAWN, LOST, ONGOING, Frame, Kernel, frame, repeats, unmake
from heterodox.engine.search.picker cimport (
    WINNING, Memory, Picker, pick, remember_cutoff, start_picking, start_picking_all
)
from heterodox.engine.search.searcher cimport count_node
from heterodox.engine.search.table cimport AT_LEAST, AT_MOST, EXACT, Entry, Table, probe

cdef enum:
    UNDECIDED = UNBOUNDED + 1
    LAST_PLY = MAX_PLY - 3  # leaves room to finish a turn and to look for a legal move
    QUIESCENCE_PARTS = 12
    EVASION_PARTS = 3  # how far into quiescence a threat is still answered with every move
    DELTA_MARGIN = 200

# How many captures quiescence tries at each step. Unlimited, a board full of queens would take hours.
cdef int QUIESCENCE_WIDTH[QUIESCENCE_PARTS]
QUIESCENCE_WIDTH[:] = [16, 8, 4, 3, 2, 2, 1, 1, 1, 1, 1, 1]


cdef class AlphaBeta(Searcher):
    def __init__(self, Kernel kernel, Table table):
        self.kernel = kernel
        self.table = table
        self.memory = <Memory*>malloc(sizeof(Memory))
        self.moves = <Move*>malloc(sizeof(Move) * MAX_PLY * kernel.max_moves)
        self.ranks = <int*>malloc(sizeof(int) * MAX_PLY * kernel.max_moves)
        if self.memory == NULL or self.moves == NULL or self.ranks == NULL:
            raise MemoryError()

    def __dealloc__(self):
        free(self.memory)
        free(self.moves)
        free(self.ranks)

    cdef void reset(self) noexcept nogil:
        memset(self.memory, 0, sizeof(Memory))
        self.root_turn = frame(self.kernel).turn
        self.seldepth = 0

    cdef int search_child(self, int alpha, int beta, int depth, bint first) noexcept nogil:
        return try_child(self, alpha, beta, depth, first)


cdef inline int try_child(AlphaBeta self, int alpha, int beta, int depth, bint first) noexcept nogil:
    """The score of the part just made. Any but the first is only tested against alpha, unless it beats it."""
    cdef int score
    count_node(self)
    if not first and beta > alpha + 1:
        score = descend(self, alpha, alpha + 1, depth)
        if score <= alpha or score >= beta or self.aborted:
            return score
    return descend(self, alpha, beta, depth)


cdef inline int descend(AlphaBeta self, int alpha, int beta, int depth) noexcept nogil:
    cdef Frame* now = frame(self.kernel)
    if now.mid:
        return search(self, alpha, beta, depth)
    if not now.checked or now.turn - self.root_turn >= 2 * self.root_depth:
        depth -= 1
    return -search(self, -beta, -alpha, depth) if depth > 0 else -quiesce(self, -beta, -alpha, 0)


cdef inline void open_picker(AlphaBeta self, Picker* picker) noexcept nogil:
    cdef size_t offset = <size_t>self.kernel.ply * self.kernel.max_moves
    picker.moves = self.moves + offset
    picker.ranks = self.ranks + offset


cdef inline int score_without_moves(AlphaBeta self, int height) noexcept nogil:
    return height - MATE if self.kernel.loses_without_moves() else 0


cdef inline int score_if_over(AlphaBeta self, int height) noexcept nogil:
    """The score of a position between turns at which the line ends, or UNDECIDED."""
    cdef Frame* now = frame(self.kernel)
    self.seldepth = max(self.seldepth, height)
    if now.verdict != ONGOING:
        return 0 if now.verdict == DRAWN else height - MATE if now.verdict == LOST else MATE - height
    if now.clock >= self.kernel.clock_limit:
        return 0 if self.kernel.has_move(self.kernel.scratch) else score_without_moves(self, height)
    if now.clock >= 2 and repeats(self.kernel, self.root_turn):
        return 0
    return self.kernel.evaluate() if self.kernel.ply >= LAST_PLY else UNDECIDED


cdef inline int shift_wins(int score, int turns) noexcept nogil:
    """The table counts the turns to a win from the stored position, and the search from the root."""
    return score + turns if score > DECIDED else score - turns if score < -DECIDED else score


cdef inline int unproved(int score) noexcept nogil:
    return score + MATE - LIKELY_WIN if score < -PROVED else score


cdef inline void extend_line(AlphaBeta self, Move move) noexcept nogil:
    cdef int ply = self.kernel.ply
    self.lines[ply][0] = move
    memcpy(&self.lines[ply][1], self.lines[ply + 1], self.line_lengths[ply + 1] * sizeof(Move))
    self.line_lengths[ply] = self.line_lengths[ply + 1] + 1


cdef int search(AlphaBeta self, int alpha, int beta, int depth) noexcept nogil:
    cdef Frame* now = frame(self.kernel)
    cdef int score, height = now.turn - self.root_turn
    cdef bint principal = beta > alpha + 1
    self.line_lengths[self.kernel.ply] = 0
    if not now.mid:
        score = score_if_over(self, height)
        if score != UNDECIDED:
            return score
        alpha, beta = max(alpha, height - MATE), min(beta, MATE - height - 1)
        if alpha >= beta:
            return alpha

    cdef Entry entry
    cdef Move move, best_move = NO_MOVE
    if not probe(self.table, now.key, &entry):
        entry.move = NO_MOVE
    elif not principal and entry.depth >= depth and now.clock + 2 * depth < self.kernel.clock_limit:
        score = shift_wins(entry.score, -height)
        if entry.bound & (AT_LEAST if score >= beta else AT_MOST):
            return score

    cdef Picker picker
    cdef int best = -UNBOUNDED
    cdef bint pruned = self.kernel.prunes()
    open_picker(self, &picker)
    start_picking(&picker, self.kernel, self.memory, entry.move, True)
    while True:
        move = pick(&picker, self.kernel, self.memory)
        if move == NO_MOVE:
            # Near the root, a loss is worth proving against the moves that the game would leave out.
            if pruned and (self.exhaustive or best == -UNBOUNDED or (best < -PROVED and height <= 1)):
                pruned = False
                start_picking_all(&picker, self.kernel)
                continue
            break
        if not self.kernel.make(move):
            continue
        score = try_child(self, alpha, beta, depth, best == -UNBOUNDED)
        unmake(self.kernel)
        if self.aborted:
            return 0
        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, move
            if principal:
                extend_line(self, move)
            if score >= beta:
                remember_cutoff(&picker, self.kernel, self.memory, depth)
                break

    if best == -UNBOUNDED:
        return score_without_moves(self, height)
    cdef int bound = AT_LEAST if best >= beta else AT_MOST if best_move == NO_MOVE else EXACT
    if pruned and best < beta:
        best = unproved(best)
    self.table.store(now.key, Entry(best_move, shift_wins(best, height), 0, depth, bound))
    return best


cdef int quiesce(AlphaBeta self, int alpha, int beta, int step) noexcept nogil:
    """Play out the noisy moves. `step` counts the parts since the depth ran out."""
    cdef Frame* now = frame(self.kernel)
    cdef int score, height = now.turn - self.root_turn
    cdef int best = -UNBOUNDED, standing = UNBOUNDED
    cdef bint evading = now.checked and step - now.mid < EVASION_PARTS
    self.line_lengths[self.kernel.ply] = 0
    if not now.mid:
        score = score_if_over(self, height)
        if score != UNDECIDED:
            return score
        if not evading:
            best = standing = self.kernel.evaluate()
            if best >= beta or step >= QUIESCENCE_PARTS:
                return best
            alpha = max(alpha, best)

    cdef Picker picker
    cdef Move move
    cdef int left = QUIESCENCE_WIDTH[min(step, QUIESCENCE_PARTS - 1)]
    open_picker(self, &picker)
    start_picking(&picker, self.kernel, self.memory, NO_MOVE, evading)
    while True:
        move = pick(&picker, self.kernel, self.memory)
        if move == NO_MOVE:
            break
        if best > -DECIDED and move != END_TURN:
            if left <= 0 or picker.rank < WINNING or standing + picker.rank - WINNING + DELTA_MARGIN <= alpha:
                if now.mid:
                    continue
                break
        if not self.kernel.make(move):
            continue
        left -= 1
        count_node(self)
        if frame(self.kernel).mid:
            score = quiesce(self, alpha, beta, step + 1)
        else:
            score = -quiesce(self, -beta, -alpha, step + 1)
        unmake(self.kernel)
        if self.aborted:
            return 0
        best = max(best, score)
        if score >= beta:
            return score
        alpha = max(alpha, score)

    if self.kernel.prunes():
        return unproved(max(best, height + 2 - MATE))
    return score_without_moves(self, height) if best == -UNBOUNDED else best
