#include "ml/bayes/gaussian.h"
#include "ml/core/conformance.h"

#include <gsl/gsl_linalg.h>
#include <gsl/gsl_randist.h>

static gly_model *fit(const gly_subset *train, double ridge, GError **error)
{
    return gly_fit(&gly_gaussian_learner, &(struct gly_gaussian_settings){ridge}, &train->samples,
                   NULL, error);
}

static void conforms(void **state)
{
    assert_conforms(&gly_gaussian_learner, NULL);
    assert_conforms(&gly_gaussian_learner, &(struct gly_gaussian_settings){0.5});
}

/* From GSL's own estimates and density.  Its covariance divides by n - 1. */
static double log_joint(const gly_subset *train, size_t c, double ridge, const gsl_vector *x)
{
    size_t d = x->size, count = 0;
    g_autofree size_t *rows = g_new(size_t, train->y->size);
    for (size_t i = 0; i < train->y->size; i++)
        if (gly_at(train->y, i) == c)
            rows[count++] = i;
    g_autoptr(gsl_matrix) members = gly_matrix_rows(train->x, rows, count);
    g_autoptr(gsl_matrix) covariance = gsl_matrix_alloc(d, d);
    g_autoptr(gsl_vector) mean = gsl_vector_alloc(d);
    g_autoptr(gsl_vector) work = gsl_vector_alloc(d);
    gsl_ran_multivariate_gaussian_mean(members, mean);
    gsl_ran_multivariate_gaussian_vcov(members, covariance);
    gsl_matrix_scale(covariance, (count - 1.0) / count);
    gsl_matrix_add_diagonal(covariance, ridge);
    gsl_linalg_cholesky_decomp1(covariance);
    double density;
    gsl_ran_multivariate_gaussian_log_pdf(x, mean, covariance, &density, work);
    return log(count) + density;
}

static void assert_log_odds(const gly_subset *train, double ridge)
{
    size_t classes = train->samples.classes;
    g_autoptr(gly_subset) test = easy_samples(4, train->x->size2, classes, 9);
    g_autoptr(gly_model) model = fit(train, ridge, NULL);
    g_autoptr(gsl_matrix) scores = gly_score(model, test->x);
    for (size_t i = 0; i < test->x->size1; i++) {
        gsl_vector_view x = gsl_matrix_row(test->x, i);
        const double *row = gly_row(scores, i);
        assert_near(classes == 2 ? row[0] : row[2] - row[0],
                    log_joint(train, classes - 1, ridge, &x.vector) -
                        log_joint(train, 0, ridge, &x.vector),
                    1e-8);
    }
}

static void scores_are_those_of_gsl_densities(void **state)
{
    g_autoptr(gly_subset) two = easy_samples(601, 5, 2, 1);
    assert_log_odds(two, 0);
    assert_log_odds(two, 0.3);
    for (size_t d = 4; d <= 40; d += 36) { /* the second has wide classes */
        g_autoptr(gly_subset) three = easy_samples(22, d, 3, 2);
        for (size_t i = 0; i < 22; i++) {
            gly_row(three->x, i)[3] = 7;
            gly_row(three->x, i)[1] *= i % 3 != 0;
        }
        assert_log_odds(three, 0.05);
    }
}

/* The classes differ only in the sign of a tight correlation, which a fixed large ridge hides. */
static gly_subset *crossed_lines(size_t n, uint64_t seed)
{
    gly_subset *samples = easy_samples(n, 3, 0, seed);
    samples->samples.classes = 2;
    for (size_t i = 0; i < n; i++) {
        double *row = gly_row(samples->x, i);
        samples->y->data[i] = i % 2;
        row[1] = (i % 2 ? 1.01 : 0.99) * row[0] + 1e-4 * row[1];
    }
    return samples;
}

static double default_accuracy(const gly_subset *train, const gly_subset *test)
{
    g_autoptr(gly_model) model = fit(train, NAN, NULL);
    g_autoptr(gsl_vector) predicted = gly_predict(model, test->x);
    return gly_accuracy(test->y, predicted);
}

static void the_default_ridge_shrinks_or_grows_with_the_need(void **state)
{
    g_autoptr(gly_subset) lines = crossed_lines(400, 1);
    g_autoptr(gly_subset) more_lines = crossed_lines(400, 2);
    assert_true(default_accuracy(lines, more_lines) > 0.97);
    g_autoptr(gly_subset) few = easy_samples(60, 20, 3, 1);
    g_autoptr(gly_subset) many = easy_samples(300, 20, 3, 2);
    assert_true(default_accuracy(few, many) > 0.97);
}

static void the_default_ignores_units(void **state)
{
    g_autoptr(gly_subset) train = easy_samples(80, 3, 2, 1);
    g_autoptr(gly_model) before = fit(train, NAN, NULL);
    g_autoptr(gsl_matrix) expected = gly_score(before, train->x);
    for (size_t i = 0; i < 80; i++) {
        double *row = gly_row(train->x, i);
        row[0] *= 1e-200;
        row[1] *= -1e200;
        row[2] += 1e6;
    }
    g_autoptr(gly_model) after = fit(train, NAN, NULL);
    g_autoptr(gsl_matrix) scores = gly_score(after, train->x);
    for (size_t i = 0; i < 80; i++)
        assert_near(scores->data[i], expected->data[i], 1e-6);
}

static void a_class_may_have_one_sample(void **state)
{
    g_autoptr(gly_subset) train = easy_samples(4, 3, 3, 1);
    assert_near(default_accuracy(train, train), 1, 0);
}

static void assert_refused(const gly_subset *train, double ridge, const char *words)
{
    g_autoptr(GError) error = NULL;
    assert_null(fit(train, ridge, &error));
    assert_contains(error->message, words);
}

static void what_cannot_be_fitted_is_refused(void **state)
{
    g_autoptr(gly_subset) train = easy_samples(40, 3, 2, 1);
    assert_refused(train, -1, "not negative");
    for (size_t i = 0; i < 40; i++)
        gly_row(train->x, i)[2] = 3 * gly_row(train->x, i)[0];
    assert_refused(train, 0, "singular");
    gly_row(train->x, 0)[1] = 1e308;
    gly_row(train->x, 1)[1] = -1e308;
    assert_refused(train, NAN, "column 2");
    g_autoptr(gly_subset) wide = easy_samples(6, 30, 2, 1);
    assert_refused(wide, 0, "singular");
}

/* Small whole numbers, of which the classes' means differ in the last column alone. */
static gly_subset *blurred_pixels(size_t n, size_t d, size_t classes, uint64_t seed)
{
    gly_subset *samples = easy_samples(n, d, classes, seed);
    for (size_t i = 0; i < n; i++) {
        double *row = gly_row(samples->x, i);
        for (size_t j = 0; j < d; j++)
            row[j] = j % 10 == i % classes ? 0 : round(2 * fmod(fabs(row[j]), 1));
        row[d - 1] += (double)(i % classes);
    }
    return samples;
}

static void bytes_and_reordered_features_keep_the_densities(void **state)
{
    for (size_t d = 12; d <= 152; d += 140) {
        g_autoptr(gly_subset) train = blurred_pixels(900, d, 3, 1);
        assert_log_odds(train, 0.5);
    }
}

static void assert_predicts_best_score(const gly_subset *train, const gsl_matrix *x)
{
    g_autoptr(gly_model) model = fit(train, 0.2, NULL);
    g_autoptr(gsl_matrix) scores = gly_score(model, x);
    g_autoptr(gsl_vector) expected = gly_decide(scores, model->classes);
    g_autoptr(gsl_vector) actual = gly_predict(model, x);
    assert_true(gsl_vector_equal(actual, expected));
    assert_true(gsl_vector_max(actual) > gsl_vector_min(actual));
}

/* The queries belong to no class, so the races are close. */
static void giving_up_early_never_changes_the_class(void **state)
{
    g_autoptr(gly_subset) queries = easy_samples(700, 160, 0, 3);
    gly_row(queries->x, 5)[0] = 1e300;
    for (size_t classes = 2; classes <= 5; classes += 3) {
        g_autoptr(gly_subset) real = easy_samples(150 * classes, 160, classes, 1);
        g_autoptr(gly_subset) pixels = blurred_pixels(150 * classes, 160, classes, 2);
        assert_predicts_best_score(real, queries->x);
        assert_predicts_best_score(pixels, pixels->x);

        /* Class 0 has no samples, and the last is wide. */
        gsl_vector_add_constant(real->y, 1);
        for (size_t i = 0; i < 20; i++)
            real->y->data[i] = (double)classes + 1;
        real->samples.classes += 2;
        assert_predicts_best_score(real, queries->x);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(conforms),
        cmocka_unit_test(scores_are_those_of_gsl_densities),
        cmocka_unit_test(the_default_ridge_shrinks_or_grows_with_the_need),
        cmocka_unit_test(the_default_ignores_units),
        cmocka_unit_test(a_class_may_have_one_sample),
        cmocka_unit_test(what_cannot_be_fitted_is_refused),
        cmocka_unit_test(bytes_and_reordered_features_keep_the_densities),
        cmocka_unit_test(giving_up_early_never_changes_the_class),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
