#include "ml/core/conformance.h"
#include "ml/core/parallel.h"
#include "ml/core/resample.h"
#include "ml/tree/grow.h"
#include "ml/tree/layout.h"

enum { MOST_CLASSES = 4 };

static gly_model *fit(struct gly_tree_settings settings, const struct gly_samples *samples)
{
    gly_model *model = gly_fit(&gly_tree_learner, &settings, samples, NULL, NULL);
    assert_non_null(model);
    return model;
}

/* A tree on one feature. */
static gly_model *fit_line(struct gly_tree_settings settings, const double *x, const double *y,
                           size_t n, size_t classes)
{
    gsl_matrix_const_view xs = gsl_matrix_const_view_array(x, n, 1);
    gsl_vector_const_view ys = gsl_vector_const_view_array(y, n);
    return fit(settings, &(struct gly_samples){&xs.matrix, &ys.vector, classes});
}

static double predict_at(const gly_model *model, double x)
{
    gsl_matrix_view row = gsl_matrix_view_array(&x, 1, 1);
    g_autoptr(gsl_vector) predicted = gly_predict(model, &row.matrix);
    return gly_at(predicted, 0);
}

/* Noise, with a column of each awkward kind: real, few-valued, sparse, binary and constant. */
static gly_subset *awkward_samples(size_t n, size_t classes, double gaps, gsl_rng *rng)
{
    gsl_matrix *x = gsl_matrix_alloc(n, 5);
    gsl_vector *y = gsl_vector_alloc(n);
    for (size_t i = 0; i < n; i++) {
        double *row = gly_row(x, i);
        row[0] = gsl_rng_uniform(rng) - 0.5;
        row[1] = (double)gsl_rng_uniform_int(rng, 5) - 2;
        row[2] = gsl_rng_uniform(rng) < 0.7 ? 0 : (double)gsl_rng_uniform_int(rng, 256);
        row[3] = (double)gsl_rng_uniform_int(rng, 2);
        row[4] = 7;
        for (size_t j = 0; j < 5; j++)
            if (gsl_rng_uniform(rng) < gaps)
                row[j] = NAN;
        gsl_vector_set(y, i, classes ? (double)(i % classes) : gsl_rng_uniform(rng));
    }
    return gly_subset_take(x, y, classes);
}

/* The oracle: losses from their definitions, and every split tried in turn. */
struct oracle {
    const struct gly_samples *samples;
    struct gly_tree_settings settings;
};

/* The summed loss of the rows with GROUP[i] == WHICH, infinite if they are too few for a leaf. */
static double group_loss(const struct oracle *o, const int *group, int which)
{
    double size = 0, sum = 0, squares = 0, counts[MOST_CLASSES] = {0};
    for (size_t i = 0; i < o->samples->y->size; i++)
        if (group[i] == which) {
            double y = gly_at(o->samples->y, i);
            size++;
            sum += y;
            squares += y * y;
            counts[(int)y]++;
        }
    if (size < o->settings.min_leaf)
        return INFINITY;
    double loss = o->samples->classes ? 0 : squares - sum * sum / size;
    for (size_t c = 0; c < o->samples->classes; c++)
        if (counts[c] > 0)
            loss += counts[c] * (o->settings.impurity == GLY_GINI ? 1 - counts[c] / size
                                                                  : -log(counts[c] / size));
    return loss;
}

/* GROUP gets the branch of each row that is HERE, and -1 for the others. */
static double split_loss(const struct oracle *o, const bool *here, struct gly_tree_node test,
                         int *group)
{
    for (size_t i = 0; i < o->samples->y->size; i++) {
        double value = gly_row(o->samples->x, i)[test.feature];
        group[i] = !here[i] ? -1 : isnan(value) ? test.missing : value > test.threshold;
    }
    return group_loss(o, group, 0) + group_loss(o, group, 1) +
           (test.missing == GLY_BRANCH_MISSING ? group_loss(o, group, 2) : 0);
}

static double least_loss(const struct oracle *o, const bool *here, int *group)
{
    const gsl_matrix *x = o->samples->x;
    double least = INFINITY;
    for (uint32_t j = 0; j < x->size2; j++) {
        size_t absent = 0;
        for (size_t i = 0; i < x->size1; i++)
            absent += here[i] && isnan(gly_row(x, i)[j]);
        bool third = o->settings.missing == GLY_MISSING_MULTIWAY && absent >= o->settings.min_leaf;

        struct gly_tree_node test = {.threshold = INFINITY, .feature = j, .missing = 1};
        least = fmin(least, split_loss(o, here, test, group));
        for (size_t i = 0; i < x->size1; i++) {
            test.threshold = gly_row(x, i)[j];
            if (here[i] && !isnan(test.threshold))
                for (test.missing = third ? 2 : 0; test.missing <= (third ? 2 : 1); test.missing++)
                    least = fmin(least, split_loss(o, here, test, group));
        }
    }
    return least;
}

static void check_node(const struct oracle *o, const gly_tree *tree, size_t index, const bool *here)
{
    size_t n = o->samples->y->size, size = 0;
    g_autofree int *group = g_new(int, n);
    double least = least_loss(o, here, group);
    for (size_t i = 0; i < n; i++) {
        group[i] = here[i];
        size += here[i];
    }
    struct gly_tree_node node = tree->nodes[index];
    assert_int_equal(node.samples, size);
    if (!node.branches) {
        assert_true(isinf(least) || group_loss(o, group, 1) < 1e-12);
        return;
    }

    assert_near(split_loss(o, here, node, group), least, 1e-6);
    g_autofree bool *below = g_new(bool, n);
    for (int b = 0; b < node.branches; b++) {
        for (size_t i = 0; i < n; i++)
            below[i] = group[i] == b;
        check_node(o, tree, node.child + b, below);
    }
}

static void check_against_brute_force(double gaps, enum gly_missing missing)
{
    static const size_t tasks[] = {0, 2, MOST_CLASSES};
    g_autoptr(gsl_rng) rng = gly_rng_new(1, 0);
    bool all[60];
    memset(all, true, sizeof all);
    for (size_t trial = 0; trial < 36; trial++) {
        g_autoptr(gly_subset) data = awkward_samples(sizeof all, tasks[trial % 3], gaps, rng);
        struct oracle o = {
            &data->samples,
            {GLY_ANY_DEPTH, 1 + trial / 12, trial / 3 % 2 ? GLY_GINI : GLY_ENTROPY, missing}};
        g_autoptr(gly_model) model = fit(o.settings, &data->samples);
        check_node(&o, (gly_tree *)model, 0, all);
    }
}

static void every_node_takes_the_best_split(void **state)
{
    check_against_brute_force(0, GLY_MISSING_BINARY);
}

static void every_binary_split_places_the_gaps_best(void **state)
{
    check_against_brute_force(0.25, GLY_MISSING_BINARY);
}

static void every_multiway_split_is_the_best(void **state)
{
    check_against_brute_force(0.25, GLY_MISSING_MULTIWAY);
}

/* The one repeated value lies on the border of the classes, where a cut would be perfect. */
static void no_cut_parts_a_value_that_seldom_repeats(void **state)
{
    enum { N = 100 };
    double x[N], y[N];
    for (size_t i = 0; i < N; i++) {
        x[i] = (double)(i == 60 ? 59 : i);
        y[i] = i >= 60;
    }
    for (size_t classes = 0; classes <= 2; classes += 2) {
        g_autoptr(gly_model) model =
            fit_line((struct gly_tree_settings){.depth = 1}, x, y, N, classes);
        const struct gly_tree_node *nodes = ((gly_tree *)model)->nodes;
        assert_near(fabs(nodes[0].threshold - 59.25), 0.75, 0);
        assert_int_equal(nodes[1].samples, nodes[0].threshold < 59 ? 59 : 61);
    }
}

/* Sends each row of X from the root to its leaf, and counts the visits to each node. */
static uint32_t *count_visits(const gly_tree *tree, const gsl_matrix *x)
{
    uint32_t *visits = g_new0(uint32_t, tree->count);
    for (size_t i = 0; i < x->size1; i++)
        for (const struct gly_tree_node *node = tree->nodes;;) {
            visits[node - tree->nodes]++;
            if (!node->branches)
                break;
            node = tree->nodes + node->child + gly_tree_branch(node, gly_row(x, i)[node->feature]);
        }
    return visits;
}

static void a_large_tree_is_the_same_on_any_threads(void **state)
{
    g_autoptr(gsl_rng) rng = gly_rng_new(4, 0);
    const struct gly_tree_settings settings = {9, 2000, GLY_GINI, GLY_MISSING_MULTIWAY};
    for (size_t classes = 0; classes <= 3; classes += 3) {
        g_autoptr(gly_subset) data = awkward_samples(100000, classes, 0.2, rng);
        gly_set_threads(1);
        g_autoptr(gly_model) alone = fit(settings, &data->samples);
        gly_set_threads(3);
        g_autoptr(gly_model) shared = fit(settings, &data->samples);

        const gly_tree *a = (gly_tree *)alone, *b = (gly_tree *)shared;
        assert_true(a->count > 20);
        assert_int_equal(a->count, b->count);
        assert_memory_equal(a->scores, b->scores,
                            a->count * gly_score_columns(classes) * sizeof(double));
        g_autofree uint32_t *visits = count_visits(b, data->x);
        for (size_t i = 0; i < a->count; i++) {
            assert_int_equal(a->nodes[i].child, b->nodes[i].child);
            assert_int_equal(a->nodes[i].samples, visits[i]);
        }
    }
}

static void conforms(void **state)
{
    assert_conforms(&gly_tree_learner, NULL);
    assert_conforms(&gly_tree_learner,
                    &(struct gly_tree_settings){8, 2, GLY_ENTROPY, GLY_MISSING_MULTIWAY});
}

static void a_cut_tree_predicts_as_one_grown_to_that_depth(void **state)
{
    g_autoptr(gsl_rng) rng = gly_rng_new(2, 0);
    for (size_t classes = 0; classes <= 3; classes += 3) {
        g_autoptr(gly_subset) train = awkward_samples(300, classes, 0.1, rng);
        g_autoptr(gly_subset) test = awkward_samples(100, classes, 0.1, rng);
        g_autoptr(gly_model) full =
            fit((struct gly_tree_settings)GLY_TREE_DEFAULTS, &train->samples);
        for (size_t depth = 0; depth <= 8; depth++) {
            g_autoptr(gly_model) grown =
                fit((struct gly_tree_settings){.depth = depth}, &train->samples);
            assert_int_equal(((gly_tree *)grown)->height, depth);
            g_autoptr(gsl_vector) expected = gly_predict(grown, test->x);
            g_autoptr(gsl_vector) cut = gly_tree_predict((gly_tree *)full, test->x, depth);
            assert_true(gsl_vector_equal(cut, expected));
        }
    }
}

static void weights_act_as_repeated_rows(void **state)
{
    enum { N = 200 };
    g_autoptr(gsl_rng) rng = gly_rng_new(3, 0);
    for (size_t classes = 0; classes <= 3; classes += 3) {
        g_autoptr(gly_subset) data = awkward_samples(N, classes, 0.1, rng);
        g_autofree uint32_t *weights = gly_bootstrap_counts(N, rng);
        size_t rows[N], count = 0;
        for (size_t i = 0; i < N; i++)
            for (size_t copy = 0; copy < weights[i]; copy++)
                rows[count++] = i;
        g_autoptr(gly_subset) repeated = gly_subset_new(&data->samples, rows, N);

        struct gly_tree_settings settings = {.depth = 5, .min_leaf = 3, .impurity = GLY_ENTROPY};
        g_autoptr(gly_order) all = gly_order_new(data->x);
        g_autoptr(gly_order) drawn = gly_order_select(all, weights);
        g_autoptr(gly_model) weighted =
            &gly_tree_grow(&settings, &data->samples, weights, drawn)->model;
        g_autoptr(gly_model) plain = fit(settings, &repeated->samples);
        g_autoptr(gsl_matrix) actual = gly_score(weighted, repeated->x);
        g_autoptr(gsl_matrix) expected = gly_score(plain, repeated->x);
        for (size_t i = 0; i < N * expected->size2; i++)
            assert_near(actual->data[i], expected->data[i], 1e-12);
    }
}

static void parity_is_learnt_through_splits_that_gain_nothing(void **state)
{
    enum { D = 6, N = 1 << D };
    g_autoptr(gly_subset) cube = gly_subset_take(gsl_matrix_alloc(N, D), gsl_vector_alloc(N), 2);
    for (unsigned i = 0; i < N; i++) {
        for (unsigned j = 0; j < D; j++)
            gly_row(cube->x, i)[j] = i >> j & 1;
        gsl_vector_set(cube->y, i, __builtin_parity(i));
    }
    g_autoptr(gly_model) model = fit((struct gly_tree_settings)GLY_TREE_DEFAULTS, &cube->samples);
    g_autoptr(gsl_vector) predicted = gly_predict(model, cube->x);
    assert_true(gsl_vector_equal(predicted, cube->y));
    assert_int_equal(((gly_tree *)model)->count, 2 * N - 1);
}

static void a_threshold_lies_midway_and_separates_any_two_doubles(void **state)
{
    const struct gly_tree_settings settings = GLY_TREE_DEFAULTS;
    g_autoptr(gly_model) plain = fit_line(settings, (double[]){1, 4}, (double[]){0, 1}, 2, 2);
    assert_near(((gly_tree *)plain)->nodes[0].threshold, 2.5, 0);

    const double pairs[][2] = {
        {1 + 0x1p-52, 1 + 0x1p-51}, {-1.7e308, 1.7e308}, {1.6e308, 1.7e308}, {0, 5e-324}};
    for (size_t p = 0; p < G_N_ELEMENTS(pairs); p++) {
        g_autoptr(gly_model) model = fit_line(settings, pairs[p], (double[]){0, 1}, 2, 2);
        assert_near(predict_at(model, pairs[p][0]), 0, 0);
        assert_near(predict_at(model, pairs[p][1]), 1, 0);
    }
}

static void the_targets_offset_and_unit_do_not_move_a_cut(void **state)
{
    const double x[] = {1, 2, 3, 4, 5, 6}, steps[][2] = {{1e15, 1}, {0, 1e-200}, {0, 1e149}};
    for (size_t s = 0; s < G_N_ELEMENTS(steps); s++) {
        double low = steps[s][0], high = low + steps[s][1];
        g_autoptr(gly_model) model = fit_line((struct gly_tree_settings){.depth = 1}, x,
                                              (double[]){low, low, high, high, high, high}, 6, 0);
        assert_near(((gly_tree *)model)->nodes[0].threshold, 2.5, 0);
        assert_near(predict_at(model, 6), high, 0);
    }
}

static void refuses_a_target_too_large_to_square(void **state)
{
    g_autoptr(gly_subset) data = easy_samples(10, 2, 0, 1);
    gsl_vector_set(data->y, 3, -1e200);
    conformance_refuses(&(struct conformance){.learner = &gly_tree_learner}, data, "row 4");
}

static void the_multiway_design_gives_gaps_a_child(void **state)
{
    const double x[] = {1, 2, 3, 4, NAN, NAN}, y[] = {0, 0, 1, 1, 2, 2};
    g_autoptr(gly_model) model = fit_line(
        (struct gly_tree_settings){.depth = 1, .missing = GLY_MISSING_MULTIWAY}, x, y, 6, 3);
    for (size_t i = 0; i < 6; i++)
        assert_near(predict_at(model, x[i]), y[i], 0);
}

static void a_gap_unseen_in_training_follows_the_majority(void **state)
{
    const struct gly_tree_settings settings = GLY_TREE_DEFAULTS;
    const double x[] = {1, 2, 3};
    g_autoptr(gly_model) low = fit_line(settings, x, (double[]){1, 1, 0}, 3, 2);
    g_autoptr(gly_model) high = fit_line(settings, x, (double[]){0, 1, 1}, 3, 2);
    assert_near(predict_at(low, NAN), 1, 0);
    assert_near(predict_at(high, NAN), 1, 0);
}

static void a_column_of_nothing_but_gaps_gives_a_leaf(void **state)
{
    g_autoptr(gly_model) model = fit_line((struct gly_tree_settings)GLY_TREE_DEFAULTS,
                                          (double[]){NAN, NAN, NAN}, (double[]){1, 2, 6}, 3, 0);
    assert_int_equal(((gly_tree *)model)->count, 1);
    assert_near(predict_at(model, 0), 3, 1e-15);
}

/* Alternating classes make each split peel off one sample. */
static void a_tree_may_be_as_high_as_its_data_are_long(void **state)
{
    enum { N = 2000 };
    double x[N], y[N];
    for (size_t i = 0; i < N; i++) {
        x[i] = (double)i;
        y[i] = (double)(i % 2);
    }
    g_autoptr(gly_model) model = fit_line((struct gly_tree_settings)GLY_TREE_DEFAULTS, x, y, N, 2);
    assert_int_equal(((gly_tree *)model)->height, N - 1);
    for (size_t i = 0; i < N; i += 37)
        assert_near(predict_at(model, x[i]), y[i], 0);
}

static void a_drawing_puts_each_parent_over_its_children(void **state)
{
    g_autoptr(gly_model) model = fit_line((struct gly_tree_settings)GLY_TREE_DEFAULTS,
                                          (double[]){1, 2, 3}, (double[]){0, 1, 9}, 3, 0);
    const struct gly_tree_place expected[] = {
        {1.25, 0, 0}, {0.5, 1, 0}, {2, 1, 0}, {0, 2, 1}, {1, 2, 1}};
    assert_int_equal(((gly_tree *)model)->leaves, 3);
    g_autofree struct gly_tree_place *places = gly_tree_layout((gly_tree *)model);
    assert_memory_equal(places, expected, sizeof expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(conforms),
        cmocka_unit_test(every_node_takes_the_best_split),
        cmocka_unit_test(every_binary_split_places_the_gaps_best),
        cmocka_unit_test(every_multiway_split_is_the_best),
        cmocka_unit_test(no_cut_parts_a_value_that_seldom_repeats),
        cmocka_unit_test(a_large_tree_is_the_same_on_any_threads),
        cmocka_unit_test(a_cut_tree_predicts_as_one_grown_to_that_depth),
        cmocka_unit_test(weights_act_as_repeated_rows),
        cmocka_unit_test(parity_is_learnt_through_splits_that_gain_nothing),
        cmocka_unit_test(a_threshold_lies_midway_and_separates_any_two_doubles),
        cmocka_unit_test(the_targets_offset_and_unit_do_not_move_a_cut),
        cmocka_unit_test(refuses_a_target_too_large_to_square),
        cmocka_unit_test(the_multiway_design_gives_gaps_a_child),
        cmocka_unit_test(a_gap_unseen_in_training_follows_the_majority),
        cmocka_unit_test(a_column_of_nothing_but_gaps_gives_a_leaf),
        cmocka_unit_test(a_tree_may_be_as_high_as_its_data_are_long),
        cmocka_unit_test(a_drawing_puts_each_parent_over_its_children),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
