/* The functions of vector_plain.h, for AVX-512. */
#ifndef HETERODOX_VECTOR_AVX512_H
#define HETERODOX_VECTOR_AVX512_H

#include "vector_avx2.h"

#define HX_AVX512_LANES 32
#define HX_AVX512_REGISTERS (HX_BLOCK / HX_AVX512_LANES)
#define HX_AVX512_LOAD(address, part) _mm512_loadu_si512((address) + (part) * HX_AVX512_LANES)

HX_TARGET("avx512f,avx512bw")
static inline void hx_update_avx512(
    const int16_t* before, int16_t* after, const int16_t* weights, const hx_changes* changes, int width
) {
    for (int block = 0; block < width; block += HX_BLOCK) {
        __m512i sums[HX_AVX512_REGISTERS];
        for (int part = 0; part < HX_AVX512_REGISTERS; part++) sums[part] = HX_AVX512_LOAD(before + block, part);
        for (int index = 0; index < changes->added_count; index++) {
            const int16_t* row = weights + (size_t)changes->added[index] * width + block;
            for (int part = 0; part < HX_AVX512_REGISTERS; part++)
                sums[part] = _mm512_add_epi16(sums[part], HX_AVX512_LOAD(row, part));
        }
        for (int index = 0; index < changes->removed_count; index++) {
            const int16_t* row = weights + (size_t)changes->removed[index] * width + block;
            for (int part = 0; part < HX_AVX512_REGISTERS; part++)
                sums[part] = _mm512_sub_epi16(sums[part], HX_AVX512_LOAD(row, part));
        }
        for (int part = 0; part < HX_AVX512_REGISTERS; part++)
            _mm512_storeu_si512(after + block + part * HX_AVX512_LANES, sums[part]);
    }
}

HX_TARGET("avx512f,avx512bw")
static inline int32_t hx_output_avx512(const int16_t* accumulator, const int16_t* weights, int width) {
    const __m512i zero = _mm512_setzero_si512(), one = _mm512_set1_epi16(HX_ONE);
    __m512i sum = zero;
    for (int part = 0; part < width / HX_AVX512_LANES; part++) {
        __m512i clipped = _mm512_min_epi16(_mm512_max_epi16(HX_AVX512_LOAD(accumulator, part), zero), one);
        __m512i weighted = _mm512_mullo_epi16(clipped, HX_AVX512_LOAD(weights, part));
        sum = _mm512_add_epi32(sum, _mm512_madd_epi16(weighted, clipped));
    }
    return hx_sum_avx2(_mm256_add_epi32(_mm512_castsi512_si256(sum), _mm512_extracti64x4_epi64(sum, 1)));
}

#endif
