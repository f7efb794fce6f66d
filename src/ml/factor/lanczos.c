/* Repeated products with A build an orthonormal basis in which A is tridiagonal, and the largest
 * eigenvalues of that small matrix soon reach A's (Lanczos, 1950).  Each new vector is made
 * orthogonal to all the others, twice, since rounding would bring their directions back. */
#include "ml/factor/eigen.h"

#include "ml/core/rows.h"
#include "ml/linear/cholesky.h"

#include <float.h>
#include <lapacke.h>

enum { STEPS_A_CHECK = 8 };

struct krylov {
    size_t size;
    gsl_matrix *basis;        /* SIZE rows, and the next */
    double *diagonal, *below; /* of the tridiagonal matrix */
};

/* Returns false if the products lead nowhere new. */
static bool extend(struct krylov *k, const gsl_matrix *a)
{
    size_t last = k->size++;
    gsl_matrix known = gsl_matrix_submatrix(k->basis, 0, 0, k->size, a->size1).matrix;
    gsl_vector newest = gsl_matrix_row(k->basis, last).vector;
    gsl_vector next = gsl_matrix_row(k->basis, k->size).vector;
    g_autoptr(gsl_vector) along = gsl_vector_calloc(k->size);

    gsl_vector_set_zero(&next);
    gsl_blas_dsymv(CblasLower, 1, a, &newest, 0, &next);
    double length = 0;
    for (int pass = 0; pass < 2; pass++) {
        length = gsl_blas_dnrm2(&next);
        gsl_blas_dgemv(CblasNoTrans, 1, &known, &next, 0, along);
        gsl_blas_dgemv(CblasTrans, -1, &known, along, 1, &next);
        k->diagonal[last] += along->data[last];
    }
    k->below[last] = gsl_blas_dnrm2(&next);
    /* If the second pass still took much away, what is left is rounding, and not orthogonal. */
    if (!(k->below[last] > MAX(0.99 * length, DBL_MIN)))
        return false;
    gsl_blas_dscal(1 / k->below[last], &next);
    return true;
}

/* The tridiagonal matrix's eigenpairs from the WANTED-th largest up, COUNT of them, rising. Returns
 * whether they are A's too, but for rounding. */
static bool settled(const struct krylov *k, size_t wanted, size_t count, double *values,
                    double *vectors)
{
    size_t n = k->size;
    g_autofree double *diagonal = g_memdup2(k->diagonal, n * sizeof(double));
    g_autofree double *below = g_memdup2(k->below, n * sizeof(double));
    g_autofree lapack_int *support = g_new(lapack_int, 2 * n);
    double rounding = DBL_EPSILON * diagonal[cblas_idamax(n, diagonal, 1)];
    lapack_int found = 0;
    if (LAPACKE_dstevr(LAPACK_COL_MAJOR, 'V', 'I', n, diagonal, below, 0, 0, n - wanted + 1,
                       n - wanted + count, 0, &found, values, vectors, n, support) != 0 ||
        (size_t)found != count)
        return false;
    for (size_t c = 0; c < count; c++)
        if (!(fabs(k->below[n - 1] * vectors[c * n + n - 1]) <= rounding))
            return false;
    return true;
}

/* The iteration can miss an eigenvalue, as it does all but one copy of a repeated one.  With those
 * found taken out of A, the others lie below the least of them exactly if that multiple of the
 * identity, less A, has a Cholesky factor. */
static bool none_missed(gsl_matrix *a, const gsl_vector *values, const gsl_matrix *vectors)
{
    double least = gly_at(values, values->size - 1);
    if (!(least > 0))
        return false;
    g_autoptr(gsl_matrix) scaled = gly_matrix_copy(vectors);
    for (size_t c = 0; c < values->size; c++)
        cblas_dscal(a->size1, sqrt(gly_at(values, c)), gly_row(scaled, c), 1);
    gsl_blas_dsyrk(CblasLower, CblasTrans, 1, scaled, -1, a);
    gsl_matrix_add_diagonal(a, least);
    return gly_cholesky(a->data, a->size1, DBL_EPSILON) == 0;
}

bool gly_lanczos(gsl_matrix *a, gsl_vector *values, gsl_matrix *vectors)
{
    /* With more steps than these, a full solver would have been quicker. */
    size_t m = a->size1, wanted = values->size, most = m / 2;
    g_autoptr(gsl_matrix) basis = gsl_matrix_alloc(most + 1, m);
    g_autofree double *diagonal = g_new0(double, most), *below = g_new(double, most);
    g_autofree double *rising = g_new(double, most);
    g_autofree double *weights = g_malloc_n(wanted * most, sizeof *weights);
    struct krylov k = {0, basis, diagonal, below};
    for (size_t j = 0; j < m; j++)
        basis->data[j] = sin((double)(j * j + 1)); /* irregular */
    cblas_dscal(m, 1 / cblas_dnrm2(m, basis->data, 1), basis->data, 1);

    /* The least of the wanted values usually settles last, so it is tried alone first. */
    do {
        if (k.size == most || !extend(&k, a))
            return false;
    } while (k.size < wanted || k.size % STEPS_A_CHECK ||
             !settled(&k, wanted, 1, rising, weights) ||
             !settled(&k, wanted, wanted, rising, weights));

    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, wanted, m, k.size, 1, weights, k.size,
                basis->data, m, 0, vectors->data, vectors->tda);
    for (size_t c = 0; c < wanted; c++) {
        gsl_vector_set(values, c, rising[wanted - 1 - c]);
        if (2 * c < wanted)
            gsl_matrix_swap_rows(vectors, c, wanted - 1 - c);
    }
    return none_missed(a, values, vectors);
}
