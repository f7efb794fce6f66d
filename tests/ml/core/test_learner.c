/* The learner protocol, resampling and scaling, tried on a learner too simple to be wrong. */
#include "ml/core/conformance.h"
#include "ml/core/resample.h"
#include "ml/core/scale.h"

/* Two classes: the side of the plane halfway between the class means. */
struct halfway {
    gly_model base;
    double weights[]; /* the intercept is last */
};

static gly_model *halfway_fit(const void *settings, const struct gly_samples *samples, gsl_rng *rng,
                              GError **error)
{
    size_t d = samples->x->size2;
    struct halfway *model = g_malloc0(sizeof *model + (d + 1) * sizeof(double));
    g_autofree size_t *counts = gly_class_counts(samples);
    for (size_t j = 0; j < d; j++) {
        double mean[2] = {0};
        for (size_t i = 0; i < samples->y->size; i++) {
            size_t c = (size_t)gly_at(samples->y, i);
            mean[c] += gly_row(samples->x, i)[j] / counts[c];
        }
        model->weights[j] = mean[1] - mean[0];
        model->weights[d] -= model->weights[j] * (mean[0] + mean[1]) / 2;
    }
    model->base.converged = true;
    return &model->base;
}

static void halfway_score(const gly_model *model, const gsl_matrix *x, gsl_matrix *scores)
{
    const double *weights = ((const struct halfway *)model)->weights;
    for (size_t i = 0; i < x->size1; i++)
        *gly_row(scores, i) =
            weights[x->size2] + cblas_ddot(x->size2, weights, 1, gly_row(x, i), 1);
}

static void halfway_free(gly_model *model)
{
    g_free(model);
}

static const struct gly_learner halfway = {"halfway", GLY_TWO_CLASSES, .fit = halfway_fit,
                                           .score = halfway_score, .free = halfway_free};

static void two_classes_extend_to_more(void **state)
{
    assert_conforms(&halfway, NULL);
}

static void targets_must_be_class_numbers(void **state)
{
    static const double wrong[] = {-1, 0.5, 2};
    g_autoptr(gly_subset) data = easy_samples(10, 2, 2, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++) {
        data->y->data[4] = wrong[i];
        conformance_refuses(&(struct conformance){&halfway, NULL, 2}, data, "row 5 is not a class");
    }
    g_autoptr(gly_subset) none = gly_subset_new(&data->samples, NULL, 0);
    conformance_refuses(&(struct conformance){&halfway, NULL, 2}, none, "no samples");
}

static void folds_balance_sizes_and_classes(void **state)
{
    enum { N = 103, FOLDS = 10, CLASSES = 3 };
    g_autoptr(gsl_rng) rng = gly_rng_new(1, 0);
    g_autoptr(gly_subset) data = easy_samples(N, 3, CLASSES, 1);
    g_autofree size_t *fold_of = gly_folds(&data->samples, FOLDS, rng);
    size_t counts[FOLDS][CLASSES] = {0};
    for (size_t i = 0; i < N; i++)
        counts[fold_of[i]][i % CLASSES]++;
    for (size_t f = 0; f < FOLDS; f++) {
        assert_in_range(counts[f][0] + counts[f][1] + counts[f][2], 10, 11);
        for (size_t c = 0; c < CLASSES; c++)
            assert_in_range(counts[f][c], 3, 4);
    }
}

static void shuffles_and_bootstraps_are_uniform(void **state)
{
    enum { TRIALS = 6000, FOUR_SIGMA = 116 };
    g_autoptr(gsl_rng) rng = gly_rng_new(1, 0);
    double seen[3][3] = {0}, absent = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        g_autofree size_t *order = gly_shuffled(3, rng);
        seen[order[0]][order[1]]++;
        g_autofree uint32_t *counts = gly_bootstrap_counts(3, rng);
        assert_int_equal(counts[0] + counts[1] + counts[2], 3);
        absent += counts[2] == 0;
    }
    for (int i = 0; i < 9; i++)
        assert_near(seen[i / 3][i % 3], i % 4 ? TRIALS / 6.0 : 0, FOUR_SIGMA);
    assert_near(absent / TRIALS, 8.0 / 27, 0.024);
}

static void a_split_keeps_each_sample_whole(void **state)
{
    g_autoptr(gsl_rng) rng = gly_rng_new(1, 0);
    g_autoptr(gly_subset) data = easy_samples(20, 2, 0, 1), train = NULL, test = NULL;
    gly_split(&data->samples, 15, rng, &train, &test);
    assert_int_equal(test->y->size, 5);
    assert_near(gsl_vector_sum(train->y) + gsl_vector_sum(test->y), gsl_vector_sum(data->y), 1e-12);
    for (size_t i = 0; i < 5; i++)
        assert_near(test->y->data[i], 1 + 3 * gly_row(test->x, i)[0] - gly_row(test->x, i)[1],
                    1e-15);
}

/* Sample 0 is an outlier, which would change any scaler that saw it. */
static void cross_validation_hides_the_fold_from_scaler_and_learner(void **state)
{
    g_autoptr(gly_subset) data = easy_samples(8, 2, 2, 1);
    gsl_matrix_set(data->x, 0, 0, 1000);
    const size_t fold_of[] = {0, 0, 1, 1, 2, 2, 1, 2}, rest[] = {2, 3, 4, 5, 6, 7};
    struct gly_scaled_settings settings = {GLY_SCALE_STANDARD, &halfway, NULL};
    g_autoptr(gsl_matrix) pooled =
        gly_cross_validate(&gly_scaled_learner, &settings, &data->samples, fold_of, 4, NULL, NULL);

    g_autoptr(gly_subset) train = gly_subset_new(&data->samples, rest, 6);
    g_autoptr(gly_scaler) scaler = gly_scaler_fit(GLY_SCALE_STANDARD, train->x);
    g_autoptr(gsl_matrix) x = gly_scaler_apply(scaler, train->x),
                          all = gly_scaler_apply(scaler, data->x);
    g_autoptr(gly_model) model =
        gly_fit(&halfway, NULL, &(struct gly_samples){x, train->y, 2}, NULL, NULL);
    g_autoptr(gsl_matrix) expected = gly_score(model, all);
    assert_memory_equal(pooled->data, expected->data, 2 * sizeof(double));
}

static void cross_validation_names_the_fold_that_fails(void **state)
{
    g_autoptr(gly_subset) data = easy_samples(4, 2, 2, 1);
    g_autoptr(GError) error = NULL;
    assert_null(gly_cross_validate(&halfway, NULL, &data->samples, (size_t[]){0, 1, 2, 1}, 3, NULL,
                                   &error));
    assert_contains(error->message, "with fold 2 held out, all the samples belong to one class");
}

static void assert_scales(enum gly_scaling scaling, const double expected[12])
{
    double values[] = {1, 0.1, NAN, 2e200, 3, 0.1, 4, 4e200, 5, 0.1, 8, 6e200};
    gsl_matrix_view x = gsl_matrix_view_array(values, 3, 4);
    g_autoptr(gly_scaler) scaler = gly_scaler_fit(scaling, &x.matrix);
    g_autoptr(gsl_matrix) scaled = gly_scaler_apply(scaler, &x.matrix);
    g_autoptr(gsl_matrix) overwritten = gly_matrix_copy(&x.matrix);
    gly_scaler_overwrite(scaler, overwritten);
    assert_memory_equal(overwritten->data, scaled->data, sizeof values);
    assert_near(scaler->scale->data[1], 1, 0);
    for (size_t i = 0; i < 12; i++)
        if (isnan(expected[i]))
            assert_true(isnan(scaled->data[i]));
        else
            assert_near(scaled->data[i], expected[i],
                        1e-15 * fmax(1, fabs(values[i] / scaler->scale->data[i % 4])));
}

static void scalers_handle_constant_missing_and_huge_columns(void **state)
{
    double z = sqrt(1.5);
    assert_scales(GLY_SCALE_CENTRE, (double[]){-2, 0, NAN, -2e200, 0, 0, -2, 0, 2, 0, 2, 2e200});
    assert_scales(GLY_SCALE_RANGE, (double[]){0, 0, NAN, 0, .5, 0, 0, .5, 1, 0, 1, 1});
    assert_scales(GLY_SCALE_STANDARD, (double[]){-z, 0, NAN, -z, 0, 0, -1, 0, z, 0, 1, z});
}

static void unit_rows_leave_a_row_of_zeros(void **state)
{
    gsl_matrix_view x = gsl_matrix_view_array((double[]){3, -4, 0, 0}, 2, 2);
    g_autoptr(gly_scaler) scaler = gly_scaler_fit(GLY_SCALE_UNIT_ROWS, &x.matrix);
    g_autoptr(gsl_matrix) scaled = gly_scaler_apply(scaler, &x.matrix);
    assert_memory_equal(scaled->data, ((double[]){0.6, -0.8, 0, 0}), 4 * sizeof(double));
}

static void unit_rows_survive_huge_and_tiny_entries(void **state)
{
    gsl_matrix_view x = gsl_matrix_view_array((double[]){3e200, -4e200, 3e-200, -4e-200}, 2, 2);
    g_autoptr(gly_scaler) scaler = gly_scaler_fit(GLY_SCALE_UNIT_ROWS, &x.matrix);
    g_autoptr(gsl_matrix) scaled = gly_scaler_apply(scaler, &x.matrix);
    for (size_t k = 0; k < 4; k++)
        assert_near(scaled->data[k], k % 2 ? -0.8 : 0.6, 1e-15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_classes_extend_to_more),
        cmocka_unit_test(targets_must_be_class_numbers),
        cmocka_unit_test(folds_balance_sizes_and_classes),
        cmocka_unit_test(shuffles_and_bootstraps_are_uniform),
        cmocka_unit_test(a_split_keeps_each_sample_whole),
        cmocka_unit_test(cross_validation_hides_the_fold_from_scaler_and_learner),
        cmocka_unit_test(cross_validation_names_the_fold_that_fails),
        cmocka_unit_test(scalers_handle_constant_missing_and_huge_columns),
        cmocka_unit_test(unit_rows_leave_a_row_of_zeros),
        cmocka_unit_test(unit_rows_survive_huge_and_tiny_entries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
