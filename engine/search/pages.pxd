# Memory for the tables that a search reads at random. On ordinary pages, most such reads miss the TLB.

from libc.stdlib cimport malloc
from libc.string cimport memset

cdef extern from "native.h" nogil:
    void ask_for_huge_pages "hx_ask_for_huge_pages"(void* address, size_t size)

cdef enum:
    HUGE_PAGE = 2 << 20


cdef inline size_t round_up(size_t number, size_t step) noexcept nogil:
    return (number + step - 1) // step * step


cdef inline void* allocate_huge_pages(size_t size, void** block) noexcept nogil:
    """So many zeroed bytes, or NULL. `block` is what to free.

    They are touched here, since the system may be slow to find a huge page, and a search can't wait for that.
    """
    block[0] = malloc(round_up(size, HUGE_PAGE) + HUGE_PAGE)
    if block[0] == NULL:
        return NULL
    cdef void* first = <void*>round_up(<size_t>block[0], HUGE_PAGE)
    ask_for_huge_pages(first, round_up(size, HUGE_PAGE))
    return memset(first, 0, size)
