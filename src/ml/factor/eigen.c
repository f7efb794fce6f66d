#include "ml/factor/eigen.h"

#include <gsl/gsl_eigen.h>
#include <lapacke.h>

/* GSL's solver is as fast as LAPACK's up to about this size, and six times slower at 784. */
enum { LARGEST_FOR_GSL = 24 };
/* Lanczos's method takes a few dozen steps, and a few more for each pair, so it pays for few. */
enum { MOST_FOR_LANCZOS = 64 };

bool gly_top_eigenpairs(gsl_matrix *a, gsl_vector *values, gsl_matrix *vectors)
{
    size_t m = a->size1, k = values->size;
    if (k <= MOST_FOR_LANCZOS && m >= 8 * k + 192 && gly_lanczos(a, values, vectors))
        return true;
    g_autoptr(gsl_vector) all = gsl_vector_alloc(m);
    if (m <= LARGEST_FOR_GSL) {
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

    /* Beyond about a fifth of the pairs it is quicker to find them all. */
    lapack_int size = (lapack_int)m, wanted = 5 * k > m ? size : (lapack_int)k, found = 0;
    g_autoptr(gsl_matrix) rising = gsl_matrix_alloc(wanted, m);
    g_autofree lapack_int *support = g_new(lapack_int, 2 * m);
    if (LAPACKE_dsyevr(LAPACK_COL_MAJOR, 'V', 'I', 'U', size, a->data, size, 0, 0,
                       size - wanted + 1, size, 0, &found, all->data, rising->data, size,
                       support) != 0 ||
        found != wanted)
        return false;
    for (size_t c = 0; c < k; c++) {
        values->data[c] = all->data[wanted - 1 - c];
        memcpy(gly_row(vectors, c), gly_row(rising, wanted - 1 - c), m * sizeof(double));
    }
    return true;
}
