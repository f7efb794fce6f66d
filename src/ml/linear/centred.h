/* A data matrix less its mean, without a copy of it.  Not installed. */
#ifndef GLY_ML_LINEAR_CENTRED_H
#define GLY_ML_LINEAR_CENTRED_H

#include "ml/core/base.h"

/* Rows are centred BLOCK at a time.  That many products of whole numbers up to BYTE add up to less
 * than 2^24, so floats hold them exactly. */
enum { BLOCK = 256, BYTE = 255 };

/* C: the given ROWS and the columns KEPT of X, less ORIGIN, times WEIGHT. */
struct centred {
    const gsl_matrix *x;
    size_t height, width;
    const size_t *rows;   /* NULL for all, in order */
    const uint32_t *kept; /* the same */
    const double *origin; /* the mean of each kept column */
    const double *weight; /* for each kept column; NULL for ones */
    bool bytes;           /* each column holds whole numbers, at most BYTE apart */
};

/* The column of X that is column J of C. */
static inline size_t column_of(const struct centred *c, size_t j)
{
    return c->kept ? c->kept[j] : j;
}

/* Writes COUNT rows of C, from FIRST on, to TO. */
void gly_centred_rows(const struct centred *c, size_t first, size_t count, double *to);

/* Sets the lower triangle of SCATTER to that of C'C, in O(height width^2), and the rest to 0. */
void gly_centred_scatter(const struct centred *c, double *scatter);

#endif
