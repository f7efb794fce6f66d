#include "ml/linear/centred.h"

#include "ml/core/parallel.h"
#include "ml/linear/gram.h"

GLY_INLINE const double *source_row(const struct centred *c, size_t i)
{
    return gly_row(c->x, c->rows ? c->rows[i] : i);
}

GLY_DISPATCH static void centre_rows(const struct centred *c, size_t first, size_t count,
                                     double *restrict to)
{
    const struct centred own = *c;
    for (size_t i = first; i < first + count; i++, to += own.width) {
        const double *row = source_row(&own, i);
        if (own.kept)
            for (size_t j = 0; j < own.width; j++)
                to[j] = row[own.kept[j]] - own.origin[j];
        else
            for (size_t j = 0; j < own.width; j++)
                to[j] = row[j] - own.origin[j];
        if (own.weight)
            for (size_t j = 0; j < own.width; j++)
                to[j] *= own.weight[j];
    }
}

void gly_centred_rows(const struct centred *c, size_t first, size_t count, double *to)
{
    centre_rows(c, first, count, to);
}

static void scatter_reals(void *context, size_t begin, size_t end, double *sum)
{
    const struct centred *c = context;
    g_autofree double *block = gly_gram_block(MIN(BLOCK, end - begin), c->width);
    for (size_t first = begin; first < end; first += BLOCK) {
        size_t count = MIN(BLOCK, end - first);
        centre_rows(c, first, count, block);
        gly_gram_add(block, count, c->width, sum);
    }
}

/* Moves the lower triangle PART into SUM, and leaves zeros. */
GLY_DISPATCH_WIDE static void drain(float *restrict part, double *restrict sum, size_t width)
{
    for (size_t a = 0; a < width; a++)
        for (size_t at = a * width; at <= a * width + a; at++) {
            sum[at] += part[at];
            part[at] = 0;
        }
}

GLY_DISPATCH static void narrow(const double *restrict row, size_t width, float *restrict to)
{
    for (size_t j = 0; j < width; j++)
        to[j] = (float)row[j];
}

static void scatter_bytes(void *context, size_t begin, size_t end, double *sum)
{
    const struct centred *c = context;
    size_t width = c->width;
    g_autofree double *row = g_new(double, width);
    g_autofree float *block = g_new(float, MIN(BLOCK, end - begin) * width);
    g_autofree float *part = g_malloc0_n(width * width, sizeof *part);
    for (size_t first = begin; first < end; first += BLOCK) {
        size_t count = MIN(BLOCK, end - first);
        for (size_t i = 0; i < count; i++) {
            centre_rows(c, first + i, 1, row);
            narrow(row, width, block + i * width);
        }
        cblas_ssyrk(CblasRowMajor, CblasLower, CblasTrans, width, count, 1, block, width, 1, part,
                    width);
        drain(part, sum, width);
    }
}

/* Data such as pixels are centred on the nearest whole numbers, which lets single precision do the
 * work exactly.  The sum is corrected and weighted afterwards. */
void gly_centred_scatter(const struct centred *c, double *scatter)
{
    size_t n = c->height, p = c->width;
    struct centred whole = *c;
    if (!c->bytes) {
        gly_parallel_sum(n, gly_gram_cost(p), scatter_reals, &whole, scatter, p * p);
        return;
    }
    g_autofree double *origin = g_new(double, p), *shift = g_new(double, p);
    for (size_t j = 0; j < p; j++) {
        double first = source_row(c, 0)[column_of(c, j)];
        origin[j] = first + round(c->origin[j] - first);
        shift[j] = c->origin[j] - origin[j];
    }
    whole.origin = origin;
    whole.weight = NULL;
    gly_parallel_sum(n, gly_gram_cost(p), scatter_bytes, &whole, scatter, p * p);
    cblas_dsyr(CblasRowMajor, CblasLower, p, -(double)n, shift, 1, scatter, p);
    for (size_t a = 0; c->weight && a < p; a++)
        for (size_t b = 0; b <= a; b++)
            scatter[a * p + b] *= c->weight[a] * c->weight[b];
}
