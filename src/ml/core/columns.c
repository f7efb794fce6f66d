#include "ml/core/columns.h"

#include "ml/core/parallel.h"
#include "ml/core/rows.h"

/* Works on differences from the first row, which keeps the digits of data far from the origin.
 * FRACTIONS adds up their distances from whole numbers. */
GLY_DISPATCH static void scan(const gsl_matrix *x, size_t begin, size_t end, double *restrict sum,
                              double *restrict low, double *restrict high,
                              double *restrict fractions)
{
    const double *first = gly_row(x, 0), rounder = 0x1.8p52;
    for (size_t i = begin, d = x->size2; i < end; i += 4) {
        const double *rows[4]; /* the first row, which changes nothing, makes up the last four */
#pragma GCC unroll 4
        for (size_t k = 0; k < 4; k++)
            rows[k] = i + k < end ? gly_row(x, i + k) : first;
#pragma omp simd
        for (size_t j = 0; j < d; j++) {
            double total = sum[j], least = low[j], most = high[j], parts = fractions[j];
#pragma GCC unroll 4
            for (size_t k = 0; k < 4; k++) {
                double offset = rows[k][j] - first[j];
                total += offset;
                least = offset < least ? offset : least;
                most = offset > most ? offset : most;
                parts += fabs((offset + rounder) - rounder - offset);
            }
            sum[j] = total;
            low[j] = least;
            high[j] = most;
            fractions[j] = parts;
        }
    }
}

/* Each range of BLOCK rows has a row of FOUND, which holds the four results of scan(), and a
 * cache line to spare. */
struct survey {
    const gsl_matrix *x;
    size_t block;
    gsl_matrix *found;
};

static void scan_range(void *context, size_t begin, size_t end)
{
    const struct survey *job = context;
    double *found = gly_row(job->found, begin / job->block);
    size_t d = job->x->size2;
    scan(job->x, begin, end, found, found + d, found + 2 * d, found + 3 * d);
}

gly_columns *gly_columns_survey(const gsl_matrix *x, GError **error)
{
    size_t n = x->size1, d = x->size2;
    if ((n == 0 || d == 0) && !gly_check_matrix(x, false, error))
        return NULL;

    size_t block = gly_block_size(n, d);
    g_autoptr(gsl_matrix) found = gsl_matrix_calloc(gly_block_count(n, block), 4 * d + 8);
    gly_parallel_blocks(n, block, scan_range, &(struct survey){x, block, found});

    g_autoptr(gly_columns) columns = g_new(gly_columns, 1);
    *columns = (gly_columns){g_new(double, d), g_new(uint32_t, d), .whole = true};
    bool finite = true;
    for (size_t j = 0, last = d; j < d; j++) {
        double sum = 0, low = 0, high = 0;
        for (size_t range = 0; range < found->size1; range++) {
            const double *own = gly_row(found, range) + j;
            sum += own[0];
            low = MIN(low, own[d]);
            high = MAX(high, own[2 * d]);
            columns->whole &= own[3 * d] == 0;
        }
        columns->mean[j] = gly_row(x, 0)[j] + sum / (double)n;
        columns->order[high > low ? columns->varying++ : --last] = j;
        columns->widest = MAX(columns->widest, high - low);
        finite &= isfinite(columns->mean[j]) != 0;
    }
    if (!finite && !gly_check_matrix(x, false, error))
        return NULL;
    if (!finite || columns->widest > 1e140 || (columns->varying && columns->widest < 1e-140)) {
        g_set_error(error, GLY_ML_ERROR, GLY_ML_ERROR_INPUT,
                    "the values differ by %g, which is too %s to square; rescale the features",
                    columns->widest, columns->widest < 1 ? "little" : "much");
        return NULL;
    }
    return g_steal_pointer(&columns);
}

void gly_columns_free(gly_columns *columns)
{
    if (!columns)
        return;
    g_free(columns->mean);
    g_free(columns->order);
    g_free(columns);
}
