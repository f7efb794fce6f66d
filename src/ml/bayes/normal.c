/* With the centred rows in Z and a diagonal ridge R, the covariance is Z'Z / n + R = LL', and the
 * squared distance of a centred row x is |L^-1 x|^2.
 *
 * A wide class puts A = Z R^-1/2 / sqrt(n) and u = R^-1/2 x, and factorises the small matrix
 * I + AA' = LL' instead.  The squared distance is then |u|^2 - |L^-1 A u|^2. */
#include "ml/bayes/normal.h"

#include "ml/core/pages.h"
#include "ml/linear/centred.h"
#include "ml/linear/cholesky.h"
#include "ml/linear/dense.h"

#include <float.h>

/* A feature that the earlier ones explain up to this share of its variance is a copy of them. */
static const double SINGULAR = 1e-12;

/* Adds SHARE of the way from FIRST to ROW to SHIFT.  Returns whether ROW holds only bytes. */
GLY_DISPATCH_WIDE static bool take_in(const double *restrict row, const double *restrict first,
                                      size_t d, double share, double *restrict shift,
                                      double *restrict low, double *restrict high)
{
    size_t bytes = 0;
    for (size_t j = 0; j < d; j++) {
        shift[j] += (row[j] - first[j]) * share;
        low[j] = MIN(low[j], row[j]);
        high[j] = MAX(high[j], row[j]);
        bytes += (row[j] >= 0) & (row[j] <= BYTE) & (row[j] + 0x1p52 - 0x1p52 == row[j]);
    }
    return bytes == d;
}

void gly_normal_locate(struct normal *self, const gsl_matrix *x, const size_t *rows, size_t count)
{
    size_t d = x->size2;
    const double *first = gly_row(x, rows[0]);
    *self = (struct normal){.count = count,
                            .d = d,
                            .mean = g_new0(double, d),
                            .low = g_memdup2(first, d * sizeof *first),
                            .high = g_memdup2(first, d * sizeof *first),
                            .bytes = true,
                            .order = g_new(uint32_t, d),
                            .origin = g_new(double, d),
                            .weight = g_new(double, d)};
    for (size_t i = 0; i < count; i++)
        self->bytes &=
            take_in(gly_row(x, rows[i]), first, d, 1.0 / count, self->mean, self->low, self->high);
    for (size_t j = 0; j < d; j++) {
        self->mean[j] += first[j];
        self->varying += self->low[j] < self->high[j];
    }
    self->wide = 2 * count < self->varying;
}

/* The given ROWS of X, in features FROM to TO - 1 of the order. */
static struct centred centre(const struct normal *self, const gsl_matrix *x, const size_t *rows,
                             size_t count, size_t from, size_t to)
{
    return (struct centred){.x = x,
                            .height = count,
                            .width = to - from,
                            .rows = rows,
                            .kept = self->reordered || from > 0 ? self->order + from : NULL,
                            .origin = self->origin + from,
                            .weight = self->weight + from};
}

void gly_normal_spread(struct normal *self, const gsl_matrix *x, const size_t *rows,
                       const double *inverse_unit, const uint32_t *ranking)
{
    size_t n = self->count, p = self->varying;
    self->inverse_unit = inverse_unit;
    self->spread = gly_huge_pages(g_new(double, normal_entries(self)));
    for (size_t r = 0, front = 0, back = p; r < self->d; r++) {
        size_t j = ranking[r], v = self->low[j] < self->high[j] ? front++ : back++;
        self->order[v] = j;
        self->reordered |= v != j;
        self->origin[v] = self->mean[j];
        self->weight[v] = inverse_unit[j] / sqrt(n);
    }
    struct centred z = centre(self, x, rows, n, 0, p);
    z.bytes = self->bytes;
    if (self->wide)
        gly_centred_rows(&z, 0, n, self->spread);
    else if (p > 0)
        gly_centred_scatter(&z, self->spread);
}

/* Turns the lower triangle of A into the inverse of its Cholesky factor, and adds its logarithmic
 * determinant to SELF's. */
static bool invert_factor(struct normal *self, double *a, size_t size)
{
    if (gly_cholesky(a, size, SINGULAR) > 0)
        return false;
    for (size_t i = 0; i < size; i++)
        self->log_determinant += 2 * log(a[i * size + i]);
    gly_invert_triangle(a, size, size);
    return true;
}

static bool factor_tall(struct normal *self, const double *ridge)
{
    size_t p = self->varying;
    for (size_t v = 0; v < p; v++)
        self->whitener[v * p + v] += ridge[self->order[v]];
    return invert_factor(self, self->whitener, p);
}

static bool factor_wide(struct normal *self, const double *ridge)
{
    size_t n = self->count, p = self->varying;
    double *a = self->whitener;
    for (size_t v = 0; v < p; v++)
        cblas_dscal(n, 1 / sqrt(ridge[self->order[v]]), a + v, p);
    g_autoptr(gsl_matrix) gram = gsl_matrix_alloc(n, n);
    gsl_matrix_set_identity(gram);
    cblas_dsyrk(CblasRowMajor, CblasLower, CblasNoTrans, n, p, 1, a, p, 1, gram->data, n);
    if (!invert_factor(self, gram->data, n))
        return false;
    cblas_dtrmm(CblasRowMajor, CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, n, p, 1,
                gram->data, n, a, p);
    return true;
}

bool gly_normal_factor(struct normal *self, const double *ridge, bool again)
{
    g_free(self->whitener);
    self->whitener = again ? g_memdup2(self->spread, normal_entries(self) * sizeof(double))
                           : g_steal_pointer(&self->spread);
    self->log_determinant = 0;
    for (size_t v = 0; v < self->d; v++) {
        size_t j = self->order[v];
        self->weight[v] = self->inverse_unit[j];
        if (self->wide || v >= self->varying) {
            self->weight[v] /= sqrt(ridge[j]);
            self->log_determinant += log(ridge[j]);
        }
    }
    return isfinite(self->log_determinant) &&
           (self->varying == 0 || (self->wide ? factor_wide : factor_tall)(self, ridge)) &&
           isfinite(self->log_determinant);
}

/* Adds SIGN times the squared length of each of COUNT rows, which are STRIDE apart, to SUMS. */
GLY_DISPATCH static void add_squares(const double *rows, size_t count, size_t length, size_t stride,
                                     double sign, double *sums)
{
    for (size_t i = 0; i < count; i++)
        sums[i] += sign * row_dot(rows + i * stride, rows + i * stride, length);
}

/* Adds the squares of entries FROM to TO - 1 of L^-1 z, which need only the first TO of z, for each
 * of the COUNT rows of Z.  Spoils Z. */
static void add_whitened(const struct normal *self, double *z, size_t count, size_t from, size_t to,
                         double *sums)
{
    size_t p = self->varying;
    const double *band = self->whitener + from * p;
    cblas_dtrmm(CblasRowMajor, CblasRight, CblasLower, CblasTrans, CblasNonUnit, count, to - from,
                1, band + from, p, z + from, to);
    if (from > 0)
        cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, count, to - from, from, 1, z, to, band,
                    p, 1, z + from, to);
    add_squares(z + from, count, to - from, to, 1, sums);
}

static void add_unexplained(const struct normal *self, const double *u, size_t count, double *sums)
{
    size_t n = self->count, p = self->varying;
    g_autofree double *explained = g_malloc_n(count * n, sizeof *explained);
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, count, n, p, 1, u, p, self->whitener, p, 0,
                explained, n);
    add_squares(u, count, p, p, 1, sums);
    add_squares(explained, count, n, n, -1, sums);
}

/* Each part doubles the features taken.  Those that are constant in the class go with the first. */
void gly_normal_measure(const struct normal *self, const gsl_matrix *x, const size_t *rows,
                        size_t count, size_t first, size_t end, double *distances)
{
    size_t p = self->varying, constant = first == 0 ? self->d - p : 0;
    size_t from = first ? p >> (normal_parts(self) - first) : 0,
           to = p >> (normal_parts(self) - end);
    g_autofree double *z = g_malloc_n(count * MAX(to, constant), sizeof *z);
    g_autofree double *sums = g_new0(double, count);
    if (constant > 0) {
        struct centred rest = centre(self, x, rows, count, p, self->d);
        gly_centred_rows(&rest, 0, count, z);
        add_squares(z, count, constant, constant, 1, sums);
    }
    if (to > 0) {
        struct centred leading = centre(self, x, rows, count, 0, to);
        gly_centred_rows(&leading, 0, count, z);
        if (self->wide)
            add_unexplained(self, z, count, sums);
        else
            add_whitened(self, z, count, from, to, sums);
    }
    for (size_t i = 0; i < count; i++) {
        double *distance = &distances[rows ? rows[i] : i];
        *distance += sums[i];
        if (!isfinite(*distance)) /* overflow leaves an infinity or a NaN */
            *distance = DBL_MAX;
    }
}

void gly_normal_clear(struct normal *self)
{
    g_free(self->mean);
    g_free(self->low);
    g_free(self->high);
    g_free(self->order);
    g_free(self->origin);
    g_free(self->spread);
    g_free(self->whitener);
    g_free(self->weight);
}
