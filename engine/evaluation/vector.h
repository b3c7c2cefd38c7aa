/* The network's arithmetic, in a version for each kind of processor. All of them give exactly the same results. */
#ifndef HETERODOX_VECTOR_H
#define HETERODOX_VECTOR_H

#include "vector_plain.h"

#if defined(__x86_64__) || defined(_M_X64)
#include <immintrin.h>
#if defined(_MSC_VER)
#include <intrin.h>
#define HX_TARGET(features)
/* The processor must have the instructions (leaf 7), and the system must save their registers (XCR0). */
static int hx_supports(int leaf_7_bits, unsigned registers) {
    int answer[4];
    __cpuid(answer, 0);
    if (answer[0] < 7) return 0;
    __cpuid(answer, 1);
    if (!(answer[2] >> 27 & 1) || (_xgetbv(0) & registers) != registers) return 0;
    __cpuidex(answer, 7, 0);
    return (answer[1] & leaf_7_bits) == leaf_7_bits;
}
#define HX_HAS_AVX2 hx_supports(1 << 5, 0x06)
#define HX_HAS_AVX512 hx_supports(1 << 16 | 1 << 30, 0xE6)
#else
#define HX_TARGET(features) __attribute__((target(features)))
#define HX_HAS_AVX2 __builtin_cpu_supports("avx2")
#define HX_HAS_AVX512 (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw"))
#endif
#include "vector_avx2.h"
#include "vector_avx512.h"
#elif defined(__aarch64__) || defined(_M_ARM64)
#include "vector_neon.h"
#endif

#define HX_MOST_VERSIONS 3

typedef struct {
    const char* name;
    void (*update)(const int16_t* before, int16_t* after, const int16_t* weights, const hx_changes* changes, int width);
    int32_t (*output)(const int16_t* accumulator, const int16_t* weights, int width);
} hx_version;

/* Write the versions that this processor can run, the fastest first, and return their number. */
static inline int hx_versions(hx_version* versions) {
    int count = 0;
#if defined(HX_HAS_AVX2)
    if (HX_HAS_AVX512) versions[count++] = (hx_version){"avx512", hx_update_avx512, hx_output_avx512};
    if (HX_HAS_AVX2) versions[count++] = (hx_version){"avx2", hx_update_avx2, hx_output_avx2};
#elif defined(HETERODOX_VECTOR_NEON_H)
    versions[count++] = (hx_version){"neon", hx_update_neon, hx_output_neon};
#endif
    versions[count++] = (hx_version){"plain", hx_update_plain, hx_output_plain};
    return count;
}

#endif
