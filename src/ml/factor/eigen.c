#include "ml/factor/eigen.h"

#include "ml/core/rows.h"

#include <gsl/gsl_eigen.h>
#include <lapacke.h>

/* GSL's solver is as fast as LAPACK's up to about this size, and six times slower at 784. */
enum { LARGEST_FOR_GSL = 24 };
/* Lanczos's method takes a few dozen steps, and a few more for each pair, so it pays for few. */
enum { MOST_FOR_LANCZOS = 64 };

static bool by_gsl(gsl_matrix *a, gsl_vector *values, gsl_matrix *vectors)
{
    size_t m = a->size1, k = values->size;
    g_autoptr(gsl_vector) all = gsl_vector_alloc(m);
    g_autoptr(gsl_matrix) columns = gsl_matrix_alloc(m, m);
    gsl_eigen_symmv_workspace *workspace = gsl_eigen_symmv_alloc(m);
    int status = gsl_eigen_symmv(a, all, columns, workspace);
    gsl_eigen_symmv_free(workspace);
    gsl_eigen_symmv_sort(all, columns, GSL_EIGEN_SORT_VAL_DESC);
    gsl_matrix_view top = gsl_matrix_submatrix(columns, 0, 0, m, k);
    gsl_matrix_transpose_memcpy(vectors, &top.matrix);
    memcpy(values->data, all->data, k * sizeof(double));
    return status == GSL_SUCCESS;
}

/* Asks for the WANTED largest pairs, which are at least as many as VALUES. */
static bool by_lapack(gsl_matrix *a, lapack_int wanted, gsl_vector *values, gsl_matrix *vectors)
{
    size_t m = a->size1;
    lapack_int size = (lapack_int)m, found = 0;
    g_autofree double *all = g_new(double, m);
    g_autoptr(gsl_matrix) rising = gsl_matrix_alloc(wanted, m);
    g_autofree lapack_int *support = g_new(lapack_int, 2 * m);
    if (LAPACKE_dsyevr(LAPACK_COL_MAJOR, 'V', 'I', 'U', size, a->data, size, 0, 0,
                       size - wanted + 1, size, 0, &found, all, rising->data, size, support) != 0 ||
        found != wanted)
        return false;
    for (size_t c = 0; c < values->size; c++) {
        values->data[c] = all[wanted - 1 - c];
        memcpy(gly_row(vectors, c), gly_row(rising, wanted - 1 - c), m * sizeof(double));
    }
    return true;
}

/* Each attempt may spoil the lower triangle, so the upper one keeps a copy. */
static void restore(gsl_matrix *a, const gsl_vector *diagonal)
{
    gsl_matrix_transpose_tricpy(CblasUpper, CblasUnit, a, a);
    gsl_vector_view place = gsl_matrix_diagonal(a);
    gsl_vector_memcpy(&place.vector, diagonal);
}

bool gly_top_eigenpairs(gsl_matrix *a, gsl_vector *values, gsl_matrix *vectors)
{
    size_t m = a->size1, k = values->size;
    if (m <= LARGEST_FOR_GSL)
        return by_gsl(a, values, vectors);

    gsl_vector_view place = gsl_matrix_diagonal(a);
    g_autoptr(gsl_vector) diagonal = gly_vector_copy(&place.vector);
    gsl_matrix_transpose_tricpy(CblasLower, CblasUnit, a, a);
    if (k <= MOST_FOR_LANCZOS && m >= 8 * k + 192) {
        if (gly_lanczos(a, values, vectors))
            return true;
        restore(a, diagonal);
    }
    /* Beyond about a fifth of the pairs it is quicker to find them all.  LAPACK may also fail to
     * pick a few from among equal values, which balanced categories have. */
    if (5 * k <= m) {
        if (by_lapack(a, (lapack_int)k, values, vectors))
            return true;
        restore(a, diagonal);
    }
    return by_lapack(a, (lapack_int)m, values, vectors);
}
