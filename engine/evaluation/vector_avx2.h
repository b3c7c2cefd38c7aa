/* The functions of vector_plain.h, for AVX2. */
#ifndef HETERODOX_VECTOR_AVX2_H
#define HETERODOX_VECTOR_AVX2_H

#define HX_AVX2_LANES 16
#define HX_AVX2_REGISTERS (HX_BLOCK / HX_AVX2_LANES)
#define HX_AVX2_LOAD(address, part) _mm256_loadu_si256((const __m256i*)((address) + (part) * HX_AVX2_LANES))

HX_TARGET("avx2")
static inline void hx_update_avx2(
    const int16_t* before, int16_t* after, const int16_t* weights, const hx_changes* changes, int width
) {
    for (int block = 0; block < width; block += HX_BLOCK) {
        __m256i sums[HX_AVX2_REGISTERS];
        for (int part = 0; part < HX_AVX2_REGISTERS; part++) sums[part] = HX_AVX2_LOAD(before + block, part);
        for (int index = 0; index < changes->added_count; index++) {
            const int16_t* row = weights + (size_t)changes->added[index] * width + block;
            for (int part = 0; part < HX_AVX2_REGISTERS; part++)
                sums[part] = _mm256_add_epi16(sums[part], HX_AVX2_LOAD(row, part));
        }
        for (int index = 0; index < changes->removed_count; index++) {
            const int16_t* row = weights + (size_t)changes->removed[index] * width + block;
            for (int part = 0; part < HX_AVX2_REGISTERS; part++)
                sums[part] = _mm256_sub_epi16(sums[part], HX_AVX2_LOAD(row, part));
        }
        for (int part = 0; part < HX_AVX2_REGISTERS; part++)
            _mm256_storeu_si256((__m256i*)(after + block + part * HX_AVX2_LANES), sums[part]);
    }
}

HX_TARGET("avx2")
static inline int32_t hx_sum_avx2(__m256i lanes) {
    __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256(lanes, 1));
    sum = _mm_add_epi32(sum, _mm_unpackhi_epi64(sum, sum));
    return _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_srli_epi64(sum, 32)));
}

HX_TARGET("avx2")
static inline int32_t hx_output_avx2(const int16_t* accumulator, const int16_t* weights, int width) {
    const __m256i zero = _mm256_setzero_si256(), one = _mm256_set1_epi16(HX_ONE);
    __m256i sum = zero;
    for (int part = 0; part < width / HX_AVX2_LANES; part++) {
        __m256i clipped = _mm256_min_epi16(_mm256_max_epi16(HX_AVX2_LOAD(accumulator, part), zero), one);
        __m256i weighted = _mm256_mullo_epi16(clipped, HX_AVX2_LOAD(weights, part));
        sum = _mm256_add_epi32(sum, _mm256_madd_epi16(weighted, clipped));
    }
    return hx_sum_avx2(sum);
}

#endif
