#include "ml/core/parallel.h"
#include "support.h"

#include <dlfcn.h>

int openblas_get_num_threads(void);

/* GSL's own gslcblas would link just as well, and be 20 times slower. */
static void blas_is_openblas_on_one_thread(void **state)
{
    Dl_info origin;
    assert_true(dladdr(dlsym(RTLD_DEFAULT, "cblas_dgemm"), &origin));
    assert_contains(origin.dli_fname, "openblas");
    assert_int_equal(openblas_get_num_threads(), 1);
}

enum { TASKS = 40 };

static bool draw(void *context, size_t index, gsl_rng *rng, GError **error)
{
    ((double *)context)[index] = gsl_rng_uniform(rng);
    return true;
}

static bool draw_nested(void *context, size_t index, gsl_rng *rng, GError **error)
{
    return gly_parallel_for(TASKS, draw, (double *)context + index * TASKS, rng, error);
}

static void nested_tasks_draw_distinct_numbers_whatever_the_threads(void **state)
{
    static double draws[2][TASKS * TASKS];
    for (int run = 0; run < 2; run++) {
        g_autoptr(gsl_rng) rng = gly_rng_new(0, 0);
        gly_set_threads(1 + 2 * run);
        assert_true(gly_parallel_for(TASKS, draw_nested, draws[run], rng, NULL));
    }
    assert_memory_equal(draws[0], draws[1], sizeof draws[0]);
    for (size_t i = 0; i < G_N_ELEMENTS(draws[0]); i++)
        for (size_t j = 0; j < i; j++)
            assert_true(draws[0][i] != draws[0][j]);
}

static void a_second_loop_draws_afresh(void **state)
{
    double first[1], second[1];
    g_autoptr(gsl_rng) rng = gly_rng_new(1, 0);
    gly_parallel_for(1, draw, first, rng, NULL);
    gly_parallel_for(1, draw, second, rng, NULL);
    assert_true(first[0] != second[0]);
}

/* The first task to fail is the slowest, so on two threads a later one fails before it. */
static bool fail_from_five(void *context, size_t index, gsl_rng *rng, GError **error)
{
    if (index == 5)
        g_usleep(20000);
    if (index >= 5)
        g_set_error(error, GLY_ML_ERROR, GLY_ML_ERROR_INPUT, "task %zu", index);
    return index < 5;
}

static void the_lowest_failure_is_reported(void **state)
{
    gly_set_threads(2);
    g_autoptr(GError) error = NULL;
    assert_false(gly_parallel_for(TASKS, fail_from_five, NULL, NULL, &error));
    assert_string_equal(error->message, "task 5");
    assert_false(gly_parallel_for(TASKS, fail_from_five, NULL, NULL, NULL));
}

static void visit(void *context, size_t begin, size_t end)
{
    for (size_t i = begin; i < end; i++)
        ((int *)context)[i]++;
}

static void blocks_cover_each_item_once(void **state)
{
    int visits[TASKS + 1] = {0};
    gly_parallel_blocks(TASKS, 7, visit, visits);
    gly_parallel_blocks(0, 7, visit, visits);
    for (size_t i = 0; i <= TASKS; i++)
        assert_int_equal(visits[i], i < TASKS);
}

struct range {
    int *visits;
    size_t count;
};

static void visit_by_halves(void *context)
{
    g_autofree struct range *range = context;
    for (; range->count > 1; range->count /= 2) {
        size_t half = range->count / 2;
        struct range upper = {range->visits + half, range->count - half};
        gly_parallel_fork(visit_by_halves, g_memdup2(&upper, sizeof upper));
    }
    range->visits[0]++;
}

static void join_and_check(void *context, size_t begin, size_t end)
{
    int visits[1000] = {0};
    struct range all = {visits, G_N_ELEMENTS(visits)};
    gly_parallel_join(visit_by_halves, g_memdup2(&all, sizeof all));
    for (size_t i = 0; i < all.count; i++)
        ((int *)context)[begin] += visits[i] == 1;
}

static void a_join_waits_for_every_fork_even_inside_a_loop(void **state)
{
    gly_set_threads(3);
    for (size_t loops = 1; loops <= 4; loops += 3) {
        int visited[4] = {0};
        gly_parallel_blocks(loops, 1, join_and_check, visited);
        for (size_t i = 0; i < loops; i++)
            assert_int_equal(visited[i], 1000);
    }
}

static void add_harmonics(void *context, size_t begin, size_t end, double *sum)
{
    for (size_t i = begin; i < end; i++) {
        sum[0]++;
        sum[1] += 1 / (double)(i + 1);
    }
}

static void a_sum_has_the_same_bits_on_any_threads(void **state)
{
    enum { COUNT = 100003 };
    double sums[2][2] = {{7, 7}, {7, 7}};
    assert_true(gly_block_size(COUNT, 100) < COUNT);
    for (int run = 0; run < 2; run++) {
        gly_set_threads(1 + 2 * run);
        gly_parallel_sum(COUNT, 100, add_harmonics, NULL, sums[run], 2);
    }
    assert_memory_equal(sums[0], sums[1], sizeof sums[0]);
    assert_near(sums[0][0], COUNT, 0);
    assert_near(sums[0][1], log(COUNT + 0.5) + 0.5772156649015329, 1e-10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blas_is_openblas_on_one_thread),
        cmocka_unit_test(nested_tasks_draw_distinct_numbers_whatever_the_threads),
        cmocka_unit_test(a_second_loop_draws_afresh),
        cmocka_unit_test(the_lowest_failure_is_reported),
        cmocka_unit_test(blocks_cover_each_item_once),
        cmocka_unit_test(a_join_waits_for_every_fork_even_inside_a_loop),
        cmocka_unit_test(a_sum_has_the_same_bits_on_any_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
