# Memory for the tables that a search reads at random. On ordinary pages, most such reads miss the TLB.

from libc.string cimport memset

cdef extern from "native.h" nogil:
    void* map_pages "hx_map_pages"(size_t size)
    void unmap_pages "hx_unmap_pages"(void* address, size_t size)
    void ask_for_huge_pages "hx_ask_for_huge_pages"(void* address, size_t size)

cdef enum:
    HUGE_PAGE = 2 << 20

cdef struct Pages:
    void* first  # of the zeroed bytes that were asked for, or NULL if they can't be had
    void* block
    size_t block_size


cdef inline size_t round_up(size_t number) noexcept nogil:
    return (number + HUGE_PAGE - 1) // HUGE_PAGE * HUGE_PAGE


cdef inline Pages lazy_pages(size_t size) noexcept nogil:
    """They cost nothing until they are touched."""
    cdef Pages pages
    pages.block_size = round_up(size) + HUGE_PAGE
    pages.block = map_pages(pages.block_size)
    pages.first = <void*>round_up(<size_t>pages.block)
    return pages


cdef inline Pages huge_pages(size_t size) noexcept nogil:
    """They are touched here, since the system may be slow to find a huge page, and a search can't wait for that."""
    cdef Pages pages = lazy_pages(size)
    if pages.first:
        ask_for_huge_pages(pages.first, round_up(size))
        memset(pages.first, 0, size)
    return pages


cdef inline void free_pages(Pages pages) noexcept nogil:
    if pages.block:
        unmap_pages(pages.block, pages.block_size)
