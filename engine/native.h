/* Bit operations, pages of memory and a monotonic clock, for GCC, Clang and MSVC. */
#ifndef HETERODOX_NATIVE_H
#define HETERODOX_NATIVE_H

#include <stdint.h>

#if defined(_MSC_VER)
#include <intrin.h>
static __inline int hx_lsb(uint64_t bits) { unsigned long index; _BitScanForward64(&index, bits); return (int)index; }
static __inline int hx_msb(uint64_t bits) { unsigned long index; _BitScanReverse64(&index, bits); return (int)index; }
#if defined(_M_ARM64)
#define hx_popcount(bits) ((int)_CountOneBits64(bits))
#else
#define hx_popcount(bits) ((int)__popcnt64(bits))
#endif
#define hx_prefetch(address) ((void)(address))
#else
#define hx_lsb(bits) __builtin_ctzll(bits)
#define hx_msb(bits) (63 ^ __builtin_clzll(bits))
#define hx_popcount(bits) __builtin_popcountll(bits)
#define hx_prefetch(address) __builtin_prefetch(address)
#endif

#if defined(__linux__)
/* malloc may put a large block in its heap, where it would stay resident after it is freed. */
#include <sys/mman.h>
static inline void* hx_map_pages(size_t size) {
    void* address = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return address == MAP_FAILED ? NULL : address;
}
#define hx_unmap_pages(address, size) ((void)munmap(address, size))
#define hx_ask_for_huge_pages(address, size) ((void)madvise(address, size, MADV_HUGEPAGE))
#else
#include <stdlib.h>
#define hx_map_pages(size) calloc(size, 1)
#define hx_unmap_pages(address, size) free(address)
#define hx_ask_for_huge_pages(address, size) ((void)0)
#endif

#if defined(_WIN32)
/* windows.h would make macros of ordinary words such as `near`, and Cython keeps the names of struct members. */
union _LARGE_INTEGER;
__declspec(dllimport) int __stdcall QueryPerformanceCounter(union _LARGE_INTEGER* ticks);
__declspec(dllimport) int __stdcall QueryPerformanceFrequency(union _LARGE_INTEGER* frequency);
static __inline double hx_seconds(void) {
    int64_t ticks, frequency;
    QueryPerformanceCounter((union _LARGE_INTEGER*)&ticks);
    QueryPerformanceFrequency((union _LARGE_INTEGER*)&frequency);
    return (double)ticks / (double)frequency;
}
#else
#include <time.h>
static inline double hx_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
#endif

#endif
