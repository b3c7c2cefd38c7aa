"""The base class through which the network sees a game: a position in, a set of features out."""

from libc.stdlib cimport calloc, free

from heterodox.engine.basics cimport NO_SCORE, u16, u64
from heterodox.engine.kernel cimport Kernel, frame


cdef class Features:
    def __cinit__(self, Kernel kernel):
        self.kernel = kernel

    def __dealloc__(self):
        free(self.rows)

    # What each game provides, beside a call of `set_layout`

    cdef void describe(self, Inputs* inputs) noexcept nogil:
        """Write every word of the kernel's position, each side's view, and the bucket."""

    # What a game may override

    cdef int known_score(self) noexcept nogil:
        """For the side to move, in an ending that is known and too rare to learn; otherwise NO_SCORE."""
        return NO_SCORE

    # What all games share

    cdef set_layout(self, object layout, size_t size):
        """`size` is that of the struct which `describe` writes."""
        cdef int side, view
        if size != layout.words * sizeof(u64) or layout.words > MAX_WORDS:
            raise ValueError(f"the layout {layout.name} doesn't fit its struct")
        self.layout, self.words = layout, layout.words
        self.rows = <u16*>calloc(2 * VIEWS * self.words * WORD_BITS, sizeof(u16))
        if self.rows == NULL:
            raise MemoryError()
        for side in range(2):
            for view in range(VIEWS):
                fill_rows(<u16*>rows_for(self, side, view), layout, side, view)

    def is_known(self):
        """Whether the kernel's position is scored without the network."""
        return self.known_score() != NO_SCORE

    def active_rows(self):
        """Of the kernel's position: the mover's rows, the opponent's, and the bucket."""
        cdef Inputs inputs
        cdef int index, side = frame(self.kernel).side
        self.describe(&inputs)
        active = [index for index in range(self.words * WORD_BITS) if inputs.bits[index >> 6] >> (index & 63) & 1]
        own = [rows_for(self, side, inputs.views[side])[index] for index in active]
        return own, [rows_for(self, side ^ 1, inputs.views[side ^ 1])[index] for index in active], inputs.bucket


cdef fill_rows(u16* rows, object layout, int side, int view):
    cdef int owner, owned_rows = sum([plane.size for plane in layout.owned]), row
    for owner, planes in enumerate((layout.owned, layout.owned, layout.shared)):
        row = owned_rows * (owner if owner == 2 else owner ^ side)
        for plane in planes:
            fill_plane(rows, plane, row, view if plane.turns else 0)
            rows += <int>plane.words * WORD_BITS
            row += plane.size


cdef fill_plane(u16* rows, object plane, int first_row, int view):
    cdef int files = plane.files, ranks = plane.ranks, stride = plane.stride or plane.files, first = plane.first
    cdef int file, rank, x, y
    for rank in range(ranks):
        for file in range(files):
            x = files - 1 - file if view & MIRROR_FILES else file
            y = ranks - 1 - rank if view & MIRROR_RANKS else rank
            if view & TRANSPOSE and files == ranks:
                x, y = y, x
            rows[first + rank * stride + file] = first_row + y * files + x
