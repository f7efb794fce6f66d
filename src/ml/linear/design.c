#include "ml/linear/design.h"

#include "ml/core/pages.h"
#include "ml/core/parallel.h"
#include "ml/linear/dense.h"
#include "ml/linear/gram.h"

#include <gsl/gsl_pow_int.h>
#include <gsl/gsl_sort_double.h>

enum {
    FEW_COLUMNS = 8,
    PROBES = 7,
    FAR = 1000,
    BLOCK = 128, /* rows or columns that are centred at a time, so that they stay in the cache */
};

/* One huge value drags the MEAN of column J far from all the others.  A solver that then gives that
 * row no weight could not tell the column from the intercept, so it gets a typical value instead.
 */
static double choose_centre(const gsl_matrix *x, size_t j, double mean, enum design_form form)
{
    if (form != DESIGN_REDUCED || x->size1 < PROBES)
        return mean;
    double probes[PROBES];
    for (size_t k = 0; k < PROBES; k++)
        probes[k] = gly_row(x, k * x->size1 / PROBES)[j];
    gsl_sort(probes, 1, PROBES);
    double median = probes[PROBES / 2], spread = probes[PROBES - 2] - probes[1];
    return fabs(mean - median) > FAR * (spread > 0 ? spread : 1) ? median : mean;
}

GLY_DISPATCH static void copy_columns(gly_design *design, enum design_form form)
{
    size_t n = design->n, stride = design->x->tda;
    double *restrict column = design->columns;
#pragma omp simd
    for (size_t i = 0; i < n; i++)
        column[i] = 1;
    for (size_t j = 0; j + 1 < design->p; j++) {
        const double *source = design->x->data + j;
        column += n;
#pragma omp simd
        for (size_t i = 0; i < n; i++)
            column[i] = source[i * stride];
        double centre = design->centre[j] =
            form == DESIGN_PLAIN ? 0 : choose_centre(design->x, j, mean_of(column, n), form);
#pragma omp simd
        for (size_t i = 0; i < n; i++)
            column[i] -= centre;
    }
}

/* One of the products with Z, for gly_parallel_sum() and gly_parallel_blocks(). */
struct product {
    const gly_design *design;
    const double *factors; /* one for each row, or for each column */
    double *scores;
};

/* Adds those rows of Z, times their factors or else ones. */
GLY_DISPATCH static void add_rows(void *context, size_t begin, size_t end, double *restrict sum)
{
    const struct product *job = context;
    const gsl_matrix x = *job->design->x;
    const double *centre = job->design->centre, *weights = job->factors;
    for (size_t i = begin; i < end; i += 4) {
        const double *row[4];
        double w[4];
#pragma GCC unroll 4
        for (size_t k = 0; k < 4; k++) {
            row[k] = gly_row(&x, MIN(i + k, end - 1));
            w[k] = i + k >= end ? 0 : weights ? weights[i + k] : 1;
        }
        sum[0] += (w[0] + w[1]) + (w[2] + w[3]);
#pragma omp simd
        for (size_t j = 0; j < x.size2; j++)
            sum[j + 1] += w[0] * (row[0][j] - centre[j]) + w[1] * (row[1][j] - centre[j]) +
                          w[2] * (row[2][j] - centre[j]) + w[3] * (row[3][j] - centre[j]);
    }
}

void gly_design_init(gly_design *design, const gsl_matrix *x, enum design_form form)
{
    *design = (gly_design){.n = x->size1, .x = x};
    if (form == DESIGN_REDUCED && x->size2 > x->size1) {
        design->span = gly_span_new(x);
        x = design->x = design->span->coordinates;
    }
    size_t n = x->size1, d = x->size2;
    design->p = d + 1;
    if (design->p <= FEW_COLUMNS) {
        design->centre = gly_huge_pages(g_new(double, d + n * design->p));
        design->columns = design->centre + d;
        copy_columns(design, form);
        return;
    }
    design->centre = g_new0(double, d);
    if (form == DESIGN_PLAIN)
        return;
    /* Measured from the first row, the mean of a constant column is exact. */
    memcpy(design->centre, x->data, d * sizeof(double));
    g_autofree double *sum = g_new(double, design->p);
    gly_design_combine(design, NULL, sum);
    for (size_t j = 0; j < d; j++)
        design->centre[j] = choose_centre(x, j, x->data[j] + sum[j + 1] / (double)n, form);
}

void gly_design_clear(gly_design *design)
{
    g_free(design->centre);
    if (design->span)
        gly_span_free(design->span);
}

double gly_design_square(const gly_design *design, size_t i)
{
    double square = 0;
    for (size_t j = 0; j + 1 < design->p; j++)
        square += gsl_pow_2(gly_row(design->x, i)[j] - design->centre[j]);
    return square;
}

GLY_DISPATCH static void apply_columns(const gly_design *design, const double *theta,
                                       double *restrict scores)
{
    size_t n = design->n;
#pragma omp simd
    for (size_t i = 0; i < n; i++)
        scores[i] = theta[0] + theta[1] * design->columns[n + i];
    for (size_t j = 2; j < design->p; j++)
        add_scaled(scores, theta[j], design->columns + j * n, n);
}

GLY_DISPATCH static void apply_rows(void *context, size_t begin, size_t end)
{
    const struct product *job = context;
    const gly_design *design = job->design;
    const double *theta = job->factors, *w = theta + 1, *centre = design->centre;
    double *restrict scores = job->scores;
    for (size_t i = begin, d = design->p - 1; i < end; i++) {
        const double *row = gly_row(design->x, i);
        quad even = {0}, odd = {0};
        size_t j = 0;
        for (; j + 8 <= d; j += 8) {
            even += (QUAD(row + j) - QUAD(centre + j)) * QUAD(w + j);
            odd += (QUAD(row + j + 4) - QUAD(centre + j + 4)) * QUAD(w + j + 4);
        }
        even += odd;
        double sum = theta[0] + QUAD_SUM(even);
        for (; j < d; j++)
            sum += (row[j] - centre[j]) * w[j];
        scores[i] = sum;
    }
}

void gly_design_apply(const gly_design *design, const double *theta, double *scores)
{
    if (design->columns)
        apply_columns(design, theta, scores);
    else
        gly_parallel_blocks(design->n, gly_block_size(design->n, design->p), apply_rows,
                            &(struct product){design, theta, scores});
}

GLY_DISPATCH static void combine_columns(const gly_design *design, const double *weights,
                                         double *sum)
{
    for (size_t j = 0; j < design->p; j++)
        sum[j] = dot(design->columns + j * design->n, weights, design->n);
}

void gly_design_combine(const gly_design *design, const double *weights, double *sum)
{
    if (design->columns)
        combine_columns(design, weights, sum);
    else
        gly_parallel_sum(design->n, design->p, add_rows,
                         &(struct product){design, .factors = weights}, sum, design->p);
}

GLY_DISPATCH static void gram_of_columns(const gly_design *design, const double *weights,
                                         double *gram)
{
    size_t n = design->n, p = design->p;
    double weighted[BLOCK];
    for (size_t first = 0; first < n; first += BLOCK) {
        size_t size = MIN(BLOCK, n - first);
        for (size_t j = 0; j < p; j++) {
            const double *column = design->columns + j * n + first;
            if (weights) {
#pragma omp simd
                for (size_t i = 0; i < size; i++)
                    weighted[i] = weights[first + i] * column[i];
                column = weighted;
            }
            for (size_t k = j; k < p; k++)
                gram[k * p + j] += dot(column, design->columns + k * n + first, size);
        }
    }
}

/* OUT = FACTOR (x_i - centre), for COUNT features from FIRST. */
GLY_INLINE void centre_row(const gly_design *design, size_t i, size_t first, size_t count,
                           double factor, double *restrict out)
{
    const double *row = gly_row(design->x, i) + first, *centre = design->centre + first;
#pragma omp simd
    for (size_t j = 0; j < count; j++)
        out[j] = factor * (row[j] - centre[j]);
}

GLY_DISPATCH static void gram_of_rows(void *context, size_t begin, size_t end, double *gram)
{
    const gly_design *design = ((const struct product *)context)->design;
    const double *weights = ((const struct product *)context)->factors;
    size_t p = design->p;
    g_autofree double *block = gly_gram_block(MIN(end - begin, BLOCK), p);
    for (size_t i = begin; i < end;) {
        size_t size = 0;
        for (; i < end && size < BLOCK; i++)
            if (!weights || weights[i] != 0) {
                double *out = block + size++ * p;
                out[0] = weights ? sqrt(weights[i]) : 1;
                centre_row(design, i, 0, p - 1, out[0], out + 1);
            }
        gly_gram_add(block, size, p, gram);
    }
}

void gly_design_gram(const gly_design *design, const double *weights, double penalty, double *gram)
{
    size_t p = design->p;
    if (design->columns)
        gram_of_columns(design, weights, memset(gram, 0, p * p * sizeof *gram));
    else
        gly_parallel_sum(design->n, gly_gram_cost(p), gram_of_rows,
                         &(struct product){design, .factors = weights}, gram, p * p);
    for (size_t j = 1; j < p; j++)
        gram[j * p + j] += penalty;
}

double *gly_design_whitened(const gly_design *design, const double *l)
{
    size_t p = design->p;
    double *z = gly_huge_pages(g_malloc_n(design->n * p, sizeof *z));
    for (size_t i = 0; i < design->n; i++) {
        z[i * p] = 1;
        centre_row(design, i, 0, p - 1, 1, z + i * p + 1);
    }
    cblas_dtrsm(CblasRowMajor, CblasRight, CblasLower, CblasTrans, CblasNonUnit, design->n, p, 1, l,
                p, z, p);
    return z;
}

void gly_design_inner_products(const gly_design *design, double *products)
{
    size_t n = design->n, d = design->p - 1;
    g_autofree double *block = g_new(double, MIN(d, BLOCK) * n);
    memset(products, 0, n * n * sizeof *products);
    for (size_t first = 0; first < d; first += BLOCK) {
        size_t size = MIN(BLOCK, d - first);
        for (size_t i = 0; i < n; i++)
            centre_row(design, i, first, size, 1, block + i * size);
        cblas_dsyrk(CblasRowMajor, CblasLower, CblasNoTrans, n, size, 1, block, size, 1, products,
                    n);
    }
}

void gly_design_restore(const gly_design *design, const double *theta, double *original)
{
    original[0] = theta[0] - row_dot(theta + 1, design->centre, design->p - 1);
    if (design->span)
        gly_span_leave(design->span, theta + 1, original);
    else
        memcpy(original + 1, theta + 1, (design->p - 1) * sizeof *theta);
}
