/* Every search against a plain one, which measures all the distances and sorts them. */
#include "ml/core/conformance.h"
#include "ml/neighbors/knn.h"
#include "ml/neighbors/rare_class.h"

#include <gsl/gsl_randist.h>

enum { QUERIES = 12 };

typedef double entry_source(gsl_rng *rng, size_t row);

static double gaussian(gsl_rng *rng, size_t row)
{
    return gsl_ran_gaussian_ziggurat(rng, 1);
}

static double pixel(gsl_rng *rng, size_t row)
{
    return gsl_rng_uniform(rng) < 0.5 ? 0 : gsl_rng_uniform_int(rng, 256);
}

/* The largest sums that bytes can reach, against rows that have almost none. */
static double bright_or_dark(gsl_rng *rng, size_t row)
{
    return (row % 3 ? 254 : 0) + gsl_rng_uniform_int(rng, 2);
}

static double bit(gsl_rng *rng, size_t row)
{
    return gsl_rng_uniform_int(rng, 2);
}

static double half_step(gsl_rng *rng, size_t row)
{
    return (double)gsl_rng_uniform_int(rng, 4) / 2 - 1;
}

/* Floats cannot tell the points of one cluster apart. */
static double far_clusters(gsl_rng *rng, size_t row)
{
    return (row % 2 ? 1e9 : -1e9) + gsl_rng_uniform(rng);
}

static double one_giant(gsl_rng *rng, size_t row)
{
    return gsl_rng_uniform(rng) * (row == QUERIES ? 1e22 : 1);
}

static double constant(gsl_rng *rng, size_t row)
{
    return -1.5;
}

static gsl_matrix *draw(entry_source *source, size_t n, size_t d, uint64_t seed)
{
    g_autoptr(gsl_rng) rng = gly_rng_new(seed, n);
    gsl_matrix *x = gsl_matrix_alloc(n, d);
    for (size_t i = 0; i < n * d; i++)
        x->data[i] = source(rng, i / d);
    return x;
}

static gint by_distance(gconstpointer a, gconstpointer b, gpointer unused)
{
    const struct gly_neighbor *p = a, *q = b;
    return (p->distance > q->distance) - (p->distance < q->distance);
}

/* All the rows by their distance from QUERY.  GLib's sort is stable, which settles the ties. */
static GArray *plain_search(const gsl_matrix *x, const double *query, enum gly_metric metric)
{
    GArray *all = g_array_new(false, false, sizeof(struct gly_neighbor));
    for (size_t i = 0; i < x->size1; i++) {
        double sum = 0, squares = 0, largest = 0;
        for (size_t j = 0; j < x->size2; j++) {
            double gap = fabs(gly_row(x, i)[j] - query[j]);
            sum += gap;
            squares += gap * gap;
            largest = MAX(largest, gap);
        }
        double distances[] = {
            [GLY_METRIC_L1] = sum, [GLY_METRIC_L2] = sqrt(squares), [GLY_METRIC_LINF] = largest};
        struct gly_neighbor neighbor = {distances[metric], i};
        g_array_append_val(all, neighbor);
    }
    g_array_sort_with_data(all, by_distance, NULL);
    return all;
}

static struct gly_neighbor *search(const gsl_matrix *x, const gsl_matrix *queries, size_t k,
                                   enum gly_metric metric, enum gly_search method)
{
    g_autoptr(gly_index) index = gly_index_new(x, metric, method);
    return gly_index_search(index, queries, k, NULL);
}

static void assert_exact(const gsl_matrix *x, const gsl_matrix *queries, size_t k)
{
    for (enum gly_metric metric = GLY_METRIC_L2; metric <= GLY_METRIC_LINF; metric++) {
        g_autofree struct gly_neighbor *scan = search(x, queries, k, metric, GLY_SEARCH_BRUTE);
        g_autofree struct gly_neighbor *tree = search(x, queries, k, metric, GLY_SEARCH_BALL_TREE);
        assert_memory_equal(scan, tree, queries->size1 * k * sizeof *scan);
        for (size_t q = 0; q < queries->size1; q++) {
            g_autoptr(GArray) all = plain_search(x, gly_row(queries, q), metric);
            for (size_t i = 0; i < k; i++) {
                struct gly_neighbor expected = g_array_index(all, struct gly_neighbor, i);
                assert_int_equal(scan[q * k + i].row, expected.row);
                assert_near(scan[q * k + i].distance, expected.distance, 1e-13 * expected.distance);
            }
        }
    }
}

static void assert_exact_on(entry_source *rows, entry_source *queries, size_t n, size_t d, size_t k)
{
    g_autoptr(gsl_matrix) x = draw(rows, n, d, 1);
    g_autoptr(gsl_matrix) q = draw(queries, QUERIES, d, 2);
    assert_exact(x, q, k);
}

static void every_kind_of_data_is_searched_exactly(void **state)
{
    entry_source *sources[] = {gaussian, pixel, bit, half_step, far_clusters, one_giant, constant};
    static const size_t dimensions[] = {1, 3, 7, 37};
    for (size_t s = 0; s < G_N_ELEMENTS(sources); s++)
        for (size_t i = 0; i < G_N_ELEMENTS(dimensions); i++)
            assert_exact_on(sources[s], sources[s], 700, dimensions[i], 1 + 3 * i);
}

static void sizes_at_the_edges_of_panels_lose_no_row(void **state)
{
    static const size_t sizes[] = {1, 2, 15, 16, 17, 127, 128, 129, 256, 257, 4097};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        assert_exact_on(gaussian, gaussian, sizes[i], 6, sizes[i]);
        assert_exact_on(pixel, pixel, sizes[i], 6, sizes[i]);
    }
}

static void long_rows_of_bytes_do_not_overflow(void **state)
{
    assert_exact_on(bright_or_dark, bright_or_dark, 40, 1000, 40);
    assert_exact_on(pixel, pixel, 300, 784, 3);
    assert_exact_on(bright_or_dark, bright_or_dark, 3, 65536, 3);
    assert_exact_on(bright_or_dark, bright_or_dark, 3, 70000, 3);
}

static void bytes_and_real_numbers_may_meet(void **state)
{
    assert_exact_on(pixel, gaussian, 300, 9, 4);
    assert_exact_on(gaussian, pixel, 300, 9, 4);
    g_autoptr(gsl_matrix) x = draw(pixel, 300, 9, 1);
    g_autoptr(gsl_matrix) queries = draw(pixel, QUERIES, 9, 2);
    gsl_matrix_set(x, 299, 8, 256);
    assert_exact(x, queries, 300);
}

static void units_do_not_matter(void **state)
{
    enum { K = 3 };
    for (int exponent = -1000; exponent <= 1000; exponent += 2000) {
        g_autoptr(gsl_matrix) x = draw(gaussian, 400, 8, 1);
        g_autoptr(gsl_matrix) queries = draw(gaussian, QUERIES, 8, 2);
        g_autofree struct gly_neighbor *before = search(x, queries, K, GLY_METRIC_L2, 0);
        gsl_matrix_scale(x, ldexp(1, exponent));
        gsl_matrix_scale(queries, ldexp(1, exponent));
        for (enum gly_search method = GLY_SEARCH_BRUTE; method <= GLY_SEARCH_BALL_TREE; method++) {
            g_autofree struct gly_neighbor *after = search(x, queries, K, GLY_METRIC_L2, method);
            for (size_t i = 0; i < (size_t)QUERIES * K; i++) {
                assert_int_equal(after[i].row, before[i].row);
                assert_near(ldexp(after[i].distance, -exponent), before[i].distance, 1e-12);
            }
        }
    }
}

/* From so far away all rows are equally distant in floating point. */
static void a_remote_query_gets_the_first_rows(void **state)
{
    g_autoptr(gsl_matrix) x = draw(gaussian, 400, 8, 1);
    g_autoptr(gsl_matrix) queries = draw(constant, QUERIES, 8, 2);
    gsl_matrix_scale(queries, 1e300);
    for (enum gly_search method = GLY_SEARCH_BRUTE; method <= GLY_SEARCH_BALL_TREE; method++) {
        g_autofree struct gly_neighbor *found = search(x, queries, 2, GLY_METRIC_L2, method);
        assert_int_equal(found[0].row, 0);
        assert_int_equal(found[1].row, 1);
    }
}

static uint64_t evaluations(size_t n, enum gly_search method)
{
    g_autoptr(gsl_matrix) x = draw(gaussian, n, 2, 1);
    g_autoptr(gsl_matrix) queries = draw(gaussian, 300, 2, 2);
    g_autoptr(gly_index) index = gly_index_new(x, GLY_METRIC_L2, method);
    uint64_t count = 0;
    g_free(gly_index_search(index, queries, 1, &count));
    return count / 300;
}

static void the_tree_measures_few_distances_in_the_plane(void **state)
{
    assert_int_equal(evaluations(4000, GLY_SEARCH_BRUTE), 4000);
    assert_int_equal(evaluations(10, GLY_SEARCH_BALL_TREE), 10);
    assert_true(evaluations(40000, GLY_SEARCH_AUTO) < 3 * evaluations(4000, GLY_SEARCH_BALL_TREE));
    assert_true(evaluations(40000, GLY_SEARCH_AUTO) < 1000);
}

static void assert_same_votes(entry_source *source, size_t d, size_t one_in)
{
    enum { N = 600 };
    g_autoptr(gly_subset) train = gly_subset_take(draw(source, N, d, 1), gsl_vector_alloc(N), 2);
    for (size_t i = 0; i < N; i++)
        train->y->data[i] = i % one_in == 1 || (one_in < N && gly_row(train->x, i)[0] > 1.5);
    g_autoptr(gsl_matrix) queries = draw(source, 100, d, 2);
    static const size_t ks[] = {1, 2, 3, 4, 9, 50, N};
    for (enum gly_metric metric = GLY_METRIC_L2; metric <= GLY_METRIC_LINF; metric++) {
        g_autoptr(gly_rare_class) trees = gly_rare_class_new(&train->samples, metric);
        for (size_t i = 0; i < G_N_ELEMENTS(ks); i++) {
            struct gly_knn_settings settings = {ks[i], metric, GLY_SEARCH_BRUTE};
            g_autoptr(gly_model) model =
                gly_fit(&gly_knn_learner, &settings, &train->samples, NULL, NULL);
            g_autoptr(gsl_vector) expected = gly_predict(model, queries);
            g_autoptr(gsl_vector) votes = gly_rare_class_predict(trees, queries, ks[i], NULL);
            assert_true(gsl_vector_equal(votes, expected));
        }
    }
}

static void two_trees_vote_as_brute_force_does(void **state)
{
    assert_same_votes(gaussian, 2, 20);
    assert_same_votes(gaussian, 5, 2);
    assert_same_votes(gaussian, 1, 600);
    assert_same_votes(half_step, 3, 3);
    assert_same_votes(constant, 2, 2);
}

static void conforms(void **state)
{
    assert_conforms(&gly_knn_learner, NULL);
    assert_conforms(&gly_knn_learner,
                    &(struct gly_knn_settings){3, GLY_METRIC_L1, GLY_SEARCH_BALL_TREE});
}

/* The prediction at 0 from rows at 1, -1, 2 and 3, whose targets are 2, 1, 1 and 0. */
static double predict_at_origin(size_t classes, size_t k, GError **error)
{
    gsl_matrix_view x = gsl_matrix_view_array((double[]){1, -1, 2, 3}, 4, 1);
    gsl_vector_view y = gsl_vector_view_array((double[]){2, 1, 1, 0}, 4);
    gsl_matrix_view origin = gsl_matrix_view_array((double[]){0}, 1, 1);
    g_autoptr(gly_model) model =
        gly_fit(&gly_knn_learner, &(struct gly_knn_settings){.k = k},
                &(struct gly_samples){&x.matrix, &y.vector, classes}, NULL, error);
    g_autoptr(gsl_vector) predicted = model ? gly_predict(model, &origin.matrix) : NULL;
    return model ? gly_at(predicted, 0) : NAN;
}

static void ties_go_to_the_earlier_row_and_the_smaller_class(void **state)
{
    assert_near(predict_at_origin(3, 1, NULL), 2, 0);
    assert_near(predict_at_origin(3, 2, NULL), 1, 0);
}

static void regression_takes_the_mean(void **state)
{
    assert_near(predict_at_origin(0, 3, NULL), 4.0 / 3, 1e-15);
}

static void k_must_fit_the_samples(void **state)
{
    for (size_t k = 0; k <= 5; k += 5) {
        g_autoptr(GError) error = NULL;
        assert_true(isnan(predict_at_origin(3, k, &error)));
        assert_contains(error->message, "from 1 to the number of training samples, 4");
    }
}

static void many_rows_and_queries_are_screened_in_turns(void **state)
{
    assert_exact_on(gaussian, gaussian, 40000, 7, 5);
    assert_exact_on(half_step, half_step, 17000, 6, 1100);
    g_autoptr(gsl_matrix) x = draw(gaussian, 500, 9, 1), queries = draw(gaussian, 300, 9, 2);
    assert_exact(x, queries, 3);
}

static void a_late_fraction_is_noticed_among_many_bytes(void **state)
{
    g_autoptr(gsl_matrix) x = draw(pixel, 4000, 300, 1), queries = draw(pixel, 2, 300, 2);
    gsl_matrix_view last = gsl_matrix_submatrix(x, 3999, 0, 1, 300);
    assert_exact(x, queries, 2);
    assert_exact(x, &last.matrix, 2);
    gsl_matrix_set(x, 3999, 299, 0.5);
    assert_exact(x, &last.matrix, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_data_is_searched_exactly),
        cmocka_unit_test(sizes_at_the_edges_of_panels_lose_no_row),
        cmocka_unit_test(long_rows_of_bytes_do_not_overflow),
        cmocka_unit_test(bytes_and_real_numbers_may_meet),
        cmocka_unit_test(units_do_not_matter),
        cmocka_unit_test(a_remote_query_gets_the_first_rows),
        cmocka_unit_test(the_tree_measures_few_distances_in_the_plane),
        cmocka_unit_test(two_trees_vote_as_brute_force_does),
        cmocka_unit_test(conforms),
        cmocka_unit_test(ties_go_to_the_earlier_row_and_the_smaller_class),
        cmocka_unit_test(regression_takes_the_mean),
        cmocka_unit_test(k_must_fit_the_samples),
        cmocka_unit_test(many_rows_and_queries_are_screened_in_turns),
        cmocka_unit_test(a_late_fraction_is_noticed_among_many_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
