/* The functions of vector_plain.h, for NEON, which every 64-bit Arm processor has. */
#ifndef HETERODOX_VECTOR_NEON_H
#define HETERODOX_VECTOR_NEON_H

#include <arm_neon.h>

#define HX_NEON_LANES 8
#define HX_NEON_REGISTERS (HX_BLOCK / HX_NEON_LANES)
#define HX_NEON_LOAD(address, part) vld1q_s16((address) + (part) * HX_NEON_LANES)

static inline void hx_update_neon(
    const int16_t* before, int16_t* after, const int16_t* weights, const hx_changes* changes, int width
) {
    for (int block = 0; block < width; block += HX_BLOCK) {
        int16x8_t sums[HX_NEON_REGISTERS];
        for (int part = 0; part < HX_NEON_REGISTERS; part++) sums[part] = HX_NEON_LOAD(before + block, part);
        for (int index = 0; index < changes->added_count; index++) {
            const int16_t* row = weights + (size_t)changes->added[index] * width + block;
            for (int part = 0; part < HX_NEON_REGISTERS; part++)
                sums[part] = vaddq_s16(sums[part], HX_NEON_LOAD(row, part));
        }
        for (int index = 0; index < changes->removed_count; index++) {
            const int16_t* row = weights + (size_t)changes->removed[index] * width + block;
            for (int part = 0; part < HX_NEON_REGISTERS; part++)
                sums[part] = vsubq_s16(sums[part], HX_NEON_LOAD(row, part));
        }
        for (int part = 0; part < HX_NEON_REGISTERS; part++)
            vst1q_s16(after + block + part * HX_NEON_LANES, sums[part]);
    }
}

static inline int32_t hx_output_neon(const int16_t* accumulator, const int16_t* weights, int width) {
    const int16x8_t zero = vdupq_n_s16(0), one = vdupq_n_s16(HX_ONE);
    int32x4_t low = vdupq_n_s32(0), high = vdupq_n_s32(0);
    for (int part = 0; part < width / HX_NEON_LANES; part++) {
        int16x8_t clipped = vminq_s16(vmaxq_s16(HX_NEON_LOAD(accumulator, part), zero), one);
        int16x8_t weighted = vmulq_s16(clipped, HX_NEON_LOAD(weights, part));
        low = vmlal_s16(low, vget_low_s16(weighted), vget_low_s16(clipped));
        high = vmlal_high_s16(high, weighted, clipped);
    }
    return vaddvq_s32(vaddq_s32(low, high));
}

#endif
