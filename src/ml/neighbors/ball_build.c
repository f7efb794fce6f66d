/* Builds a ball tree: sorts the rows by halving them again and again, then draws the balls. */
#include "ml/neighbors/ball_tree.h"

enum { SPREAD_SAMPLE = 32 };

struct sorting {
    const gsl_matrix *x;
    size_t *rows;
    double *values; /* each row's entry in the column that is being split */
    double *low, *high;
};

/* The column in which an evenly spaced sample of the rows is spread the widest. */
static size_t widest_column(const struct sorting *s, size_t begin, size_t end)
{
    size_t d = s->x->size2, widest = 0;
    double *restrict low = s->low, *restrict high = s->high;
    for (size_t j = 0; j < d; j++)
        low[j] = high[j] = gly_row(s->x, s->rows[begin])[j];
    for (size_t i = begin; i < end; i += MAX(1, (end - begin) / SPREAD_SAMPLE)) {
        const double *row = gly_row(s->x, s->rows[i]);
        for (size_t j = 0; j < d; j++) {
            low[j] = MIN(low[j], row[j]);
            high[j] = MAX(high[j], row[j]);
        }
    }
    for (size_t j = 1; j < d; j++)
        widest = high[j] - low[j] > high[widest] - low[widest] ? j : widest;
    return widest;
}

/* Moves the values below PIVOT to the front without a branch, and returns where they end. */
static size_t partition(const struct sorting *s, size_t begin, size_t end, double pivot)
{
    double *values = s->values;
    size_t *rows = s->rows, front = begin;
    for (size_t i = begin; i < end; i++) {
        double value = values[i];
        size_t row = rows[i];
        values[i] = values[front];
        rows[i] = rows[front];
        values[front] = value;
        rows[front] = row;
        front += value < pivot;
    }
    return front;
}

/* Hoare's selection: afterwards no value before CUT exceeds one from CUT on.  The pivots' places
 * follow a fixed pseudo-random sequence, so that sorted rows are no slower than others. */
static void select_at(const struct sorting *s, size_t begin, size_t end, size_t cut)
{
    for (uint64_t state = end; begin < cut && cut < end;) {
        state = state * 6364136223846793005 + 1442695040888963407;
        double pivot = s->values[begin + (state >> 16) % (end - begin)];
        size_t front = partition(s, begin, end, pivot);
        if (front == begin) { /* the pivot is the least value: set its equals aside */
            begin = partition(s, begin, end, nextafter(pivot, INFINITY));
        } else if (front <= cut) {
            begin = front;
        } else {
            end = front;
        }
    }
}

/* The first part is a power of two, so that no cut passes through a ball. */
static void sort_rows(const struct sorting *s, size_t begin, size_t end)
{
    if (end - begin <= LANES)
        return;
    size_t column = widest_column(s, begin, end);
    size_t cut = begin + ((size_t)1 << g_bit_nth_msf(end - begin - 1, -1));
    for (size_t i = begin; i < end; i++)
        s->values[i] = gly_row(s->x, s->rows[i])[column];
    select_at(s, begin, end, cut);
    sort_rows(s, begin, cut);
    sort_rows(s, cut, end);
}

/* Sets CENTRE to the mean of the points in the panels from BEGIN to END, and returns the radius. */
GLY_DISPATCH_WIDE static double enclose(const struct points *points, size_t begin, size_t end,
                                        double *centre)
{
    size_t count = MIN(end * LANES, points->count) - begin * LANES;
    for (size_t j = 0; j < points->d; j++) {
        double sums[LANES] = {0}, sum = 0;
        for (size_t panel = begin; panel < end; panel++)
            for (size_t lane = 0; lane < LANES; lane++)
                sums[lane] += panel_at(points, panel)[j * LANES + lane];
        for (size_t lane = 0; lane < LANES; lane++)
            sum += sums[lane];
        centre[j] = sum / count;
    }

    double keys[LANES], farthest = 0;
    for (size_t panel = begin; panel < end; panel++) {
        points_measure(points, panel, centre, 1, keys);
        for (size_t lane = 0; lane < panel_size(points, panel); lane++)
            farthest = MAX(farthest, keys[lane]);
    }
    return key_to_distance(points->metric, farthest);
}

static void add_level(gly_ball_tree *tree)
{
    const struct points *points = &tree->levels[0];
    size_t count = panel_count(&tree->levels[tree->top]);
    size_t span = (size_t)1 << (LANE_BITS * tree->top); /* panels of points in a ball */
    struct points *centres = &tree->levels[++tree->top];
    *centres = gly_points_new(points->metric, count, points->d, 1);
    double *radii = tree->radii[tree->top] = g_new0(double, panel_count(centres) * LANES);

    g_autofree double *centre = g_new(double, points->d);
    for (size_t i = 0; i < count; i++) {
        radii[i] = enclose(points, i * span, MIN((i + 1) * span, panel_count(points)), centre);
        gly_points_set(centres, i, centre);
    }
}

gly_ball_tree *gly_ball_tree_new(const gsl_matrix *x, size_t *rows, size_t count,
                                 enum gly_metric metric)
{
    g_autofree double *values = g_new(double, count);
    g_autofree double *extremes = g_new(double, 2 * x->size2);
    sort_rows(&(struct sorting){x, rows, values, extremes, extremes + x->size2}, 0, count);

    gly_ball_tree *tree = g_new0(gly_ball_tree, 1);
    tree->rows = rows;
    tree->levels[0] = gly_points_new(metric, count, x->size2, gly_points_scale(x));
    for (size_t i = 0; i < count; i++)
        gly_points_set(&tree->levels[0], i, gly_row(x, rows[i]));
    while (panel_count(&tree->levels[tree->top]) > 1)
        add_level(tree);
    return tree;
}

void gly_ball_tree_free(gly_ball_tree *tree)
{
    if (!tree)
        return;
    for (size_t level = 0; level <= tree->top; level++) {
        g_aligned_free(tree->levels[level].panels);
        g_free(tree->radii[level]);
    }
    g_free(tree->rows);
    g_free(tree);
}
