from heterodox.engine.basics cimport MAX_PLY, Move, u32, u64
from heterodox.engine.kernel cimport frame, make_in_place, restore, save, snapshot_size, unmake
from heterodox.engine.proof.table cimport Facts, Identity, ProofTable
from heterodox.engine.search.searcher cimport Searcher, count_node

cdef enum:
    # A search's result is the number of the attacker's turns that a win takes from here, or else one of these.
    NO_WIN = -1
    UNSETTLED = -2

    MAX_TURNS = 64
    MAX_HEIGHT = 4096  # parts on one line
    KERNEL_HEIGHT = MAX_PLY - 16  # beyond this, the prover keeps the earlier positions and not the kernel
    HISTORY_SLOTS = 1 << 14

# A part that a search has still to settle.
cdef struct Branch:
    Move move
    int score
    u32 numbers[2]  # the proof and disproof numbers


cdef class Prover(Searcher):
    cdef ProofTable proofs
    cdef int attacker
    cdef readonly int height
    cdef int base  # the height at which the question was asked
    cdef int max_height
    cdef char* snapshots
    cdef Branch* branches

    cdef Identity* drawing  # the positions that have occurred twice
    cdef int drawing_count
    cdef int last_reset  # of the clock before the root, as an index of turns

    cdef Move line[MAX_HEIGHT]  # how the win that was last found begins
    cdef int length
    cdef Move killers[MAX_HEIGHT]
    cdef u32 history[2][HISTORY_SLOTS]

    cdef u64 last_node
    cdef double next_tick
    cdef object on_tick
    cdef volatile bint interrupted
    cdef bint blocked  # by something that no more time would get past

    cdef readonly bint turns_end_early
    cdef readonly int longest_turn  # in parts, at the root
    cdef bint uses_beam
    cdef bint wants_all  # every line will be settled anyway, so guessing at likely ones saves nothing
    cdef int last_height  # a win in one turn need not be looked for beyond this
    cdef bint omitted  # `list_parts` left some out

    cdef u64 digest(self) noexcept nogil
    cdef int static_solve(self, int turns) noexcept nogil
    cdef int list_parts(self, int stage, Move* moves) noexcept nogil
    cdef int beam_search(self, int turns) noexcept nogil

    cdef void allow(self, u64 budget) noexcept nogil
    cdef int judge(self, int turns) noexcept nogil
    cdef int look_up(self, int turns, Identity* identity, Facts* facts) noexcept nogil
    cdef Identity identify(self, int turns) noexcept nogil
    cdef int remember(self, Identity identity, int turns, int result, Move move, u64 first_node) noexcept nogil


cdef inline bint attacks(Prover prover) noexcept nogil:
    return frame(prover.kernel).side == prover.attacker


cdef inline int block(Prover prover) noexcept nogil:
    prover.blocked = prover.aborted = True
    return UNSETTLED


cdef inline bint enter(Prover prover, Move move) noexcept nogil:
    """Like the kernel's `make`, but for lines of any length up to `max_height`."""
    if prover.height < KERNEL_HEIGHT:
        if not prover.kernel.make(move):
            return False
    else:
        save(prover.kernel, snapshot_of(prover))
        if not make_in_place(prover.kernel, move):
            return False
    prover.height += 1
    count_node(prover)
    return True


cdef inline void leave(Prover prover) noexcept nogil:
    prover.height -= 1
    if prover.height < KERNEL_HEIGHT:
        unmake(prover.kernel)
    else:
        restore(prover.kernel, snapshot_of(prover))


cdef inline char* snapshot_of(Prover prover) noexcept nogil:
    return prover.snapshots + prover.height * snapshot_size(prover.kernel)


cdef inline int turns_spent(Prover prover, bint attacker_moved) noexcept nogil:
    """How many of the attacker's turns the part that was just entered has used up."""
    return attacker_moved and frame(prover.kernel).part == 0


cdef inline int without_moves(Prover prover) noexcept nogil:
    """The result where the side to move has no legal part."""
    return 0 if not attacks(prover) and prover.kernel.loses_without_moves() else NO_WIN


cdef inline u32* history_of(Prover prover, Move move) noexcept nogil:
    return &prover.history[attacks(prover)][(move ^ move >> 14) % HISTORY_SLOTS]
