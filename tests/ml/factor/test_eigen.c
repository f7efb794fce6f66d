/* Matrices that are made from their eigenvalues. */
#include "support.h"

#include "ml/core/parallel.h"
#include "ml/core/rows.h"
#include "ml/factor/eigen.h"

#include <gsl/gsl_linalg.h>

enum { SIZE = 300, WANTED = 6 };

/* Q diag(SPECTRUM) Q', for a random rotation Q. */
static gsl_matrix *with_spectrum(const double *spectrum)
{
    g_autoptr(gsl_rng) rng = gly_rng_new(1, 0);
    g_autoptr(gsl_matrix) noise = gsl_matrix_alloc(SIZE, SIZE), q = gsl_matrix_alloc(SIZE, SIZE);
    g_autoptr(gsl_vector) tau = gsl_vector_alloc(SIZE);
    gsl_matrix *a = gsl_matrix_alloc(SIZE, SIZE);
    for (size_t at = 0; at < (size_t)SIZE * SIZE; at++)
        noise->data[at] = gsl_rng_uniform(rng) - 0.5;
    gsl_linalg_QR_decomp(noise, tau);
    gsl_linalg_QR_unpack(noise, tau, q, a);
    for (size_t at = 0; at < (size_t)SIZE * SIZE; at++)
        q->data[at] *= sqrt(spectrum[at % SIZE]);
    gsl_blas_dgemm(CblasNoTrans, CblasTrans, 1, q, q, 0, a);
    return a;
}

/* Returns whether Lanczos's method did the work. */
static bool finds_the_top_of(const double *spectrum)
{
    g_autoptr(gsl_matrix) a = with_spectrum(spectrum), spoilt = gly_matrix_copy(a);
    g_autoptr(gsl_matrix) vectors = gsl_matrix_alloc(WANTED, SIZE);
    g_autoptr(gsl_vector) values = gsl_vector_alloc(WANTED), residual = gsl_vector_alloc(SIZE);
    assert_true(gly_top_eigenpairs(spoilt, values, vectors));
    for (size_t c = 0; c < WANTED; c++) {
        assert_near(gly_at(values, c), spectrum[c], 1e-13 * spectrum[0]);
        gsl_matrix_get_row(residual, vectors, c);
        gsl_vector_view vector = gsl_matrix_row(vectors, c);
        gsl_blas_dgemv(CblasNoTrans, 1, a, &vector.vector, -spectrum[c], residual);
        assert_near(gsl_blas_dnrm2(residual), 0, 1e-13 * spectrum[0]);
        for (size_t other = 0; other <= c; other++)
            assert_near(cblas_ddot(SIZE, gly_row(vectors, c), 1, gly_row(vectors, other), 1),
                        c == other, 1e-12);
    }
    return gly_lanczos(a, values, vectors);
}

static void lanczos_takes_a_falling_spectrum_in_any_unit(void **state)
{
    double spectrum[SIZE];
    for (int exponent = -250; exponent <= 250; exponent += 250) {
        for (size_t i = 0; i < SIZE; i++)
            spectrum[i] = pow(10, exponent) / (double)(i + 1);
        assert_true(finds_the_top_of(spectrum));
    }
}

static void every_copy_of_a_repeated_value_is_found(void **state)
{
    double spectrum[SIZE];
    for (size_t copies = 2; copies <= 8; copies += 3) {
        for (size_t i = 0; i < SIZE; i++)
            spectrum[i] = i < copies ? 1 : pow(0.99, (double)i) * (i < 12 ? 1 : 0.01);
        finds_the_top_of(spectrum);
    }
}

static void a_low_rank_or_a_flat_top_goes_to_the_full_solver(void **state)
{
    double spectrum[SIZE] = {3, 2, 1};
    finds_the_top_of(spectrum);
    for (size_t i = 0; i < SIZE; i++)
        spectrum[i] = 1 - pow((double)i / SIZE, 4);
    assert_false(finds_the_top_of(spectrum));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lanczos_takes_a_falling_spectrum_in_any_unit),
        cmocka_unit_test(every_copy_of_a_repeated_value_is_found),
        cmocka_unit_test(a_low_rank_or_a_flat_top_goes_to_the_full_solver),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
