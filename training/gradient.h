/* The arithmetic of fitting, on floats. `gradient.pyx` says how it is used. */
#ifndef HETERODOX_GRADIENT_H
#define HETERODOX_GRADIENT_H

#if defined(__GNUC__) && !defined(__clang__)
/* The first would join two rows into one loop of scalar code, and the second keeps branches in a loop. */
#pragma GCC optimize("no-loop-unroll-and-jam", "no-trapping-math")
#endif

#include "evaluation/vector.h"

#define HX_LANES 32  /* of a dot product, so that the compiler may vectorize it without reordering a sum */

/* Defines a function that is compiled for AVX2 as well, and chooses at run time. */
#if defined(HX_HAS_AVX2) && !defined(_MSC_VER)
#define HX_VECTORIZED(name, parameters, arguments)                                                 \
    static inline __attribute__((always_inline)) void name##_body parameters;                      \
    HX_TARGET("avx2") static void name##_avx2 parameters { name##_body arguments; }                \
    static void name parameters { if (HX_HAS_AVX2) name##_avx2 arguments; else name##_body arguments; } \
    static inline void name##_body parameters
#else
#define HX_VECTORIZED(name, parameters, arguments) static void name parameters
#endif

/* Add some rows of a table to `sums`, each times its sign. */
HX_VECTORIZED(
    hx_gather,
    (float* sums, const float* table, const uint16_t* rows, const float* signs, int count, int width),
    (sums, table, rows, signs, count, width)
) {
    for (int first = 0; first < width; first += HX_BLOCK) {
        float block[HX_BLOCK];
        for (int unit = 0; unit < HX_BLOCK; unit++) block[unit] = sums[first + unit];
        for (int index = 0; index < count; index++) {
            const float* row = table + (size_t)rows[index] * width + first;
            float sign = signs[index];
            for (int unit = 0; unit < HX_BLOCK; unit++) block[unit] += sign * row[unit];
        }
        for (int unit = 0; unit < HX_BLOCK; unit++) sums[first + unit] = block[unit];
    }
}

/* Subtract `values` from some rows of a table, times each row's sign. */
HX_VECTORIZED(
    hx_scatter,
    (const float* values, float* table, const uint16_t* rows, const float* signs, int count, int width),
    (values, table, rows, signs, count, width)
) {
    for (int first = 0; first < width; first += HX_BLOCK) {
        float block[HX_BLOCK];
        for (int unit = 0; unit < HX_BLOCK; unit++) block[unit] = values[first + unit];
        for (int index = 0; index < count; index++) {
            float* row = table + (size_t)rows[index] * width + first;
            float sign = signs[index];
            for (int unit = 0; unit < HX_BLOCK; unit++) row[unit] -= sign * block[unit];
        }
    }
}

/* Each sum's clipped square, and the slope of that. */
HX_VECTORIZED(
    hx_activate,
    (const float* __restrict sums, float* __restrict squares, float* __restrict slopes, int width),
    (sums, squares, slopes, width)
) {
    for (int unit = 0; unit < width; unit++) {
        float positive = sums[unit] > 0 ? sums[unit] : 0;
        float square = positive * positive, slope = positive + positive;
        squares[unit] = square < 1 ? square : 1;
        slopes[unit] = square < 1 ? slope : 0;
    }
}

HX_VECTORIZED(hx_dot, (float* total, const float* left, const float* right, int width), (total, left, right, width)) {
    float lanes[HX_LANES] = {0};
    for (int first = 0; first < width; first += HX_LANES)
        for (int lane = 0; lane < HX_LANES; lane++) lanes[lane] += left[first + lane] * right[first + lane];
    for (int lane = 0; lane < HX_LANES / 4; lane++)
        lanes[lane] += lanes[lane + HX_LANES / 4] + lanes[lane + HX_LANES / 2] + lanes[lane + 3 * HX_LANES / 4];
    float sum = 0;
    for (int lane = 0; lane < HX_LANES / 4; lane++) sum += lanes[lane];
    *total += sum;
}

HX_VECTORIZED(
    hx_add_scaled,
    (float* __restrict sums, const float* __restrict values, float factor, int width),
    (sums, values, factor, width)
) {
    for (int unit = 0; unit < width; unit++) sums[unit] += factor * values[unit];
}

HX_VECTORIZED(
    hx_add_products,
    (float* __restrict sums, const float* __restrict left, const float* __restrict right, float factor, int width),
    (sums, left, right, factor, width)
) {
    for (int unit = 0; unit < width; unit++) sums[unit] += factor * left[unit] * right[unit];
}

#endif
