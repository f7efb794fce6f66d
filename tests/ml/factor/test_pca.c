#include "support.h"

#include "data/generate/low_rank.h"
#include "ml/core/parallel.h"
#include "ml/core/rows.h"
#include "ml/factor/pca.h"

#include <gsl/gsl_linalg.h>
#include <gsl/gsl_statistics_double.h>

static gsl_matrix *sample(size_t n, size_t d)
{
    g_autoptr(gsl_rng) rng = gly_rng_new(n, d);
    return gly_low_rank_matrix(n, d, 3, 0.5, rng);
}

static gsl_matrix *centred(const gsl_matrix *x)
{
    gsl_matrix *c = gly_matrix_copy(x);
    for (size_t j = 0; j < x->size2; j++) {
        gsl_vector_view column = gsl_matrix_column(c, j);
        gsl_vector_add_constant(&column.vector, -gsl_stats_mean(x->data + j, x->tda, x->size1));
    }
    return c;
}

/* By Jacobi's SVD of the data, padded with rows of zeros if they are wide. */
static gsl_vector *singular_values(const gsl_matrix *c)
{
    size_t d = c->size2;
    g_autoptr(gsl_matrix) a = gsl_matrix_calloc(MAX(c->size1, d), d), v = gsl_matrix_alloc(d, d);
    memcpy(a->data, c->data, c->size1 * d * sizeof(double));
    gsl_vector *sigma = gsl_vector_alloc(d);
    gsl_linalg_SV_decomp_jacobi(a, v, sigma);
    return sigma;
}

/* The components are orthonormal, and the scores uncorrelated with the variances of the SVD. */
static void agrees_with_the_svd(const gsl_matrix *x, size_t wanted)
{
    g_autoptr(gly_pca) pca = gly_pca_fit(x, wanted, NULL);
    g_autoptr(gsl_matrix) c = centred(x), scores = gly_pca_transform(pca, x);
    g_autoptr(gsl_vector) sigma = singular_values(c);
    size_t k = pca->variance->size;
    assert_int_equal(k, wanted ? wanted : MIN(x->size1, x->size2));

    g_autoptr(gsl_matrix) inner = gsl_matrix_alloc(k, k), outer = gsl_matrix_alloc(k, k);
    gsl_blas_dgemm(CblasNoTrans, CblasTrans, 1, pca->components, pca->components, 0, inner);
    gsl_blas_dgemm(CblasTrans, CblasNoTrans, 1, scores, scores, 0, outer);
    double total = pow(gsl_blas_dnrm2(sigma), 2);
    for (size_t a = 0; a < k; a++) {
        double square = pow(gly_at(sigma, a), 2);
        assert_near(gly_at(pca->variance, a) * (double)(x->size1 - 1), square, 1e-12 * total);
        assert_near(gly_at(pca->ratio, a), square / total, 1e-12);
        gsl_vector_view axis = gsl_matrix_row(pca->components, a);
        assert_true(gsl_vector_max(&axis.vector) >= -gsl_vector_min(&axis.vector));
        for (size_t b = 0; b < k; b++) {
            assert_near(gly_row(inner, a)[b], a == b, 1e-11);
            assert_near(gly_row(outer, a)[b], a == b ? square : 0, 1e-12 * total);
        }
    }
}

static void finds_the_axis_of_a_line(void **state)
{
    gsl_matrix_view x = gsl_matrix_view_array((double[]){-2, 5, 1, 1, 4, -3}, 3, 2);
    g_autoptr(gly_pca) pca = gly_pca_fit(&x.matrix, 1, NULL);
    assert_near(gly_row(pca->components, 0)[0], -0.6, 1e-15);
    assert_near(gly_row(pca->components, 0)[1], 0.8, 1e-15);
    assert_near(gly_at(pca->variance, 0), 25, 1e-13);

    g_autoptr(gsl_matrix) scores = gly_pca_transform(pca, &x.matrix);
    g_autoptr(gsl_matrix) back = gly_pca_reconstruct(pca, scores);
    for (size_t at = 0; at < 6; at++)
        assert_near(back->data[at], x.matrix.data[at], 1e-14);
}

static void takes_tall_and_wide_data_on_both_solvers(void **state)
{
    static const size_t shapes[][2] = {{50, 6}, {1100, 30}, {5, 12}, {30, 45}, {2, 1}};
    for (size_t s = 0; s < G_N_ELEMENTS(shapes); s++) {
        g_autoptr(gsl_matrix) x = sample(shapes[s][0], shapes[s][1]);
        agrees_with_the_svd(x, 0);
        agrees_with_the_svd(x, MIN(x->size2, 4));
    }
}

/* Up to a spread of 255 the sums are made in floats; at 4,000 those would be wrong. */
static void keeps_double_precision_on_whole_numbers(void **state)
{
    g_autoptr(gsl_rng) rng = gly_rng_new(1, 0);
    g_autoptr(gsl_matrix) x = gsl_matrix_alloc(1500, 9);
    for (int spread = 255; spread < 5000; spread += 3745) {
        for (size_t at = 0; at < x->size1 * x->size2; at++) /* sorted, so that blocks are extreme */
            x->data[at] =
                1000.25 + (at < 2500) * (spread - 3) + (double)gsl_rng_uniform_int(rng, 4);
        agrees_with_the_svd(x, 0);
    }
}

/* All the variances but the last are equal. */
static void takes_balanced_categories(void **state)
{
    for (size_t d = 26; d < 330; d += 14) {
        g_autoptr(gsl_matrix) x = gsl_matrix_calloc(2 * d, d);
        for (size_t i = 0; i < 2 * d; i++)
            gly_row(x, i)[i % d] = 1;
        for (size_t k = 1; k <= 5; k += 2) {
            g_autoptr(gly_pca) pca = gly_pca_fit(x, k, NULL);
            assert_non_null(pca);
            g_autoptr(gsl_matrix) scores = gly_pca_transform(pca, x);
            for (size_t a = 0; a < k; a++) {
                assert_near(gly_at(pca->ratio, a), 1 / (double)(d - 1), 1e-13);
                for (size_t b = 0; b <= a; b++)
                    assert_near(cblas_ddot(2 * d, scores->data + a, k, scores->data + b, k),
                                a == b ? 2 : 0, 1e-11);
            }
        }
    }
}

static void ignores_an_offset_and_takes_a_view(void **state)
{
    g_autoptr(gsl_matrix) x = sample(200, 8);
    gsl_matrix_view part = gsl_matrix_submatrix(x, 3, 2, 150, 5);
    agrees_with_the_svd(&part.matrix, 0);
    g_autoptr(gly_pca) near = gly_pca_fit(x, 2, NULL);
    gsl_matrix_add_constant(x, 1e9);
    g_autoptr(gly_pca) far = gly_pca_fit(x, 2, NULL);
    assert_near(gly_at(far->variance, 1), gly_at(near->variance, 1), 1e-6);
}

static void copes_with_constant_columns(void **state)
{
    g_autoptr(gsl_matrix) x = sample(20, 5);
    gsl_matrix_view middle = gsl_matrix_submatrix(x, 0, 1, 20, 2);
    gsl_matrix_set_all(&middle.matrix, 0.1);
    for (size_t k = 1; k <= 5; k++)
        agrees_with_the_svd(x, k);

    gsl_matrix_set_all(x, 0.1);
    for (size_t n = 1; n <= 20; n += 19) {
        gsl_matrix_view rows = gsl_matrix_submatrix(x, 0, 0, n, 5);
        g_autoptr(gly_pca) pca = gly_pca_fit(&rows.matrix, 0, NULL);
        g_autoptr(gsl_matrix) scores = gly_pca_transform(pca, x);
        assert_true(gsl_vector_isnull(pca->ratio) && gsl_matrix_isnull(scores));
    }
}

static void refuses(const gsl_matrix *x, size_t components, const char *words)
{
    g_autoptr(GError) error = NULL;
    assert_null(gly_pca_fit(x, components, &error));
    assert_contains(error->message, words);
}

static void names_what_is_wrong(void **state)
{
    g_autoptr(gsl_matrix) x = sample(4, 3);
    refuses(x, 4, "at most 3 components");
    gsl_matrix_scale(x, 1e-200);
    refuses(x, 1, "too little");
    gly_row(x, 2)[1] = 1e200;
    refuses(x, 1, "too much");
    gly_row(x, 2)[1] = NAN;
    refuses(x, 1, "row 3, column 2");
    gly_row(x, 0)[0] = INFINITY;
    refuses(x, 1, "row 1, column 1");
}

static void gives_the_same_bits_on_two_threads(void **state)
{
    g_autoptr(gsl_matrix) x = sample(5000, 30);
    gsl_matrix *scores[2];
    for (int threads = 1; threads <= 2; threads++) {
        gly_set_threads(threads);
        g_autoptr(gly_pca) pca = gly_pca_fit(x, 5, NULL);
        scores[threads - 1] = gly_pca_transform(pca, x);
    }
    assert_true(gsl_matrix_equal(scores[0], scores[1]));
    gsl_matrix_free(scores[0]);
    gsl_matrix_free(scores[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_the_axis_of_a_line),
        cmocka_unit_test(takes_tall_and_wide_data_on_both_solvers),
        cmocka_unit_test(keeps_double_precision_on_whole_numbers),
        cmocka_unit_test(takes_balanced_categories),
        cmocka_unit_test(ignores_an_offset_and_takes_a_view),
        cmocka_unit_test(copes_with_constant_columns),
        cmocka_unit_test(names_what_is_wrong),
        cmocka_unit_test(gives_the_same_bits_on_two_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
