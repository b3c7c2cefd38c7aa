/* Sums of a table's rows, and their gradient. A list of rows ends at the first number that is no row of the table. */
#ifndef HETERODOX_SPARSE_H
#define HETERODOX_SPARSE_H

#include "evaluation/vector.h"

#define HX_TAIL 8  /* a table's width is a multiple of this */

#if defined(_MSC_VER)
#define HX_INLINE static __forceinline
#else
#define HX_INLINE static inline __attribute__((always_inline))
#endif

typedef struct {
    float* table;
    float* sums;
    const uint16_t* rows;
    int table_rows, width, lists, length;
} hx_sparse;

/* `units` is a constant wherever this is inlined, so that the block stays in vector registers. */
HX_INLINE void hx_sparse_block(float* table, float* sums, const uint16_t* rows, int count, int width, int units, int back) {
    float block[HX_BLOCK];
    for (int unit = 0; unit < units; unit++) block[unit] = back ? sums[unit] : 0;
    for (int index = 0; index < count; index++) {
        float* row = table + (size_t)rows[index] * width;
        if (back) for (int unit = 0; unit < units; unit++) row[unit] += block[unit];
        else for (int unit = 0; unit < units; unit++) block[unit] += row[unit];
    }
    if (!back) for (int unit = 0; unit < units; unit++) sums[unit] = block[unit];
}

HX_INLINE void hx_sparse_lists(hx_sparse job, int back) {
    for (int list = 0; list < job.lists; list++) {
        const uint16_t* rows = job.rows + (size_t)list * job.length;
        float* sums = job.sums + (size_t)list * job.width;
        int count = 0, first = 0;
        while (count < job.length && rows[count] < job.table_rows) count++;
        for (; first + HX_BLOCK <= job.width; first += HX_BLOCK)
            hx_sparse_block(job.table + first, sums + first, rows, count, job.width, HX_BLOCK, back);
        for (; first < job.width; first += HX_TAIL)
            hx_sparse_block(job.table + first, sums + first, rows, count, job.width, HX_TAIL, back);
    }
}

#if defined(HX_HAS_AVX2)
HX_TARGET("avx2") static void hx_sparse_avx2(hx_sparse job, int back) {
    if (back) hx_sparse_lists(job, 1); else hx_sparse_lists(job, 0);
}
#endif

/* Forward, each list's sum is written to `sums`. Back, each of `sums` is added to the rows of its list. */
static void hx_sparse_run(hx_sparse job, int back) {
#if defined(HX_HAS_AVX2)
    if (HX_HAS_AVX2) {
        hx_sparse_avx2(job, back);
        return;
    }
#endif
    if (back) hx_sparse_lists(job, 1); else hx_sparse_lists(job, 0);
}

#endif
