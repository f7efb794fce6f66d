#include "ml/linear/cholesky.h"

#include <lapacke.h>

#include "ml/linear/dense.h"

enum { SMALL = 16, ABREAST = 16 };

/* A pivot so large that its unknown, and its effect on the others, come out as zero. */
static const double DROPPED = 1e120;

/* Factors the SIZE x SIZE block at A, whose rows are P apart. */
GLY_DISPATCH static size_t factor_block(double *a, size_t size, size_t p, const double *least)
{
    size_t dropped = 0;
    for (size_t j = 0; j < size; j++) {
        double *row = a + j * p, pivot = row[j] - row_dot(row, row, j);
        bool sound = pivot > least[j];
        dropped += !sound;
        row[j] = sound ? sqrt(pivot) : DROPPED;
        double inverse = sound ? 1 / row[j] : 0;
        for (size_t i = j + 1; i < size; i++)
            a[i * p + j] = (a[i * p + j] - row_dot(a + i * p, row, j)) * inverse;
    }
    return dropped;
}

/* Where a matrix of SIZE rows is cut in two. */
static size_t half_of(size_t size)
{
    return (size + 8) / 16 * 8;
}

/* As divide(), for a SMALL triangle.  On many processors, OpenBLAS's is several times slower. */
GLY_DISPATCH static void divide_by_small(double *b, size_t rows, const double *l, size_t size,
                                         size_t p)
{
    for (size_t first = 0; first < rows; first += ABREAST) {
        size_t count = MIN(ABREAST, rows - first);
        double solved[SMALL][ABREAST];
        for (size_t j = 0; j < size; j++) {
            double column[ABREAST], inverse = 1 / l[j * p + j];
#pragma GCC unroll 16
            for (size_t i = 0; i < ABREAST; i++)
                column[i] = b[(first + MIN(i, count - 1)) * p + j];
            for (size_t k = 0; k < j; k++)
#pragma GCC unroll 4
                for (size_t i = 0; i < ABREAST; i++)
                    column[i] -= l[j * p + k] * solved[k][i];
            for (size_t i = 0; i < ABREAST; i++)
                solved[j][i] = column[i] * inverse;
        }
        for (size_t i = 0; i < count; i++)
            for (size_t j = 0; j < size; j++)
                b[(first + i) * p + j] = solved[j][i];
    }
}

/* Multiplies the ROWS x SIZE block B by the inverse of L'.  The rows of both are P apart. */
static void divide(double *b, size_t rows, const double *l, size_t size, size_t p)
{
    if (size <= SMALL) {
        divide_by_small(b, rows, l, size, p);
        return;
    }
    size_t top = half_of(size), rest = size - top;
    divide(b, rows, l, top, p);
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, rows, rest, top, -1, b, p, l + top * p, p,
                1, b + top, p);
    divide(b + top, rows, l + top * p + top, rest, p);
}

/* The factor of [A B'; B C] is [L 0; M N], where LL' = A, ML' = B and NN' = C - MM'. */
static size_t factor(double *a, size_t size, size_t p, const double *least)
{
    if (size <= SMALL)
        return factor_block(a, size, p, least);
    size_t top = half_of(size), rest = size - top, dropped = factor(a, top, p, least);
    double *b = a + top * p, *c = b + top;
    divide(b, rest, a, top, p);
    cblas_dsyrk(CblasRowMajor, CblasLower, CblasNoTrans, rest, top, -1, b, p, 1, c, p);
    return dropped + factor(c, rest, p, least + top);
}

/* LAPACK's routine stops at the first bad pivot, where Newton's method and the interior-point
 * method must go on (Wright, 1999). */
size_t gly_cholesky(double *a, size_t p, double tolerance)
{
    double few[SMALL]; /* tiny systems come by the million */
    g_autofree double *many = p > SMALL ? g_new(double, p) : NULL;
    double *least = many ? many : few;
    for (size_t j = 0; j < p; j++)
        least[j] = tolerance * a[j * p + j];
    return factor(a, p, p, least);
}

GLY_DISPATCH static void substitute(const double *l, size_t p, double *b)
{
    for (size_t i = 0; i < p; i++)
        b[i] = (b[i] - row_dot(l + i * p, b, i)) / l[i * p + i];
    for (size_t i = p; i-- > 0;) {
        b[i] = l[i * p + i] == DROPPED ? 0 : b[i] / l[i * p + i];
        add_scaled(b, -b[i], l + i * p, i);
    }
}

void gly_cholesky_solve(const double *l, size_t p, double *b)
{
    substitute(l, p, b);
}

/* The inverse of [A 0; B C] is [A^-1 0; -C^-1 B A^-1 C^-1].  LAPACK's routine turns to matrix
 * products only at sizes far above those of cross-validation. */
void gly_invert_triangle(double *l, size_t size, size_t p)
{
    if (size <= SMALL) {
        LAPACKE_dtrtri_work(LAPACK_COL_MAJOR, 'U', 'N', size, l, p);
        return;
    }
    size_t top = half_of(size), rest = size - top;
    double *b = l + top * p, *c = b + top;
    gly_invert_triangle(l, top, p);
    gly_invert_triangle(c, rest, p);
    cblas_dtrmm(CblasRowMajor, CblasRight, CblasLower, CblasNoTrans, CblasNonUnit, rest, top, 1, l,
                p, b, p);
    cblas_dtrmm(CblasRowMajor, CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, rest, top, -1, c,
                p, b, p);
}
