/* Brute force on real data.  For L2, products of float matrices bound the distance to each panel
 * from below.  A query first measures the K panels with the least bounds, which nearly always hold
 * its neighbours, and then the few that the bounds still leave in doubt. */
#include "ml/neighbors/points.h"

#include <float.h>

enum {
    BLOCK = 256,      /* points to a product */
    STRETCH = 1024,   /* panels whose bounds are held at a time */
    ABREAST = 16,     /* queries whose bounds are compared at a time */
    CENTRE_FROM = 64, /* points that are averaged for an origin */
    /* Fewer features or queries do not repay the product; with more features it is too rough. */
    LEAST_SCREENED = 6,
    MOST_SCREENED = 1 << 18,
};

GLY_DISPATCH_WIDE static void scan_all(const struct points *points, const gsl_matrix *queries,
                                       size_t k, struct gly_neighbor *heaps)
{
    for (size_t panel = 0; panel < panel_count(points); panel++) {
        size_t q = 0;
        for (; q + TOGETHER <= queries->size1; q += TOGETHER) {
            double keys[TOGETHER][LANES];
            points_measure(points, panel, gly_row(queries, q), TOGETHER, *keys);
            for (size_t i = 0; i < TOGETHER; i++)
                points_offer_keys(points, panel, NULL, keys[i], heaps + (q + i) * k, k);
        }
        for (; q < queries->size1; q++)
            points_offer(points, panel, NULL, gly_row(queries, q), heaps + q * k, k);
    }
}

/* With q and x rounded to floats, |q|^2 + |x|^2 - 2 q.x errs by less than (2d + 12) 2^-24 times
 * |q|^2 + |x|^2.  So shrinking both squares by twice that share gives a lower bound.  An origin
 * amid the points keeps the squares, and with them the error, small. */
struct screen {
    const struct points *points;
    const gsl_matrix *queries;
    double *origin;
    float shrink;
    /* These have a column for each query, and a few more to make up a multiple of ABREAST. */
    gsl_matrix_float *rounded;
    gsl_matrix_float *products; /* a row for each point of a block */
    gsl_matrix_float *bounds;   /* a row for each panel of a stretch; without the query's square */
    float *limits;              /* the bounds that can still matter */
    double *query_squares;
    gsl_matrix_float *block; /* a column for each point */
};

#define TO_FLOAT_RANGE ldexp(1, -POINTS_EXPONENT)

static void choose_origin(struct screen *screen)
{
    const struct points *points = screen->points;
    for (size_t s = 0; s < CENTRE_FROM; s++) {
        size_t i = s * points->count / CENTRE_FROM;
        for (size_t j = 0; j < points->d; j++)
            screen->origin[j] += panel_at(points, i / LANES)[j * LANES + i % LANES] / CENTRE_FROM;
    }
}

static void round_queries(struct screen *screen)
{
    size_t d = screen->queries->size2;
    for (size_t q = 0; q < screen->queries->size1; q++) {
        gsl_vector_float rounded = gsl_matrix_float_column(screen->rounded, q).vector;
        double square = 0;
        for (size_t j = 0; j < d; j++) {
            float value = (gly_row(screen->queries, q)[j] - screen->origin[j]) * TO_FLOAT_RANGE;
            rounded.data[j * rounded.stride] = value;
            square += (double)value * value;
        }
        /* FLT_MIN covers underflow.  A query that might overflow the product gets no bound. */
        screen->query_squares[q] = square * screen->shrink - 4.0 * d * FLT_MIN;
        if (!(square < FLT_MAX)) {
            screen->query_squares[q] = -INFINITY;
            gsl_vector_float_set_zero(&rounded);
        }
    }
}

/* Writes PANEL to the block from COLUMN on, and its shrunken squares to SQUARES. */
GLY_INLINE void round_panel(struct screen *screen, size_t panel, size_t column, float *squares)
{
    const double *lanes = panel_at(screen->points, panel);
    float sums[LANES] = {0};
    for (size_t j = 0; j < screen->points->d; j++) {
        float *restrict rounded = screen->block->data + j * screen->block->tda + column;
        for (size_t lane = 0; lane < LANES; lane++) {
            rounded[lane] = (lanes[j * LANES + lane] - screen->origin[j]) * TO_FLOAT_RANGE;
            sums[lane] += rounded[lane] * rounded[lane];
        }
    }
    for (size_t lane = 0; lane < LANES; lane++)
        squares[lane] = sums[lane] * screen->shrink;
}

/* Fills a row of BOUNDS for each of a block's PANELS, from panel FIRST on. */
GLY_DISPATCH_WIDE static void bound_block(struct screen *screen, size_t first, size_t panels,
                                          float *restrict bounds)
{
    float squares[BLOCK];
    for (size_t p = 0; p < panels; p++)
        round_panel(screen, first + p, p * LANES, squares + p * LANES);
    gsl_blas_sgemm(CblasTrans, CblasNoTrans, 1, screen->block, screen->rounded, 0,
                   screen->products);

    size_t width = screen->products->size2;
    for (size_t p = 0; p < panels; p++) {
        const float *products = screen->products->data + p * LANES * width;
        for (size_t q = 0; q < width; q++) {
            float least = INFINITY;
#pragma GCC unroll 16
            for (size_t lane = 0; lane < LANES; lane++) {
                float bound = squares[p * LANES + lane] - 2 * products[lane * width + q];
                least = bound < least ? bound : least;
            }
            bounds[p * width + q] = least;
        }
    }
}

/* A bit for each of ABREAST queries whose bound is within its limit. */
GLY_INLINE uint32_t in_doubt(const float *bounds, const float *limits)
{
    uint32_t mask = 0;
#pragma GCC unroll 2
    for (uint32_t q = 0; q < ABREAST; q++)
        mask |= (uint32_t)(bounds[q] <= limits[q]) << q;
    return mask;
}

/* Fills a heap for each query with the K of so many PANELS that have the least bounds. */
GLY_DISPATCH_WIDE static void choose_panels(struct screen *screen, size_t panels, size_t k,
                                            struct gly_neighbor *chosen)
{
    size_t count = screen->queries->size1, width = screen->bounds->size2;
    nearest_clear(chosen, count * k);
    for (size_t q = 0; q < width; q++)
        screen->limits[q] = q < count ? INFINITY : NAN;
    for (size_t p = 0; p < panels; p++) {
        const float *bounds = screen->bounds->data + p * width;
        for (size_t group = 0; group < width; group += ABREAST)
            for (uint32_t left = in_doubt(bounds + group, screen->limits + group); left;
                 left &= left - 1) {
                size_t q = group + __builtin_ctz(left);
                nearest_offer(chosen + q * k, k, MAX(bounds[q] + screen->query_squares[q], 0), p);
                screen->limits[q] = chosen[q * k].distance - screen->query_squares[q];
            }
    }
}

GLY_INLINE void measure_panel(struct screen *screen, size_t panel, size_t q,
                              struct gly_neighbor *heap, size_t k)
{
    points_offer(screen->points, panel, NULL, gly_row(screen->queries, q), heap, k);
    screen->limits[q] = heap->distance * TO_FLOAT_RANGE * TO_FLOAT_RANGE - screen->query_squares[q];
}

/* The CHOSEN panels, and then the others in doubt.  A bound of NaN marks a panel as done. */
GLY_DISPATCH_WIDE static void measure_stretch(struct screen *screen, size_t first, size_t panels,
                                              const struct gly_neighbor *chosen, size_t choices,
                                              size_t k, struct gly_neighbor *heaps)
{
    size_t width = screen->bounds->size2;
    for (size_t i = 0; i < screen->queries->size1 * choices; i++) {
        size_t q = i / choices;
        measure_panel(screen, first + chosen[i].row, q, heaps + q * k, k);
        screen->bounds->data[chosen[i].row * width + q] = NAN;
    }
    for (size_t p = 0; p < panels; p++) {
        const float *bounds = screen->bounds->data + p * width;
        for (size_t group = 0; group < width; group += ABREAST)
            for (uint32_t left = in_doubt(bounds + group, screen->limits + group); left;
                 left &= left - 1) {
                size_t q = group + __builtin_ctz(left);
                measure_panel(screen, first + p, q, heaps + q * k, k);
            }
    }
}

static void scan_screened(const struct points *points, const gsl_matrix *queries, size_t k,
                          struct gly_neighbor *heaps)
{
    size_t count = queries->size1, d = points->d, total = panel_count(points);
    size_t width = (count + ABREAST - 1) / ABREAST * ABREAST;
    g_autofree double *origin = g_new0(double, d), *squares = g_new(double, count);
    g_autofree float *limits = g_new(float, width);
    g_autoptr(gsl_matrix_float) rounded = gsl_matrix_float_calloc(d, width);
    g_autoptr(gsl_matrix_float) products = gsl_matrix_float_alloc(BLOCK, width);
    g_autoptr(gsl_matrix_float) bounds = gsl_matrix_float_alloc(MIN(STRETCH, total), width);
    g_autoptr(gsl_matrix_float) block = gsl_matrix_float_calloc(d, BLOCK);
    struct screen screen = {points,  queries,  origin, 1 - (2 * d + 12) * FLT_EPSILON,
                            rounded, products, bounds, limits,
                            squares, block};
    choose_origin(&screen);
    round_queries(&screen);

    size_t choices = MIN(k, bounds->size1);
    g_autofree struct gly_neighbor *chosen = g_malloc_n(count * choices, sizeof *chosen);
    for (size_t first = 0; first < total; first += STRETCH) {
        size_t panels = MIN(STRETCH, total - first);
        for (size_t p = 0; p < panels; p += BLOCK / LANES)
            bound_block(&screen, first + p, MIN(BLOCK / LANES, panels - p),
                        bounds->data + p * width);
        if (first == 0) /* later stretches seldom hold a nearer point */
            choose_panels(&screen, panels, choices, chosen);
        measure_stretch(&screen, first, panels, chosen, first == 0 ? choices : 0, k, heaps);
    }
}

void gly_points_scan(const struct points *points, const gsl_matrix *queries, size_t k,
                     struct gly_neighbor *heaps)
{
    g_autoptr(gsl_matrix) scaled = gsl_matrix_alloc(queries->size1, points->d);
    for (size_t q = 0; q < queries->size1; q++)
        scale_query(points, gly_row(queries, q), gly_row(scaled, q));
    if (points->metric == GLY_METRIC_L2 && points->count > BLOCK &&
        MIN(points->d, queries->size1) >= LEAST_SCREENED && points->d <= MOST_SCREENED)
        scan_screened(points, scaled, k, heaps);
    else
        scan_all(points, scaled, k, heaps);
}
