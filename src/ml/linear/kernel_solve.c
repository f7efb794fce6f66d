/* Solves (K + lambda I) alpha = y.  Most of a smooth kernel matrix is explained by a few of its
 * columns, and their Nystrom approximation makes conjugate gradients converge in a few dozen
 * products with K (Cutajar and others, 2016).  Small systems, and those on which the iteration is
 * slow, are factored instead. */
#include "ml/linear/kernel.h"

#include <lapacke.h>

#include "ml/core/pages.h"
#include "ml/core/parallel.h"
#include "ml/core/resample.h"
#include "ml/linear/cholesky.h"
#include "ml/linear/dense.h"
#include "ml/linear/gram.h"
#include "ml/linear/model.h"

enum {
    FEW_SAMPLES = 1500,
    SAMPLES_PER_LANDMARK = 12,
    TILE_ROWS = 128,
    TILE_COLUMNS = 256,
    TOGETHER = 8,
    BANDS = 8, /* tasks in a product with K */
};

static const double TOLERANCE = 1e-7; /* on the residual, relative to y */

/* The lower triangle of K + lambda I, by rows that are either packed or n apart. */
struct triangle {
    const gly_kernel *kernel;
    size_t n;
    bool packed;
    double *data;
};

GLY_INLINE double *triangle_row(const struct triangle *k, size_t i)
{
    return k->data + (k->packed ? i * (i + 1) / 2 : i * k->n);
}

static void fill_rows(void *context, size_t begin, size_t end)
{
    const struct triangle *k = context;
    const gsl_matrix *samples = k->kernel->samples;
    gsl_matrix_const_view points =
        gsl_matrix_const_submatrix(samples, begin, 0, end - begin, samples->size2);
    g_autofree double *buffer = g_new(double, (end - begin) * MIN(end, TILE_COLUMNS));
    for (size_t first = 0; first < end; first += TILE_COLUMNS) {
        size_t count = MIN(TILE_COLUMNS, end - first);
        gsl_matrix_view tile = gsl_matrix_view_array(buffer, end - begin, count);
        gly_kernel_tile(k->kernel, &points.matrix, first, &tile.matrix);
        for (size_t i = MAX(begin, first); i < end; i++)
            memcpy(triangle_row(k, i) + first, buffer + (i - begin) * count,
                   MIN(count, i + 1 - first) * sizeof *buffer);
    }
    for (size_t i = begin; i < end; i++)
        triangle_row(k, i)[i] += k->kernel->settings.lambda;
}

static struct triangle triangle_new(const gly_kernel *kernel, bool packed)
{
    size_t n = kernel->samples->size1, count = packed ? n * (n + 1) / 2 : n * n;
    struct triangle k = {kernel, n, packed, g_new(double, count)};
    if (packed) /* of a square, half is never touched */
        gly_huge_pages(k.data);
    gly_parallel_blocks(n, TILE_ROWS, fill_rows, &k);
    return k;
}

/* Adds the part of Kv that rows BEGIN to END of the triangle and their mirror images give.  Several
 * rows go TOGETHER, so that V and SUM are read once for all of them. */
GLY_DISPATCH static void multiply_rows(const struct triangle *k, size_t begin, size_t end,
                                       const double *v, double *restrict sum)
{
    for (size_t i = begin; i < end; i += TOGETHER) {
        size_t rows = MIN(TOGETHER, end - i), shared = rows == TOGETHER ? i - i % 4 : 0;
        quad dots[TOGETHER] = {{0}};
        for (size_t j = 0; j < shared; j += 4) {
            quad mirrored = QUAD(sum + j);
#pragma GCC unroll 8
            for (size_t r = 0; r < TOGETHER; r++) {
                quad entries = QUAD(triangle_row(k, i + r) + j);
                dots[r] += entries * QUAD(v + j);
                mirrored += entries * v[i + r];
            }
            *(quad *)(sum + j) = mirrored;
        }
        for (size_t r = 0; r < rows; r++) {
            const double *rest = triangle_row(k, i + r) + shared;
            add_scaled(sum + shared, v[i + r], rest, i + r - shared);
            sum[i + r] += QUAD_SUM(dots[r]) + dot(rest, v + shared, i + r + 1 - shared);
        }
    }
}

struct product {
    const struct triangle *k;
    const double *v;
};

/* The bands have equal areas. */
static void multiply_bands(void *context, size_t begin, size_t end, double *sum)
{
    const struct product *p = context;
    double n = (double)p->k->n;
    multiply_rows(p->k, (size_t)(n * sqrt((double)begin / BANDS)),
                  (size_t)(n * sqrt((double)end / BANDS)), p->v, sum);
}

static void multiply(const struct triangle *k, const double *v, double *result)
{
    gly_parallel_sum(BANDS, k->n * k->n / 2 / BANDS, multiply_bands, &(struct product){k, v},
                     result, k->n);
}

/* K + lambda I is near FF' + D, where F = K[:, S] L^-T for landmarks S with K[S, S] = LL', and the
 * diagonal matrix D makes the diagonals agree.  With G = D^-1/2 F, its inverse is
 * D^-1/2 (I - G (I + G'G)^-1 G') D^-1/2. */
struct nystrom {
    const struct triangle *k;
    size_t m;
    gly_kernel landmarks;
    double *g, *scale, *factor;
};

static void nystrom_rows(void *context, size_t begin, size_t end)
{
    const struct nystrom *p = context;
    const gly_kernel *kernel = p->k->kernel;
    size_t m = p->m;
    gsl_matrix_const_view points =
        gsl_matrix_const_submatrix(kernel->samples, begin, 0, end - begin, kernel->samples->size2);
    gsl_matrix_view f = gsl_matrix_view_array(p->g + begin * m, end - begin, m);
    gly_kernel_tile(&p->landmarks, &points.matrix, 0, &f.matrix);
    cblas_dtrmm(CblasRowMajor, CblasRight, CblasLower, CblasTrans, CblasNonUnit, end - begin, m, 1,
                p->factor, m, f.matrix.data, m);
    for (size_t i = begin; i < end; i++) {
        double *row = p->g + i * m, rest = triangle_row(p->k, i)[i] - dot(row, row, m);
        p->scale[i] = 1 / sqrt(fmax(rest, kernel->settings.lambda));
        cblas_dscal(m, p->scale[i], row, 1);
    }
}

static void add_gram(void *context, size_t begin, size_t end, double *gram)
{
    const struct nystrom *p = context;
    cblas_dsyrk(CblasRowMajor, CblasLower, CblasTrans, p->m, end - begin, 1, p->g + begin * p->m,
                p->m, 1, gram, p->m);
}

static struct nystrom nystrom_new(const struct triangle *k)
{
    size_t n = k->n, m = n / SAMPLES_PER_LANDMARK, d = k->kernel->samples->size2;
    g_autoptr(gsl_matrix) chosen = gsl_matrix_alloc(m, d);
    g_autofree double *squares = g_new(double, m);
    for (size_t j = 0, i = 0, step = gly_scattering_step(n); j < m; j++, i = (i + step) % n) {
        memcpy(gly_row(chosen, j), gly_row(k->kernel->samples, i), d * sizeof(double));
        squares[j] = k->kernel->squares[i];
    }
    struct nystrom p = {k, m, .landmarks = {k->kernel->settings, NULL, chosen, squares}};
    p.g = gly_huge_pages(g_malloc_n(n * m + n + m * m, sizeof *p.g));
    p.scale = p.g + n * m;
    p.factor = p.scale + n;

    gsl_matrix_view square = gsl_matrix_view_array(p.factor, m, m);
    gly_kernel_tile(&p.landmarks, chosen, 0, &square.matrix);
    gly_cholesky(p.factor, m, 1e-10);
    gly_invert_triangle(p.factor, m, m);
    gly_parallel_blocks(n, 512, nystrom_rows, &p);

    gly_parallel_sum(n, gly_gram_cost(m), add_gram, &p, p.factor, m * m);
    gsl_matrix_add_diagonal(&square.matrix, 1);
    gly_cholesky(p.factor, m, 0);
    return p;
}

struct correction {
    const struct nystrom *p;
    double *z, *small;
};

/* These two multiply by G' and by G, some rows at a time. */
static void gather(void *context, size_t begin, size_t end, double *small)
{
    const struct correction *c = context;
    size_t m = c->p->m;
    cblas_dgemv(CblasRowMajor, CblasTrans, end - begin, m, 1, c->p->g + begin * m, m, c->z + begin,
                1, 1, small, 1);
}

static void subtract(void *context, size_t begin, size_t end)
{
    const struct correction *c = context;
    size_t m = c->p->m;
    cblas_dgemv(CblasRowMajor, CblasNoTrans, end - begin, m, -1, c->p->g + begin * m, m, c->small,
                1, 1, c->z + begin, 1);
}

static void precondition(const struct nystrom *p, const double *residual, double *z)
{
    size_t n = p->k->n, m = p->m;
    g_autofree double *small = g_new(double, m);
    struct correction correction = {p, z, small};
    for (size_t i = 0; i < n; i++)
        z[i] = p->scale[i] * residual[i];
    gly_parallel_sum(n, m, gather, &correction, small, m);
    gly_cholesky_solve(p->factor, m, small);
    gly_parallel_blocks(n, gly_block_size(n, m), subtract, &correction);
    for (size_t i = 0; i < n; i++)
        z[i] *= p->scale[i];
}

/* Gives up as soon as the pace so far shows that BUDGET steps will not do.  ALPHA starts at 0. */
static bool conjugate_gradients(const struct nystrom *p, const double *y, double *alpha,
                                size_t budget, size_t *iterations)
{
    size_t n = p->k->n;
    g_autofree double *residual = g_new0(double, 3 * n);
    double *direction = residual + n, *work = direction + n;
    memcpy(residual, y, n * sizeof *y);
    double start = dot(y, y, n), last = INFINITY;
    for (size_t step = 0;; step++, ++*iterations) {
        double left = start > 0 ? sqrt(dot(residual, residual, n) / start) : 0;
        if (left <= TOLERANCE)
            return true;
        if (step > budget / 4 && !(left <= pow(TOLERANCE, (double)step / (double)budget - 0.25)))
            return false;

        precondition(p, residual, work);
        double product = dot(residual, work, n);
        for (size_t i = 0; i < n; i++)
            direction[i] = work[i] + product / last * direction[i];
        last = product;
        multiply(p->k, direction, work);
        double t = product / dot(direction, work, n);
        add_scaled(alpha, t, direction, n);
        add_scaled(residual, -t, work, n);
    }
}

static bool solve_by_iteration(const gly_kernel *kernel, gsl_matrix *targets, size_t *iterations)
{
    /* Factoring costs about as much as n / 30 products. */
    size_t n = targets->size2, budget = n / (30 * targets->size1);
    if (n <= FEW_SAMPLES || budget < 30)
        return false;
    struct triangle k = triangle_new(kernel, true);
    struct nystrom p = nystrom_new(&k);
    g_autoptr(gsl_matrix) alpha = gsl_matrix_calloc(targets->size1, n);
    bool solved = true;
    for (size_t r = 0; solved && r < targets->size1; r++)
        solved =
            conjugate_gradients(&p, gly_row(targets, r), gly_row(alpha, r), budget, iterations);
    if (solved)
        gsl_matrix_memcpy(targets, alpha);
    g_free(p.g);
    g_free(k.data);
    return solved;
}

bool gly_kernel_solve(const gly_kernel *kernel, gsl_matrix *targets, size_t *iterations,
                      GError **error)
{
    *iterations = 0;
    if (solve_by_iteration(kernel, targets, iterations))
        return true;

    *iterations = 0;
    struct triangle k = triangle_new(kernel, false);
    bool finite = true;
    for (size_t i = 0; i < k.n; i++)
        finite &= isfinite(triangle_row(&k, i)[i]) != 0;
    bool solved = finite && LAPACKE_dposv_work(LAPACK_COL_MAJOR, 'U', k.n, targets->size1, k.data,
                                               k.n, targets->data, targets->tda) == 0;
    g_free(k.data);
    if (!finite)
        return gly_linear_overflow(error);
    if (!solved)
        g_set_error(error, GLY_ML_ERROR, GLY_ML_ERROR_SINGULAR,
                    "lambda is lost in the rounding of the kernel matrix; raise it, or scale the "
                    "features");
    return solved;
}
