"""The alpha-beta tree below the root. Depth and the distance to a mate count whole turns."""

import math

from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from heterodox.engine.basics cimport (
    DECIDED, END_TURN, LIKELY_WIN, MATE, MAX_PLY, NO_MOVE, PROVED, UNBOUNDED,
    Move, clamp, magnitude, msb, prefetch, u64
)
from heterodox.engine.kernel cimport DRAWN, LOST, ONGOING, Frame, Kernel, frame, repeats, unmake
from heterodox.engine.search.picker cimport (
    HINTED, HISTORY_LIMIT, KILLER, LOSING, WINNING, Memory, Picker, add_quiets, is_quiet, pick, remember_cutoff,
    skip_quiets, start_picking, start_picking_all
)
from heterodox.engine.search.searcher cimport count_node
from heterodox.engine.search.table cimport (
    AT_LEAST, AT_MOST, EXACT, Entry, Table, bucket, claim, is_claimed, probe, release
)

cdef enum:
    UNDECIDED = UNBOUNDED + 1
    LAST_PLY = MAX_PLY - 3  # leaves room to finish a turn and to look for a legal move
    QUIESCENCE_PARTS = 12
    EVASION_PARTS = 3  # how far into quiescence a threat is still answered with every move
    DELTA_MARGIN = 200
    FIRST = -100  # in place of a reduction
    SHARED_DEPTH = 2  # nearer the leaves, threads gain less by dividing the moves than it costs
    MOST_DEFERRED = 32

cdef int LOGARITHMS[64]
LOGARITHMS[:] = [round(32 * math.log(max(number, 1))) for number in range(64)]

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
        self.standings[0] = 0

    cdef int search_child(self, int alpha, int beta, int depth, int place) noexcept nogil:
        """The score of the turn just made at the root, which is that far down the list of choices."""
        cdef int reduction = FIRST if place == 0 else 0 if self.exhaustive else reduction_for(self, depth, place) - 1
        return try_claimed_child(self, alpha, beta, depth, reduction)


cdef inline int reduction_for(AlphaBeta self, int depth, int tried) noexcept nogil:
    """Grows with the logarithms of both."""
    cdef int lateness = LOGARITHMS[tried] if tried < 64 else 22 * msb(tried)
    return (LOGARITHMS[min(depth, 63)] * lateness + 1600) * self.kernel.haste // 18400


cdef inline int try_child(AlphaBeta self, int alpha, int beta, int depth, int reduction) noexcept nogil:
    """The score of the part just made. Any but the FIRST is only tested against alpha, unless it beats it."""
    cdef int score
    count_node(self)
    if reduction == FIRST:
        return descend(self, alpha, beta, depth)
    reduction = min(reduction, depth - (1 if frame(self.kernel).mid else 2))  # the child keeps one turn
    if reduction > 0:
        score = descend(self, alpha, alpha + 1, depth - reduction)
        if score <= alpha or self.aborted:
            return score
    score = descend(self, alpha, alpha + 1, depth)
    return score if score <= alpha or score >= beta or self.aborted else descend(self, alpha, beta, depth)


cdef int try_claimed_child(AlphaBeta self, int alpha, int beta, int depth, int reduction) noexcept nogil:
    """Meanwhile other threads leave this part till last, by when its score is in the table."""
    cdef u64 key = frame(self.kernel).key
    claim(self.table, key)
    cdef int score = try_child(self, alpha, beta, depth, reduction)
    release(self.table, key)
    return score


cdef inline int descend(AlphaBeta self, int alpha, int beta, int depth) noexcept nogil:
    cdef Frame* now = frame(self.kernel)
    if now.mid:
        return search(self, alpha, beta, depth)
    if not now.checked or depth <= 0 or now.turn - self.root_turn >= 2 * self.root_depth:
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


cdef inline int score_without_searching(AlphaBeta self, int beta, int depth, int standing) noexcept nogil:
    """A score of at least beta if the position is so good that even less than a move holds it, or else UNDECIDED."""
    cdef int score, ply = self.kernel.ply
    if standing < beta or magnitude(beta) >= DECIDED:
        return UNDECIDED
    if depth <= 6 and standing - self.kernel.swing * depth >= beta:
        return (standing + beta) // 2
    if depth < 2 or self.passed[ply] or not self.kernel.make_pass():
        return UNDECIDED
    count_node(self)
    self.passed[ply + 1] = True
    score = descend(self, beta - 1, beta, depth - 2 - depth // 3 - min((standing - beta) // (2 * self.kernel.swing), 2))
    self.passed[ply + 1] = False
    unmake(self.kernel)
    return UNDECIDED if score < beta or self.aborted else beta if score >= DECIDED else score


cdef void rank_by_result(AlphaBeta self, Picker* picker) noexcept nogil:
    """Order a turn's last parts by the evaluation after each, which tells more than history among so many."""
    cdef int index
    if picker.quiets_due:
        add_quiets(picker, self.kernel, self.memory)
    for index in range(picker.count):
        if picker.ranks[index] != HINTED and self.kernel.make(picker.moves[index]):
            count_node(self)
            picker.ranks[index] = min(picker.ranks[index], 2 * HISTORY_LIMIT) // 16 - 32 * self.kernel.evaluate()
            unmake(self.kernel)


cdef int search(AlphaBeta self, int alpha, int beta, int depth) noexcept nogil:
    cdef Frame* now = frame(self.kernel)
    cdef int score, ply = self.kernel.ply, height = now.turn - self.root_turn
    cdef bint principal = beta > alpha + 1
    self.line_lengths[ply] = 0
    if not now.mid:
        score = score_if_over(self, height)
        if score != UNDECIDED:
            return score
        alpha, beta = max(alpha, height - MATE), min(beta, MATE - height - 1)
        if alpha >= beta:
            return alpha

    cdef Entry entry
    cdef bint known = probe(self.table, now.key, &entry)
    if not known:
        entry.move = NO_MOVE
    elif not principal and entry.depth >= depth and now.clock + 2 * depth < self.kernel.clock_limit:
        score = shift_wins(entry.score, -height)
        if entry.bound & (AT_LEAST if score >= beta else AT_MOST):
            return score

    cdef bint selective = not self.exhaustive and not now.checked
    cdef int standing = 0
    if now.mid:
        standing = self.standings[height]
    elif not now.checked:
        standing = entry.evaluation if known else self.kernel.evaluate()
    self.standings[height] = standing
    cdef bint improving = height < 3 or standing > self.standings[height - 2]
    if selective and not principal and not now.mid:
        score = score_without_searching(self, beta, depth, standing)
        if score != UNDECIDED:
            return score
    if selective and depth >= 4 and entry.move == NO_MOVE and not now.mid:
        depth -= 1  # with no move to start from, a shallower search finds one more cheaply

    cdef Picker picker
    cdef Move move, best_move = NO_MOVE
    cdef int best = -UNBOUNDED, tried = 0, reduction, deferred = 0, resumed = 0
    cdef Move later[MOST_DEFERRED]
    cdef int later_reductions[MOST_DEFERRED]
    cdef bint shares = self.table.shared and depth >= SHARED_DEPTH
    cdef bint pruned = self.kernel.prunes(), inexact = pruned and not self.kernel.omits_only_losses()
    cdef int enough = (3 + depth * depth) * self.kernel.breadth // (8 - 4 * improving) + 1
    cdef bint futile = depth <= 5 and standing + self.kernel.swing * (1 + depth) <= alpha and not now.mid
    open_picker(self, &picker)
    start_picking(&picker, self.kernel, self.memory, entry.move, True)
    if pruned and depth == 1:
        enough = self.kernel.max_moves  # they are in no useful order, and each costs only an evaluation
    while True:
        if pruned and depth > 1 and picker.taken == (entry.move != NO_MOVE) and selective:
            rank_by_result(self, &picker)
        move = pick(&picker, self.kernel, self.memory)
        if move == NO_MOVE and resumed < deferred:
            move, reduction = later[resumed], later_reductions[resumed]
            resumed += 1
            picker.rank = WINNING  # it is no longer the last move taken, so history must not be told of it
            self.kernel.make(move)
        elif move == NO_MOVE:
            # Near the root, a loss is worth proving against the moves that the game would leave out.
            if pruned and best == -UNBOUNDED or inexact and (self.exhaustive or (best < -PROVED and height <= 1)):
                pruned = inexact = False
                start_picking_all(&picker, self.kernel)
                continue
            break
        else:
            # Nothing is skipped until some move is known not to lose, so a mate score is always a proof.
            if selective and best > -DECIDED and move != END_TURN:
                if is_quiet(picker.rank):
                    if futile or tried >= enough:
                        skip_quiets(&picker)
                        continue
                elif picker.rank < 0 and picker.rank - LOSING < -self.kernel.swing * (1 + depth) and depth <= 4:
                    continue
            if not self.kernel.make(move):
                continue
            prefetch(bucket(self.table, frame(self.kernel).key))
            reduction = 0 if tried else FIRST
            if tried and depth > 1 and picker.rank < WINNING and not self.exhaustive:
                reduction = reduction_for(self, depth, tried) + (not improving) - principal
                reduction -= (now.checked or frame(self.kernel).checked) + (picker.rank >= KILLER)
                if not pruned and is_quiet(picker.rank) and picker.rank < KILLER:
                    reduction -= clamp(picker.rank // (HISTORY_LIMIT // 2), 2)
            tried += 1
            if shares and tried > 1 and deferred < MOST_DEFERRED and is_claimed(self.table, frame(self.kernel).key):
                later[deferred], later_reductions[deferred] = move, reduction
                deferred += 1
                unmake(self.kernel)
                continue
        if shares:
            score = try_claimed_child(self, alpha, beta, depth, reduction)
        else:
            score = try_child(self, alpha, beta, depth, reduction)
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
    if inexact and best < beta:
        best = unproved(best)
    self.table.store(now.key, Entry(best_move, shift_wins(best, height), standing, depth, bound))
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
        best = max(best, height + 2 - MATE)
        return best if self.kernel.omits_only_losses() else unproved(best)
    return score_without_moves(self, height) if best == -UNBOUNDED else best
