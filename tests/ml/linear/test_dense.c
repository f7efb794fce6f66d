/* The dense kernels against their definitions, at sizes around the edges of their tiles. */
#include "ml/linear/problems.h"

#include "ml/linear/cholesky.h"
#include "ml/linear/gram.h"

static double column_product(const gsl_matrix *x, size_t a, size_t b)
{
    double sum = 0;
    for (size_t i = 0; i < x->size1; i++)
        sum += gly_row(x, i)[a] * gly_row(x, i)[b];
    return sum;
}

static double *gram_of(const gsl_matrix *x)
{
    double *gram = g_malloc0_n(x->size2 * x->size2, sizeof *gram);
    g_autofree double *block = gly_gram_block(x->size1, x->size2);
    memcpy(block, x->data, x->size1 * x->size2 * sizeof *block);
    gly_gram_add(block, x->size1, x->size2, gram);
    return gram;
}

static void a_gram_matrix_of_any_width_fills_its_lower_triangle(void **state)
{
    for (size_t d = 1; d <= 51; d++) {
        g_autoptr(gly_subset) data = linear_samples(7, d, 0, 1);
        g_autofree double *gram = gram_of(data->x);
        for (size_t a = 0; a < d; a++)
            for (size_t b = 0; b < d; b++)
                assert_near(gram[a * d + b], b <= a ? column_product(data->x, a, b) : 0, 1e-13);
    }
}

/* Every seventh column repeats the one before, so its unknown is dropped. */
static void cholesky_solves_past_dependent_columns(void **state)
{
    static const size_t sizes[] = {1, 7, 16, 17, 24, 33, 70, 131};
    for (size_t s = 0; s < G_N_ELEMENTS(sizes); s++) {
        size_t p = sizes[s];
        g_autoptr(gly_subset) data = linear_samples(2 * p + 5, p, 0, 1);
        for (size_t i = 0; i < data->x->size1; i++)
            for (size_t j = 6; j < p; j += 7)
                gly_row(data->x, i)[j] = gly_row(data->x, i)[j - 1];
        g_autofree double *l = gram_of(data->x), *b = g_new0(double, p);
        for (size_t a = 0; a < p; a++)
            for (size_t j = 0; j < p; j++)
                b[a] += column_product(data->x, a, j) * (j % 7 == 6 ? 0 : (double)j + 1);

        assert_int_equal(gly_cholesky(l, p, 1e-10), p / 7);
        gly_cholesky_solve(l, p, b);
        for (size_t j = 0; j < p; j++)
            assert_near(b[j], j % 7 == 6 ? 0 : (double)j + 1, 1e-10);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gram_matrix_of_any_width_fills_its_lower_triangle),
        cmocka_unit_test(cholesky_solves_past_dependent_columns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
