#include "ml/core/rows.h"

#include "ml/core/pages.h"
#include "ml/core/parallel.h"

#include <float.h>

gsl_matrix *gly_matrix_copy(const gsl_matrix *x)
{
    gsl_matrix *copy = gly_matrix_new(x->size1, x->size2);
    gsl_matrix_memcpy(copy, x);
    return copy;
}

gsl_vector *gly_vector_copy(const gsl_vector *v)
{
    gsl_vector *copy = gsl_vector_alloc(v->size);
    gsl_vector_memcpy(copy, v);
    return copy;
}

gsl_matrix *gly_matrix_rows(const gsl_matrix *x, const size_t *rows, size_t count)
{
    gsl_matrix *chosen = gly_matrix_new(count, x->size2);
    for (size_t i = 0; i < count; i++) {
        g_assert(rows[i] < x->size1);
        memcpy(gly_row(chosen, i), gly_row(x, rows[i]), x->size2 * sizeof(double));
    }
    return chosen;
}

gsl_vector *gly_vector_rows(const gsl_vector *v, const size_t *rows, size_t count)
{
    gsl_vector *chosen = gsl_vector_alloc(count);
    for (size_t i = 0; i < count; i++) {
        g_assert(rows[i] < v->size);
        chosen->data[i] = gly_at(v, rows[i]);
    }
    return chosen;
}

gly_subset *gly_subset_take(gsl_matrix *x, gsl_vector *y, size_t classes)
{
    g_assert(x->size1 == y->size);
    gly_subset *subset = g_new(gly_subset, 1);
    *subset = (gly_subset){{x, y, classes}, x, y};
    return subset;
}

gly_subset *gly_subset_new(const struct gly_samples *samples, const size_t *rows, size_t count)
{
    return gly_subset_take(gly_matrix_rows(samples->x, rows, count),
                           gly_vector_rows(samples->y, rows, count), samples->classes);
}

void gly_subset_free(gly_subset *subset)
{
    if (!subset)
        return;
    gsl_matrix_free(subset->x);
    gsl_vector_free(subset->y);
    g_free(subset);
}

size_t *gly_class_counts(const struct gly_samples *samples)
{
    size_t *counts = g_new0(size_t, samples->classes);
    for (size_t i = 0; i < samples->y->size; i++) {
        double label = gly_at(samples->y, i);
        g_assert(label >= 0 && label < samples->classes);
        counts[(size_t)label]++;
    }
    return counts;
}

/* Counts without leaving early, so that the loop vectorises. */
GLY_DISPATCH static bool all_finite(const double *values, size_t count)
{
    size_t finite = 0;
    for (size_t i = 0; i < count; i++)
        finite += fabs(values[i]) <= DBL_MAX;
    return finite == count;
}

/* Counts those rows of the matrix as 1 if any of them is not finite. */
static void count_faults(void *matrix, size_t begin, size_t end, double *faults)
{
    const gsl_matrix *x = matrix;
    *faults = !all_finite(gly_row(x, begin), (end - begin) * x->size2);
}

bool gly_check_matrix(const gsl_matrix *x, bool allow_nan, GError **error)
{
    if (x->size1 == 0 || x->size2 == 0) {
        g_set_error(error, GLY_ML_ERROR, GLY_ML_ERROR_INPUT, "there are no %s",
                    x->size1 ? "features" : "samples");
        return false;
    }
    double faults = 1;
    if (x->tda == x->size2)
        gly_parallel_sum(x->size1, x->size2, count_faults, (void *)x, &faults, 1);
    for (size_t i = 0; faults > 0 && i < x->size1; i++) {
        const double *row = gly_row(x, i);
        if (all_finite(row, x->size2))
            continue;
        for (size_t j = 0; j < x->size2; j++)
            if (isinf(row[j]) || (isnan(row[j]) && !allow_nan)) {
                g_set_error(error, GLY_ML_ERROR, GLY_ML_ERROR_INPUT,
                            "the value in row %zu, column %zu is %s; replace it or drop the row",
                            i + 1, j + 1, isinf(row[j]) ? "infinite" : "missing (NaN)");
                return false;
            }
    }
    return true;
}
