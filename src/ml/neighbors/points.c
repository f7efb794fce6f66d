#include "ml/neighbors/points.h"

#include "ml/core/pages.h"

#include <float.h>

double gly_points_scale(const gsl_matrix *x)
{
    double largest = 0;
    for (size_t i = 0; i < x->size1; i++) {
        gsl_vector_const_view row = gsl_matrix_const_row(x, i);
        largest = MAX(largest, fabs(gly_at(&row.vector, gsl_blas_idamax(&row.vector))));
    }
    int exponent;
    frexp(largest, &exponent);
    return ldexp(1, MIN(POINTS_EXPONENT - exponent, DBL_MAX_EXP - 1));
}

struct points gly_points_new(enum gly_metric metric, size_t count, size_t d, double scale)
{
    struct points points = {metric, count, d, scale, NULL};
    size_t size = panel_count(&points) * d * LANES * sizeof(double);
    points.panels = memset(gly_huge_pages(g_aligned_alloc(1, size, 64)), 0, size);
    return points;
}

void gly_points_set(struct points *points, size_t i, const double *row)
{
    double *lane = panel_at(points, i / LANES) + i % LANES;
    for (size_t j = 0; j < points->d; j++)
        lane[j * LANES] = row[j] * points->scale;
}
