/* A double's bits, suitably flipped, sort as an integer.  Half of them and an index fit in one
 * word, and the upper half settles the order of nearly all real data.  So the words are sorted by
 * the upper half first, and only runs that tie there are sorted again by the lower half. */
#include "ml/core/sort.h"

#include "ml/core/pages.h"

enum {
    INSERTION_LIMIT = 48, /* below this, clearing the histograms costs more than sorting */
    NARROW_DIGIT = 8,
    WIDE_DIGIT = 11,
    WIDE_FROM = 2048, /* from here, a pass fewer repays the larger histograms */
};

static uint64_t sortable_bits(double value)
{
    if (isnan(value))
        return UINT64_MAX;
    value += 0.0; /* -0 becomes 0 */
    uint64_t bits, sign = (uint64_t)1 << 63;
    memcpy(&bits, &value, sizeof bits);
    return bits & sign ? -bits : bits | sign;
}

static void insertion_sort(uint64_t *words, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        uint64_t word = words[i];
        size_t j = i;
        for (; j > 0 && words[j - 1] > word; j--)
            words[j] = words[j - 1];
        words[j] = word;
    }
}

/* Least significant digit first, over the upper 32 bits.  Skips a digit that all share. */
GLY_INLINE void radix_sort(uint64_t *words, uint64_t *spare, size_t count, int bits)
{
    const int passes = (32 + bits - 1) / bits;
    const size_t radix = (size_t)1 << bits, mask = radix - 1;
    uint32_t histograms[3 << WIDE_DIGIT];
    memset(histograms, 0, passes * radix * sizeof *histograms);
    for (size_t i = 0; i < count; i++)
#pragma GCC unroll 4
        for (int pass = 0; pass < passes; pass++)
            histograms[pass * radix + (words[i] >> (32 + pass * bits) & mask)]++;

    uint64_t *from = words, *to = spare;
    for (int pass = 0; pass < passes; pass++) {
        uint32_t *next = histograms + pass * radix;
        int shift = 32 + pass * bits;
        if (next[from[0] >> shift & mask] == count)
            continue;
        for (uint32_t digit = 0, start = 0; digit < radix; digit++) {
            uint32_t size = next[digit];
            next[digit] = start;
            start += size;
        }
        for (size_t i = 0; i < count; i++)
            to[next[from[i] >> shift & mask]++] = from[i];
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != words)
        memcpy(words, from, count * sizeof *words);
}

/* The lower halves of WORDS, the indices, must ascend. */
static void sort_words(uint64_t *words, uint64_t *spare, size_t count)
{
    if (count < INSERTION_LIMIT)
        insertion_sort(words, count);
    else if (count < WIDE_FROM)
        radix_sort(words, spare, count, NARROW_DIGIT);
    else
        radix_sort(words, spare, count, WIDE_DIGIT);
}

void gly_argsort(const double *values, size_t stride, size_t count, uint32_t *order)
{
    g_assert(count <= UINT32_MAX);
    if (count == 0)
        return;
    g_autofree uint64_t *words = gly_huge_pages(g_new(uint64_t, 2 * count));
    uint64_t *spare = words + count;
    uint32_t lower_bits = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = sortable_bits(values[i * stride]);
        lower_bits |= (uint32_t)bits;
        words[i] = bits >> 32 << 32 | i;
    }
    sort_words(words, spare, count);

    for (size_t begin = 0, end; lower_bits && begin < count; begin = end) {
        for (end = begin + 1; end < count && words[end] >> 32 == words[begin] >> 32;)
            end++;
        if (end - begin == 1)
            continue;
        for (size_t i = begin; i < end; i++) {
            uint32_t index = (uint32_t)words[i];
            words[i] = sortable_bits(values[index * stride]) << 32 | index;
        }
        sort_words(words + begin, spare, end - begin);
    }
    for (size_t i = 0; i < count; i++)
        order[i] = (uint32_t)words[i];
}
