#include <gsl/gsl_linalg.h>

#include "ml/linear/problems.h"
#include "ml/linear/ridge.h"

static gly_model *ridge(const gly_subset *data, double lambda, enum gly_ridge_form form)
{
    return must_fit(&gly_ridge_learner, &(struct gly_ridge_settings){lambda, form}, data);
}

static void conforms(void **state)
{
    assert_conforms(&gly_ridge_learner, NULL);
    assert_conforms(&gly_least_squares_learner, NULL);
    assert_conforms(&gly_ridge_learner, &(struct gly_ridge_settings){1, GLY_RIDGE_DUAL});
}

/* The centred columns are orthogonal with squared length 4, so w = X'y / (4 + lambda). */
static void shrinks_the_weights_but_not_the_intercept(void **state)
{
    g_autoptr(gly_subset) data =
        listed_samples(4, 2, 0, (double[]){1, 1, 16, 1, -1, 10, -1, 1, 8, -1, -1, 6});
    g_autoptr(gly_model) model = ridge(data, 4, GLY_RIDGE_SMALLER);
    assert_near(gly_linear_theta(model, 0)[0], 10, 1e-14);
    assert_near(gly_linear_theta(model, 0)[1], 12. / 8, 1e-14);
    assert_near(gly_linear_theta(model, 0)[2], 8. / 8, 1e-14);
    assert_near(gly_linear_norm2(model), 3.25, 1e-14);
}

/* w = sum_k v_k s_k / (s_k^2 + lambda) u_k'y, from the SVD of the centred features.  Rows of
 * zeros make them tall enough for it. */
static gsl_vector *weights_by_svd(const gly_subset *data, double lambda)
{
    size_t n = data->x->size1, d = data->x->size2;
    g_autoptr(gsl_matrix) u = gsl_matrix_calloc(MAX(n, d), d), v = gsl_matrix_alloc(d, d);
    g_autoptr(gsl_vector) s = gsl_vector_alloc(d), work = gsl_vector_alloc(d);
    for (size_t j = 0; j < d; j++) {
        double mean = gly_mean_se(data->x->data + j, d, n).mean;
        for (size_t i = 0; i < n; i++)
            gsl_matrix_set(u, i, j, gsl_matrix_get(data->x, i, j) - mean);
    }
    gsl_linalg_SV_decomp(u, v, s, work);
    gsl_vector *w = gsl_vector_calloc(d);
    for (size_t k = 0; k < d; k++) {
        double value = gsl_vector_get(s, k), along = 0;
        for (size_t i = 0; i < n; i++)
            along += gsl_matrix_get(u, i, k) * gsl_vector_get(data->y, i);
        gsl_vector_view direction = gsl_matrix_column(v, k);
        if (value > 1e-9)
            gsl_blas_daxpy(along * value / (value * value + lambda), &direction.vector, w);
    }
    return w;
}

static void assert_matches_svd(const gly_subset *data)
{
    static const double lambdas[] = {0, 1e-10, 0.01, 100};
    for (size_t k = 0; k < G_N_ELEMENTS(lambdas); k++) {
        g_autoptr(gsl_vector) w = weights_by_svd(data, lambdas[k]);
        for (int form = GLY_RIDGE_SMALLER; form <= GLY_RIDGE_DUAL; form++) {
            g_autoptr(gly_model) model = ridge(data, lambdas[k], form);
            for (size_t j = 0; j < w->size; j++)
                assert_near(gly_linear_theta(model, 0)[j + 1], gsl_vector_get(w, j), 1e-8);
        }
    }
}

static void every_form_matches_the_svd(void **state)
{
    static const size_t shapes[][2] = {{300, 3}, {90, 55}, {12, 30}, {10, 9}, {10, 10}, {2, 3}};
    for (size_t k = 0; k < G_N_ELEMENTS(shapes); k++) {
        size_t n = shapes[k][0], d = shapes[k][1];
        g_autoptr(gly_subset) data = linear_samples(n, d, 0, 1);
        assert_matches_svd(data);

        for (size_t i = 0; i < n; i++)
            gly_row(data->x, i)[2] = 3 * gly_row(data->x, i)[0] + 0.1;
        assert_matches_svd(data);
        memcpy(gly_row(data->x, 1), gly_row(data->x, 0), d * sizeof(double));
        assert_matches_svd(data);
    }
}

/* A time in milliseconds, beside two indicators that add up to one. */
static void keeps_small_features_beside_huge_ones(void **state)
{
    g_autoptr(gly_subset) data = linear_samples(500, 3, 0, 0);
    change_unit(data, 0, 1e10, 1.7e12);
    for (size_t i = 0; i < 500; i++) {
        double *row = gly_row(data->x, i);
        row[1] = i % 3 == 0;
        row[2] = 1 - row[1];
        data->y->data[i] = 1e-10 * row[0] + 4 * row[1];
    }
    g_autoptr(gly_model) model = must_fit(&gly_least_squares_learner, NULL, data);
    assert_near(gly_linear_theta(model, 0)[1], 1e-10, 1e-19);
    assert_near(gly_linear_theta(model, 0)[2], 2, 1e-7);
    assert_near(gly_linear_theta(model, 0)[3], -2, 1e-7);
}

/* The normal equations of these powers keep no correct digit. */
static void recovers_a_polynomial_from_its_powers(void **state)
{
    g_autoptr(gly_subset) data = linear_samples(60, 11, 0, 0);
    gsl_vector_set_zero(data->y);
    for (size_t i = 0; i < 60; i++)
        for (size_t j = 0; j < 11; j++)
            data->y->data[i] += gly_row(data->x, i)[j] = pow((double)i / 59, (double)j + 1);
    g_autoptr(gly_model) model = must_fit(&gly_least_squares_learner, NULL, data);
    for (size_t j = 1; j <= 11; j++)
        assert_near(gly_linear_theta(model, 0)[j], 1, 1e-6);
}

static void huge_values_do_not_overflow(void **state)
{
    g_autoptr(gly_subset) data = listed_samples(3, 1, 0, (double[]){0, 1, 1e200, 3, 2e200, 5});
    g_autoptr(gly_model) model = must_fit(&gly_least_squares_learner, NULL, data);
    assert_near(gly_linear_theta(model, 0)[1] * 1e200, 2, 1e-12);
}

static void tiny_values_are_not_taken_for_constants(void **state)
{
    g_autoptr(gly_subset) data = listed_samples(3, 1, 0, (double[]){0, 1, 1e-200, 3, 2e-200, 5});
    g_autoptr(gly_model) model = must_fit(&gly_least_squares_learner, NULL, data);
    assert_near(gly_linear_theta(model, 0)[1] * 1e-200, 2, 1e-12);
}

static void one_sample_gives_a_constant(void **state)
{
    g_autoptr(gly_subset) data = listed_samples(1, 2, 0, (double[]){3, 4, 5});
    g_autoptr(gly_model) model = must_fit(&gly_least_squares_learner, NULL, data);
    assert_near(gly_linear_theta(model, 0)[0], 5, 0);
    assert_near(gly_linear_norm2(model), 0, 0);
}

static void leave_one_out_equals_refitting(void **state)
{
    static const size_t shapes[][3] = {{40, 3, 0}, {40, 12, 2}, {15, 40, 0}, {10, 9, 0}};
    static const double lambdas[] = {0, 0.01, 50};
    for (size_t s = 0; s < G_N_ELEMENTS(shapes); s++) {
        g_autoptr(gly_subset) data = linear_samples(shapes[s][0], shapes[s][1], shapes[s][2], 1);
        g_autoptr(gsl_matrix) scores = gly_ridge_leave_one_out(&data->samples, lambdas, 3, NULL);
        for (size_t k = 0; k < 3; k++) {
            struct gly_ridge_settings settings = {.lambda = lambdas[k]};
            for (size_t i = 0; i < shapes[s][0]; i++)
                assert_near(gsl_matrix_get(scores, k, i),
                            refitted_score(&gly_ridge_learner, &settings, data, i), 1e-8);
        }
    }
}

static void leave_one_out_refuses_a_singular_system(void **state)
{
    g_autoptr(gly_subset) data = linear_samples(8, 20, 0, 1);
    memcpy(gly_row(data->x, 1), gly_row(data->x, 0), 20 * sizeof(double));
    g_autoptr(GError) error = NULL;
    assert_null(gly_ridge_leave_one_out(&data->samples, (double[]){1, 0}, 2, &error));
    assert_contains(error->message, "raise lambda");
    assert_refuses(&gly_ridge_learner, &(struct gly_ridge_settings){.lambda = NAN}, data, "lambda");
}

static void tuning_fits_the_lambda_of_least_error(void **state)
{
    static const double lambdas[] = {1e6, 10, 1e-6};
    g_autoptr(gly_subset) data = linear_samples(30, 28, 0, 0.5);
    double errors[3];
    g_autoptr(gly_model) tuned = gly_ridge_tune(&data->samples, lambdas, 3, errors, NULL);
    for (size_t k = 0; k < 3; k++) {
        struct gly_ridge_settings settings = {.lambda = lambdas[k]};
        double squares = 0;
        for (size_t i = 0; i < 30; i++)
            squares +=
                pow(refitted_score(&gly_ridge_learner, &settings, data, i) - gly_at(data->y, i), 2);
        assert_near(errors[k], squares / 30, 1e-6 * errors[k]);
    }
    assert_true(errors[1] < errors[0] && errors[1] < errors[2]);
    g_autoptr(gly_model) plain = ridge(data, lambdas[1], GLY_RIDGE_SMALLER);
    g_autoptr(gsl_vector) actual = gly_predict(tuned, data->x);
    g_autoptr(gsl_vector) expected = gly_predict(plain, data->x);
    assert_true(gsl_vector_equal(actual, expected));
}

/* At the minimiser, the residuals are orthogonal to the ones and to every feature. */
static void many_rows_give_the_same_minimiser_on_any_threads(void **state)
{
    g_autoptr(gly_subset) data = linear_samples(150001, 9, 0, 1);
    gly_set_threads(1);
    g_autoptr(gly_model) alone = ridge(data, 0, GLY_RIDGE_SMALLER);
    gly_set_threads(3);
    g_autoptr(gly_model) shared = ridge(data, 0, GLY_RIDGE_SMALLER);
    assert_memory_equal(gly_linear_theta(alone, 0), gly_linear_theta(shared, 0),
                        10 * sizeof(double));

    g_autoptr(gsl_vector) residuals = gly_predict(shared, data->x), slopes = gsl_vector_alloc(9);
    gsl_vector_sub(residuals, data->y);
    gsl_blas_dgemv(CblasTrans, 1, data->x, residuals, 0, slopes);
    assert_near(gsl_blas_dnrm2(slopes), 0, 1e-7);
    assert_near(gsl_vector_sum(residuals), 0, 1e-7);

    gly_row(data->x, 150000)[8] = NAN;
    assert_refuses(&gly_ridge_learner, NULL, data, "row 150001, column 9");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(conforms),
        cmocka_unit_test(shrinks_the_weights_but_not_the_intercept),
        cmocka_unit_test(every_form_matches_the_svd),
        cmocka_unit_test(keeps_small_features_beside_huge_ones),
        cmocka_unit_test(recovers_a_polynomial_from_its_powers),
        cmocka_unit_test(huge_values_do_not_overflow),
        cmocka_unit_test(tiny_values_are_not_taken_for_constants),
        cmocka_unit_test(one_sample_gives_a_constant),
        cmocka_unit_test(leave_one_out_equals_refitting),
        cmocka_unit_test(leave_one_out_refuses_a_singular_system),
        cmocka_unit_test(tuning_fits_the_lambda_of_least_error),
        cmocka_unit_test(many_rows_give_the_same_minimiser_on_any_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
