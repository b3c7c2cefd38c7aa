/* The network's arithmetic in plain C, which defines what every other version must give. */
#ifndef HETERODOX_VECTOR_PLAIN_H
#define HETERODOX_VECTOR_PLAIN_H

#include <stddef.h>
#include <stdint.h>

#define HX_BLOCK 64  /* a network's width is a multiple of this */
#define HX_ONE 255   /* an accumulator's unit, and where its activation is clipped */

typedef struct {
    const uint16_t* added;
    const uint16_t* removed;
    int added_count;
    int removed_count;
} hx_changes;

/* Add some rows of the weights to an accumulator, and subtract others. `after` may be `before`. Sums wrap. */
static inline void hx_update_plain(
    const int16_t* before, int16_t* after, const int16_t* weights, const hx_changes* changes, int width
) {
    for (int block = 0; block < width; block += HX_BLOCK) {
        uint16_t sums[HX_BLOCK];
        for (int unit = 0; unit < HX_BLOCK; unit++) sums[unit] = (uint16_t)before[block + unit];
        for (int index = 0; index < changes->added_count; index++) {
            const int16_t* row = weights + (size_t)changes->added[index] * width + block;
            for (int unit = 0; unit < HX_BLOCK; unit++) sums[unit] = (uint16_t)(sums[unit] + row[unit]);
        }
        for (int index = 0; index < changes->removed_count; index++) {
            const int16_t* row = weights + (size_t)changes->removed[index] * width + block;
            for (int unit = 0; unit < HX_BLOCK; unit++) sums[unit] = (uint16_t)(sums[unit] - row[unit]);
        }
        for (int unit = 0; unit < HX_BLOCK; unit++) after[block + unit] = (int16_t)sums[unit];
    }
}

/* The sum of each unit's clipped square, times its weight.
   With weights within 127 and a width within 256, one product fits 16 bits and the sum fits 32. */
static inline int32_t hx_output_plain(const int16_t* accumulator, const int16_t* weights, int width) {
    int32_t sum = 0;
    for (int unit = 0; unit < width; unit++) {
        int16_t clipped = accumulator[unit] < 0 ? 0 : accumulator[unit] > HX_ONE ? HX_ONE : accumulator[unit];
        sum += (int16_t)(clipped * weights[unit]) * clipped;
    }
    return sum;
}

#endif
