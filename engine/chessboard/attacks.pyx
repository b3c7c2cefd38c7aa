"""The attack tables of the 8x8 board. Square 0 is a1, and square 63 is h8."""

from heterodox.engine.basics cimport bit, mix, u64


cdef u64 leap(int square, int files, int ranks) noexcept nogil:
    files += square & 7
    ranks += square >> 3
    return bit(8 * ranks + files) if 0 <= files < 8 and 0 <= ranks < 8 else 0


cdef u64 walk(int square, bint diagonal, u64 occupied) noexcept nogil:
    cdef u64 reached = 0, target
    cdef int _turn, steps, files = 1, ranks = diagonal
    for _turn in range(4):
        for steps in range(1, 8):
            target = leap(square, files * steps, ranks * steps)
            reached |= target
            if target == 0 or target & occupied:
                break
        files, ranks = -ranks, files
    return reached


cdef u64 line_through(int square, int files, int ranks) noexcept nogil:
    cdef u64 line = 0
    cdef int steps
    for steps in range(-7, 8):
        line |= leap(square, files * steps, ranks * steps)
    return line


cdef fill_sliders():
    cdef int place, step
    cdef u64 on_rank, on_file
    for on_rank in range(RANK_1 + 1):
        on_file = 0
        for step in range(8):
            on_file |= (on_rank >> step & 1) << 8 * step
        for place in range(8):
            TABLES.along_ranks[place][inner_files(on_rank)] = (walk(place, False, on_rank) & RANK_1) * FILE_A
            TABLES.along_files[place][inner_ranks(on_file)] = (walk(8 * place, False, on_file) & FILE_A) * RANK_1


cdef fill_tables():
    cdef int square, other, piece, files, ranks, diagonal
    for square in range(64):
        TABLES.lines[square].rising = line_through(square, 1, 1)
        TABLES.lines[square].falling = line_through(square, 1, -1)
        TABLES.lines[square].rank = line_through(square, 1, 0)
        TABLES.lines[square].file = line_through(square, 0, 1)
        TABLES.pawn[0][square] = pawn_attacks(bit(square), 0)
        TABLES.pawn[1][square] = pawn_attacks(bit(square), 1)
        for files in range(-2, 3):
            for ranks in range(-2, 3):
                if files * files + ranks * ranks == 5:
                    TABLES.knight[square] |= leap(square, files, ranks)
                elif 0 < files * files + ranks * ranks <= 2:
                    TABLES.king[square] |= leap(square, files, ranks)
        for piece in range(16):
            TABLES.keys[piece][square] = mix(64 * piece + square)
        for other in range(64):
            for diagonal in range(2):
                if walk(square, diagonal, 0) & bit(other):
                    TABLES.line[square][other] = walk(square, diagonal, 0) & walk(other, diagonal, 0)
                    TABLES.line[square][other] |= bit(square) | bit(other)
                    TABLES.between[square][other] = (
                        walk(square, diagonal, bit(other)) & walk(other, diagonal, bit(square))
                    )


fill_sliders()
fill_tables()
