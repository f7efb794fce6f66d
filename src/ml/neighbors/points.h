/* Real points, stored so that one query is measured against several of them at once.  The scan and
 * the tree take every distance from points_measure(), so they agree to the last bit. */
#ifndef GLY_ML_NEIGHBORS_POINTS_H
#define GLY_ML_NEIGHBORS_POINTS_H

#include "ml/neighbors/nearest.h"

enum { LANES = 16, LANE_BITS = 4 };

/* A panel holds LANES points: the first coordinate of each, then the second, and so on. */
struct points {
    enum gly_metric metric;
    size_t count, d;
    double scale; /* has multiplied every coordinate; queries need it too */
    double *panels;
};

/* The power of two that brings the largest entry of X near 2^POINTS_EXPONENT.  That changes no
 * digit, and keeps squares from overflowing or vanishing whatever the units. */
enum { POINTS_EXPONENT = 400 };
double gly_points_scale(const gsl_matrix *x);

/* COUNT points at the origin.  Free the panels with g_aligned_free(). */
struct points gly_points_new(enum gly_metric metric, size_t count, size_t d, double scale);

/* Sets point I to ROW times the scale. */
void gly_points_set(struct points *points, size_t i, const double *row);

/* Offers every point to the heaps of the QUERIES, which start K apart in HEAPS. */
void gly_points_scan(const struct points *points, const gsl_matrix *queries, size_t k,
                     struct gly_neighbor *heaps);

GLY_INLINE size_t panel_count(const struct points *points)
{
    return (points->count + LANES - 1) / LANES;
}

GLY_INLINE double *panel_at(const struct points *points, size_t panel)
{
    return points->panels + panel * points->d * LANES;
}

/* How many lanes of PANEL hold a point. */
GLY_INLINE size_t panel_size(const struct points *points, size_t panel)
{
    return MIN(LANES, points->count - panel * LANES);
}

GLY_INLINE void scale_query(const struct points *points, const double *row, double *query)
{
    for (size_t j = 0; j < points->d; j++)
        query[j] = row[j] * points->scale;
}

/* A sum waits for its own last term, so up to TOGETHER queries take little longer than one. */
enum { TOGETHER = 3 };

GLY_INLINE double add_gap(enum gly_metric metric, double sum, double gap)
{
    return metric == GLY_METRIC_L2   ? sum + gap * gap
           : metric == GLY_METRIC_L1 ? sum + fabs(gap)
                                     : MAX(sum, fabs(gap));
}

/* The first coordinate starts the sums, since clearing them takes as long as a short row. */
GLY_INLINE void measure_in(enum gly_metric metric, const double *restrict panel,
                           const double *restrict queries, size_t count, size_t d,
                           double *restrict keys)
{
    double sums[TOGETHER][LANES];
#pragma GCC unroll 3
    for (size_t q = 0; q < count; q++)
#pragma GCC unroll 4
        for (size_t lane = 0; lane < LANES; lane++)
            sums[q][lane] = add_gap(metric, 0, panel[lane] - queries[q * d]);
    for (size_t j = 1; j < d; j++)
#pragma GCC unroll 3
        for (size_t q = 0; q < count; q++)
#pragma GCC unroll 4
            for (size_t lane = 0; lane < LANES; lane++)
                sums[q][lane] =
                    add_gap(metric, sums[q][lane], panel[j * LANES + lane] - queries[q * d + j]);
    memcpy(keys, sums, count * sizeof *sums);
}

/* The keys of the distances to each lane of PANEL, from each of COUNT scaled QUERIES in turn. */
GLY_INLINE void points_measure(const struct points *points, size_t panel, const double *queries,
                               size_t count, double *keys)
{
    const double *lanes = panel_at(points, panel);
    if (points->metric == GLY_METRIC_L2)
        measure_in(GLY_METRIC_L2, lanes, queries, count, points->d, keys);
    else if (points->metric == GLY_METRIC_L1)
        measure_in(GLY_METRIC_L1, lanes, queries, count, points->d, keys);
    else
        measure_in(GLY_METRIC_LINF, lanes, queries, count, points->d, keys);
}

/* A bit for each of the first SIZE VALUES that does not exceed LIMIT. */
GLY_INLINE uint64_t lanes_within(const double values[LANES], size_t size, double limit)
{
    uint64_t mask = 0;
#pragma GCC unroll 4
    for (uint64_t lane = 0; lane < LANES; lane++)
        mask |= (uint64_t)(values[lane] <= limit) << lane;
    return mask & ((UINT64_C(1) << size) - 1);
}

/* The Kth least of the VALUES, found without a branch. */
GLY_INLINE double kth_least(const double values[LANES], size_t k)
{
    size_t below[LANES] = {0};
    for (size_t other = 0; other < LANES; other++)
#pragma GCC unroll 4
        for (size_t lane = 0; lane < LANES; lane++)
            below[lane] += values[other] < values[lane];
    double kept[LANES], kth = 0;
    for (size_t lane = 0; lane < LANES; lane++)
        kept[lane] = below[lane] < k ? values[lane] : 0;
    for (size_t lane = 0; lane < LANES; lane++)
        kth = MAX(kth, kept[lane]);
    return kth;
}

/* Offers the points of PANEL, which have KEYS, to a heap: point i as row ROWS[i], or as row i if
 * ROWS is NULL. */
GLY_INLINE void points_offer_keys(const struct points *points, size_t panel, const size_t *rows,
                                  const double keys[LANES], struct gly_neighbor *heap, size_t k)
{
    size_t size = panel_size(points, panel);
    double limit = heap->distance;
    if (limit == INFINITY && size == LANES && k < LANES) /* spare a new heap the rest */
        limit = kth_least(keys, k);
    for (uint64_t left = lanes_within(keys, size, limit); left; left &= left - 1) {
        size_t lane = __builtin_ctzll(left), i = panel * LANES + lane;
        nearest_offer(heap, k, keys[lane], rows ? rows[i] : i);
    }
}

/* The same, measuring from a scaled QUERY. */
GLY_INLINE void points_offer(const struct points *points, size_t panel, const size_t *rows,
                             const double *query, struct gly_neighbor *heap, size_t k)
{
    double keys[LANES];
    points_measure(points, panel, query, 1, keys);
    points_offer_keys(points, panel, rows, keys, heap, k);
}

#endif
