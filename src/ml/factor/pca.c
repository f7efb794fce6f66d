/* The principal components are the eigenvectors of the scatter matrix C'C, where C is the centred
 * data (Pearson, 1901; Hotelling, 1933).  With more features than samples they come from CC', which
 * is smaller and has the same positive eigenvalues. */
#include "ml/factor/pca.h"

#include "ml/core/columns.h"
#include "ml/core/pages.h"
#include "ml/core/parallel.h"
#include "ml/factor/eigen.h"
#include "ml/linear/centred.h"

#include <lapacke.h>

static double trace(const gsl_matrix *a)
{
    gsl_vector_const_view diagonal = gsl_matrix_const_diagonal(a);
    return gsl_blas_dasum(&diagonal.vector);
}

/* These two set PCA's variances to sums of squares, and fill AXES over the kept columns. */

static bool fit_tall(gly_pca *pca, const struct centred *c, gsl_matrix *axes)
{
    g_autoptr(gsl_matrix) matrix = gly_matrix_new(c->width, c->width);
    gly_centred_scatter(c, matrix->data);
    pca->total_variance = trace(matrix);
    return gly_top_eigenpairs(matrix, pca->variance, axes);
}

/* An eigenvector w of CC' gives the axis C'w.  A QR decomposition scales these to length 1, and
 * makes up orthogonal axes where there is no variance left. */
static bool fit_wide(gly_pca *pca, const struct centred *c, gsl_matrix *axes)
{
    size_t n = c->x->size1;
    lapack_int k = (lapack_int)axes->size1, width = (lapack_int)c->width;
    g_autoptr(gsl_matrix) rows = gly_matrix_new(n, width);
    g_autoptr(gsl_matrix) gram = gsl_matrix_calloc(n, n), weights = gsl_matrix_alloc(k, n);
    gly_centred_rows(c, 0, n, rows->data);
    gsl_blas_dsyrk(CblasLower, CblasNoTrans, 1, rows, 0, gram);
    pca->total_variance = trace(gram);
    if (!gly_top_eigenpairs(gram, pca->variance, weights))
        return false;

    g_autofree double *tau = g_new(double, k);
    gsl_blas_dgemm(CblasNoTrans, CblasNoTrans, 1, weights, rows, 0, axes);
    return LAPACKE_dgeqrf(LAPACK_COL_MAJOR, width, k, axes->data, width, tau) == 0 &&
           LAPACKE_dorgqr(LAPACK_COL_MAJOR, width, k, k, axes->data, width, tau) == 0;
}

/* Turns sums of squares into variances, and AXES into components with their signs fixed. */
static void finish(gly_pca *pca, const struct centred *c, const gsl_matrix *axes)
{
    double divisor = (double)MAX(c->x->size1 - 1, 1);
    pca->total_variance /= divisor;
    for (size_t a = 0; a < axes->size1; a++) {
        double variance = pca->variance->data[a] = MAX(pca->variance->data[a], 0) / divisor;
        pca->ratio->data[a] = pca->total_variance > 0 ? variance / pca->total_variance : 0;

        const double *axis = gly_row(axes, a);
        double sign = copysign(1, axis[cblas_idamax((int)c->width, axis, 1)]);
        for (size_t j = 0; j < c->width; j++)
            gly_row(pca->components, a)[column_of(c, j)] = sign * axis[j];
    }
}

gly_pca *gly_pca_fit(const gsl_matrix *x, size_t components, GError **error)
{
    g_autoptr(gly_columns) columns = gly_columns_survey(x, error);
    if (!columns)
        return NULL;
    size_t n = x->size1, d = x->size2, k = components ? components : MIN(n, d);
    if (k > MIN(n, d)) {
        g_set_error(error, GLY_ML_ERROR, GLY_ML_ERROR_SETTINGS,
                    "%zu samples of %zu features have at most %zu components, not %zu", n, d,
                    MIN(n, d), k);
        return NULL;
    }

    /* Constant columns are left out, unless they are needed to make up the number. */
    size_t width = MAX(columns->varying, k);
    g_autofree double *origin = g_new(double, width);
    for (size_t j = 0; j < width; j++)
        origin[j] = columns->mean[columns->order[j]];
    struct centred centred = {.x = x,
                              .height = n,
                              .kept = columns->varying < d ? columns->order : NULL,
                              .origin = origin,
                              .width = width,
                              .bytes = columns->whole && columns->widest <= BYTE};

    g_autoptr(gly_pca) pca = g_new(gly_pca, 1);
    *pca = (gly_pca){.mean = gsl_vector_alloc(d),
                     .components = gsl_matrix_calloc(k, d),
                     .variance = gsl_vector_alloc(k),
                     .ratio = gsl_vector_alloc(k)};
    memcpy(pca->mean->data, columns->mean, d * sizeof(double));
    g_autoptr(gsl_matrix) axes = gsl_matrix_alloc(k, width);
    if (!(n < width ? fit_wide : fit_tall)(pca, &centred, axes)) {
        g_set_error(error, GLY_ML_ERROR, GLY_ML_ERROR_DIVERGED,
                    "the eigenvalues did not converge; rescale the features");
        return NULL;
    }
    finish(pca, &centred, axes);
    return g_steal_pointer(&pca);
}

struct projection {
    const gly_pca *pca;
    const gsl_matrix *x;
    gsl_matrix *scores;
};

static void project_slab(void *context, size_t begin, size_t end)
{
    const struct projection *p = context;
    size_t d = p->x->size2, k = p->scores->size2;
    struct centred centred = {.x = p->x, .origin = p->pca->mean->data, .width = d};
    g_autoptr(gsl_matrix) block = gsl_matrix_alloc(MIN(BLOCK, end - begin), d);
    for (size_t first = begin; first < end; first += BLOCK) {
        size_t count = MIN(BLOCK, end - first);
        gly_centred_rows(&centred, first, count, block->data);
        gsl_matrix_view rows = gsl_matrix_submatrix(block, 0, 0, count, d);
        gsl_matrix_view scores = gsl_matrix_submatrix(p->scores, first, 0, count, k);
        gsl_blas_dgemm(CblasNoTrans, CblasTrans, 1, &rows.matrix, p->pca->components, 0,
                       &scores.matrix);
    }
}

gsl_matrix *gly_pca_transform(const gly_pca *pca, const gsl_matrix *x)
{
    g_assert(x->size2 == pca->mean->size);
    struct projection projection = {pca, x, gsl_matrix_alloc(x->size1, pca->variance->size)};
    gly_parallel_blocks(x->size1, 4 * (size_t)BLOCK, project_slab, &projection);
    return projection.scores;
}

gsl_matrix *gly_pca_reconstruct(const gly_pca *pca, const gsl_matrix *scores)
{
    gsl_matrix *x = gsl_matrix_alloc(scores->size1, pca->mean->size);
    for (size_t i = 0; i < x->size1; i++)
        gsl_matrix_set_row(x, i, pca->mean);
    gsl_matrix_const_view used =
        gsl_matrix_const_submatrix(pca->components, 0, 0, scores->size2, x->size2);
    gsl_blas_dgemm(CblasNoTrans, CblasNoTrans, 1, scores, &used.matrix, 1, x);
    return x;
}

void gly_pca_free(gly_pca *pca)
{
    if (!pca)
        return;
    gsl_vector_free(pca->mean);
    gsl_matrix_free(pca->components);
    gsl_vector_free(pca->variance);
    gsl_vector_free(pca->ratio);
    g_free(pca);
}
