#include <gsl/gsl_multimin.h>

#include "ml/linear/logistic.h"
#include "ml/linear/newton.h"
#include "ml/linear/problems.h"

struct objective {
    const gly_subset *data;
    double lambda;
};

/* The objective and its gradient, straight from their definitions. */
static void evaluate(const gsl_vector *at, void *context, double *value, gsl_vector *gradient)
{
    const struct objective *o = context;
    const double *theta = at->data;
    *value = gradient->data[0] = 0;
    for (size_t j = 1; j < at->size; j++) {
        *value += o->lambda * theta[j] * theta[j];
        gradient->data[j] = 2 * o->lambda * theta[j];
    }
    for (size_t i = 0; i < o->data->y->size; i++) {
        double score = score_of(theta, o->data, i);
        double miss = 1 / (1 + exp(-score)) - gsl_vector_get(o->data->y, i);
        *value += log1p(exp(-sign_of(o->data, i) * score));
        for (size_t j = 0; j < at->size; j++)
            gradient->data[j] += miss * (j ? gsl_matrix_get(o->data->x, i, j - 1) : 1);
    }
}

static double value_only(const gsl_vector *at, void *context)
{
    g_autoptr(gsl_vector) gradient = gsl_vector_alloc(at->size);
    double value;
    evaluate(at, context, &value, gradient);
    return value;
}

static void gradient_only(const gsl_vector *at, void *context, gsl_vector *gradient)
{
    double value;
    evaluate(at, context, &value, gradient);
}

static struct gly_logistic_settings penalised(double lambda)
{
    struct gly_logistic_settings settings = gly_logistic_defaults;
    settings.lambda = lambda;
    return settings;
}

static void conforms(void **state)
{
    assert_conforms(&gly_logistic_learner, NULL);
    struct gly_logistic_settings settings = penalised(0);
    assert_conforms(&gly_logistic_learner, &settings);
    settings.solver = GLY_LOGISTIC_GRADIENT;
    settings.iterations = 200;
    assert_conforms(&gly_logistic_learner, &settings);
}

static void the_derivatives_agree_with_libm(void **state)
{
    for (int k = -29999; k < 30000; k++) {
        double memory[4] = {1, k / 100.}, miss = 1 / (1 + exp(k / 100.));
        struct logistic_loss loss = logistic_loss_in(memory, 1);
        gly_logistic_differentiate(&loss);
        assert_near(*loss.slope / miss, -1, 2e-15);
        assert_near(*loss.curvature / miss * (1 + exp(-k / 100.)), 1, 3e-15);
    }
}

/* With one binary feature the fitted odds are the observed ones: 1 to 2, and 3 to 1. */
static void recovers_the_observed_odds(void **state)
{
    g_autoptr(gly_subset) data =
        listed_samples(7, 1, 2, (double[]){0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 1, 1, 1, 1});
    struct gly_logistic_settings settings = penalised(0);
    g_autoptr(gly_model) model = must_fit(&gly_logistic_learner, &settings, data);
    assert_near(gly_linear_theta(model, 0)[0], log(0.5), 1e-8);
    assert_near(gly_linear_theta(model, 0)[1], log(6), 1e-8);
}

static void both_solvers_agree_with_bfgs(void **state)
{
    g_autoptr(gly_subset) data = linear_samples(120, 3, 2, 1);
    struct objective o = {data, 0.7};
    gsl_multimin_function_fdf f = {value_only, gradient_only, evaluate, 4, &o};
    g_autoptr(gsl_vector) start = gsl_vector_calloc(4);
    gsl_multimin_fdfminimizer *bfgs =
        gsl_multimin_fdfminimizer_alloc(gsl_multimin_fdfminimizer_vector_bfgs2, 4);
    gsl_multimin_fdfminimizer_set(bfgs, &f, start, 0.1, 0.1);
    for (int k = 0; k < 100 && gsl_multimin_fdfminimizer_iterate(bfgs) == GSL_SUCCESS; k++)
        continue;

    struct gly_logistic_settings settings = penalised(o.lambda);
    settings.tolerance = 1e-16;
    for (int solver = GLY_LOGISTIC_NEWTON; solver <= GLY_LOGISTIC_GRADIENT; solver++) {
        settings.solver = solver;
        g_autoptr(gly_model) model = must_fit(&gly_logistic_learner, &settings, data);
        assert_true(model->converged);
        for (size_t j = 0; j < 4; j++)
            assert_near(gly_linear_theta(model, 0)[j], gsl_vector_get(bfgs->x, j), 1e-5);
    }
    gsl_multimin_fdfminimizer_free(bfgs);
}

static void assert_stationary(const gly_subset *data, double lambda)
{
    struct gly_logistic_settings settings = penalised(lambda);
    g_autoptr(gly_model) model = must_fit(&gly_logistic_learner, &settings, data);
    size_t p = data->x->size2 + 1;
    gsl_vector_const_view theta = gsl_vector_const_view_array(gly_linear_theta(model, 0), p);
    g_autoptr(gsl_vector) gradient = gsl_vector_alloc(p);
    gradient_only(&theta.vector, &(struct objective){data, lambda}, gradient);
    assert_true(model->converged);
    assert_in_range(model->iterations, 1, 30);
    assert_near(gsl_blas_dnrm2(gradient) / (double)data->y->size, 0, 1e-5);
}

static void the_gradient_vanishes_in_every_shape(void **state)
{
    static const size_t shapes[][2] = {{700, 1}, {50, 7}, {4000, 12}, {300, 70}, {20, 90}, {5, 9}};
    for (size_t k = 0; k < G_N_ELEMENTS(shapes); k++)
        for (int noise = 0; noise < 2; noise++) {
            g_autoptr(gly_subset) data = linear_samples(shapes[k][0], shapes[k][1], 2, noise);
            assert_stationary(data, 0);
            assert_stationary(data, 1e-3);
            assert_stationary(data, 30);
        }
}

/* A sampled Hessian is likely to miss the three rows in which the feature is not zero. */
static void fits_rare_and_repeated_features(void **state)
{
    g_autoptr(gly_subset) data = linear_samples(4000, 12, 2, 1);
    for (size_t i = 0; i < 4000; i++) {
        gly_row(data->x, i)[11] = i < 3 ? 50 : 0;
        gly_row(data->x, i)[10] = gly_row(data->x, i)[0];
    }
    data->y->data[0] = !data->y->data[1];
    assert_stationary(data, 0);
    assert_stationary(data, 1e-6);
}

static void units_do_not_matter_without_a_penalty(void **state)
{
    g_autoptr(gly_subset) data = linear_samples(200, 10, 2, 1);
    struct gly_logistic_settings settings = penalised(0);
    g_autoptr(gly_model) before = must_fit(&gly_logistic_learner, &settings, data);
    double expected = score_of(gly_linear_theta(before, 0), data, 0);
    change_unit(data, 0, 1e3, 1.7e12);
    change_unit(data, 1, 1e-9, 0);
    g_autoptr(gly_model) after = must_fit(&gly_logistic_learner, &settings, data);
    assert_near(score_of(gly_linear_theta(after, 0), data, 0), expected, 1e-5);
}

static void leave_one_out_equals_refitting(void **state)
{
    static const size_t shapes[][2] = {{60, 3}, {25, 40}};
    static const double lambdas[] = {1e-3, 0.1, 50};
    for (size_t s = 0; s < G_N_ELEMENTS(shapes); s++) {
        g_autoptr(gly_subset) data = linear_samples(shapes[s][0], shapes[s][1], 2, 0.3);
        g_autoptr(gsl_matrix) scores = gly_logistic_leave_one_out(&data->samples, lambdas, 3, NULL);
        for (size_t k = 0; k < 3; k++) {
            struct gly_logistic_settings settings = penalised(lambdas[k]);
            settings.tolerance = 1e-18;
            for (size_t i = 0; i < shapes[s][0]; i++)
                assert_near(gsl_matrix_get(scores, k, i),
                            refitted_score(&gly_logistic_learner, &settings, data, i), 1e-4);
        }
    }
}

static void refuses_what_has_no_answer(void **state)
{
    g_autoptr(gly_subset) data = listed_samples(3, 1, 2, (double[]){0, 0, 1, 0, 2, 1});
    struct gly_logistic_settings settings = penalised(-1);
    assert_refuses(&gly_logistic_learner, &settings, data, "lambda must be");

    g_autoptr(GError) error = NULL;
    assert_null(gly_logistic_leave_one_out(&data->samples, (double[]){1}, 1, &error));
    assert_contains(error->message, "two samples of each class");

    change_unit(data, 0, 1e200, 0);
    assert_refuses(&gly_logistic_learner, NULL, data, "scale the features");
    g_autoptr(gly_subset) wide = linear_samples(6, 20, 2, 0);
    change_unit(wide, 0, 1e200, 0);
    assert_refuses(&gly_logistic_learner, NULL, wide, "scale the features");
}

static void log_loss_survives_extreme_scores(void **state)
{
    gsl_vector_view truth = gsl_vector_view_array((double[]){1, 0, 0}, 3);
    gsl_vector_view scores = gsl_vector_view_array((double[]){0, 900, -900}, 3);
    assert_near(gly_log_loss(&truth.vector, &scores.vector), (log(2) + 900) / 3, 1e-12);
}

/* Here conjugate gradients go between Newton's steps, and their start assumes standard units. */
static void many_columns_in_any_units_reach_the_minimiser(void **state)
{
    for (int spread = 0; spread <= 4; spread += 2) {
        g_autoptr(gly_subset) data = linear_samples(900, 150, 2, 1);
        for (size_t at = 0; at < data->x->size1 * data->x->size2; at++)
            data->x->data[at] *= pow(10, spread * ((double)(at % 150) / 149 - 0.5));
        assert_stationary(data, 1e-3);
        assert_stationary(data, 30);
    }
}

static void many_huge_columns_overflow_with_a_message(void **state)
{
    g_autoptr(gly_subset) data = linear_samples(300, 100, 2, 1);
    gsl_matrix_scale(data->x, 1e200);
    assert_refuses(&gly_logistic_learner, NULL, data, "too large");
}

/* The first feature's weight is positive, so a huge value of it in class 1 costs nothing. */
static void a_huge_value_on_the_right_side_changes_nothing(void **state)
{
    static const size_t widths[] = {3, 20, 120};
    for (size_t k = 0; k < 2 * G_N_ELEMENTS(widths); k++) {
        size_t n = 400, d = widths[k / 2];
        g_autoptr(gly_subset) data = linear_samples(n, d, 2, 1);
        gly_row(data->x, n - 1)[0] = k % 2 ? 1e12 : 999999999;
        data->y->data[n - 1] = 1;
        g_autoptr(gly_model) with = must_fit(&gly_logistic_learner, NULL, data);
        data->x->size1 = data->y->size = n - 1;
        g_autoptr(gly_model) without = must_fit(&gly_logistic_learner, NULL, data);
        assert_true(with->converged);
        for (size_t j = 0; j <= d; j++)
            assert_near(gly_linear_theta(with, 0)[j], gly_linear_theta(without, 0)[j], 1e-5);
    }
}

static void separable_classes_in_huge_units_converge(void **state)
{
    for (int exponent = 8; exponent <= 128; exponent *= 4) {
        g_autoptr(gly_subset) data = linear_samples(200, exponent == 32 ? 150 : 10, 2, 0);
        gsl_matrix_scale(data->x, pow(10, exponent));
        g_autoptr(gly_model) model = must_fit(&gly_logistic_learner, NULL, data);
        g_autoptr(gsl_vector) predicted = gly_predict(model, data->x);
        assert_true(model->converged);
        assert_in_range(model->iterations, 1, 50);
        assert_true(gsl_vector_equal(predicted, data->y));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(conforms),
        cmocka_unit_test(the_derivatives_agree_with_libm),
        cmocka_unit_test(recovers_the_observed_odds),
        cmocka_unit_test(both_solvers_agree_with_bfgs),
        cmocka_unit_test(the_gradient_vanishes_in_every_shape),
        cmocka_unit_test(fits_rare_and_repeated_features),
        cmocka_unit_test(units_do_not_matter_without_a_penalty),
        cmocka_unit_test(leave_one_out_equals_refitting),
        cmocka_unit_test(refuses_what_has_no_answer),
        cmocka_unit_test(log_loss_survives_extreme_scores),
        cmocka_unit_test(many_columns_in_any_units_reach_the_minimiser),
        cmocka_unit_test(many_huge_columns_overflow_with_a_message),
        cmocka_unit_test(a_huge_value_on_the_right_side_changes_nothing),
        cmocka_unit_test(separable_classes_in_huge_units_converge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
