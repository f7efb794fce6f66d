/* Z'Z, summed a block of rows at a time. */
#ifndef GLY_ML_LINEAR_GRAM_H
#define GLY_ML_LINEAR_GRAM_H

#include <stddef.h>

/* Room for ROWS rows of WIDTH numbers, for g_free(). */
double *gly_gram_block(size_t rows, size_t width);

/* Adds the lower triangle of Z'Z to GRAM, where Z is the first ROWS rows of such a BLOCK. */
void gly_gram_add(const double *block, size_t rows, size_t width, double *gram);

/* What one row costs, for gly_parallel_sum(). */
static inline size_t gly_gram_cost(size_t width)
{
    return width + width * width / 8;
}

#endif
