/* Runs one version of the vector code beside the plain one, and prints how many results were the same. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(EMULATE_AVX512)
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#undef _mm512_madd_epi16  /* SIMDe 0.7 gives this alias the wrong arguments */
#define _mm512_madd_epi16 simde_mm512_madd_epi16
#define HX_TARGET(features)
#include "vector_plain.h"
#include "vector_avx512.h"
#else
#include "vector.h"
#endif

enum { ROWS = 50, WIDEST = 256, CHANGES = 12, TRIALS = 2000 };

static int16_t within(int limit) { return (int16_t)(rand() % (2 * limit + 1) - limit); }

int main(void) {
#if defined(EMULATE_AVX512)
    const char* name = "avx512";
#define update hx_update_avx512
#define output hx_output_avx512
#else
    hx_version versions[HX_MOST_VERSIONS];
    hx_versions(versions);
    const char* name = versions[0].name;
#define update versions[0].update
#define output versions[0].output
#endif
    static int16_t table[ROWS * WIDEST], before[WIDEST], after[WIDEST], expected[WIDEST], weights[WIDEST];
    uint16_t rows[2 * CHANGES];
    int same = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        int width = HX_BLOCK * (1 + trial % 4), limit = trial % 3 ? 120 : 32767;
        hx_changes changes = {rows, rows + CHANGES, rand() % CHANGES, rand() % CHANGES};
        for (int index = 0; index < ROWS * width && trial < 24; index++) table[index] = within(limit);
        for (int index = 0; index < 2 * CHANGES; index++) rows[index] = (uint16_t)(rand() % ROWS);
        for (int unit = 0; unit < width; unit++) before[unit] = within(limit), weights[unit] = within(127);
        hx_update_plain(before, expected, table, &changes, width);
        update(before, after, table, &changes, width);
        same += !memcmp(after, expected, width * sizeof(int16_t))
            && output(after, weights, width) == hx_output_plain(expected, weights, width)
            && output(before, weights, width) == hx_output_plain(before, weights, width);
    }
    printf("%s %d\n", name, same);
    return 0;
}
