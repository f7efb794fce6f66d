/* Each part of a distance can only lower a class's score.  So the first part names a favourite for
 * each row, the favourite's score is finished, and any other class drops out once it is behind. */
#include "ml/bayes/likeliest.h"

#include "ml/core/parallel.h"

enum { ROWS_A_TASK = 512, CACHED_ROWS = 64 };

struct race {
    const struct normal *normals;
    const double *peaks;
    size_t classes;
    const gsl_matrix *x;
    gsl_vector *winners;
};

/* The race for one block of rows. */
struct heat {
    const struct race *race;
    const gsl_matrix *x;
    gsl_matrix *distances; /* so far; a row for each class */
};

static double score(const struct heat *heat, size_t c, size_t i)
{
    return heat->race->peaks[c] - gly_row(heat->distances, c)[i] / 2;
}

/* The first part of every distance of COUNT rows, few enough to stay in the cache meanwhile. */
static void start(const struct heat *heat, size_t first, size_t count)
{
    gsl_matrix_const_view x = gsl_matrix_const_submatrix(heat->x, first, 0, count, heat->x->size2);
    for (size_t c = 0; c < heat->race->classes; c++)
        if (heat->race->normals[c].count > 0)
            gly_normal_measure(&heat->race->normals[c], &x.matrix, NULL, count, 0, 1,
                               gly_row(heat->distances, c) + first);
}

/* Adds the remaining parts of class C's distances: for the rows whose FAVOURITE it is, or else for
 * the others, as long as it keeps up with their favourite. */
static void finish(const struct heat *heat, size_t c, const size_t *favourite, bool as_favourite)
{
    const struct normal *normal = &heat->race->normals[c];
    size_t rows[ROWS_A_TASK];
    for (size_t part = 1; part < normal_parts(normal); part++) {
        size_t count = 0;
        for (size_t i = 0; i < heat->x->size1; i++)
            if ((favourite[i] == c) == as_favourite &&
                score(heat, c, i) >= score(heat, favourite[i], i))
                rows[count++] = i;
        if (count > 0)
            gly_normal_measure(normal, heat->x, rows, count, part, part + 1,
                               gly_row(heat->distances, c));
    }
}

static void find_leaders(const struct heat *heat, size_t *leader)
{
    for (size_t i = 0; i < heat->x->size1; i++) {
        leader[i] = 0;
        for (size_t c = 1; c < heat->race->classes; c++)
            if (score(heat, c, i) > score(heat, leader[i], i))
                leader[i] = c;
    }
}

static void run_heat(void *context, size_t begin, size_t end)
{
    const struct race *race = context;
    size_t count = end - begin, leader[ROWS_A_TASK];
    gsl_matrix_const_view x = gsl_matrix_const_submatrix(race->x, begin, 0, count, race->x->size2);
    g_autoptr(gsl_matrix) distances = gsl_matrix_calloc(race->classes, count);
    const struct heat heat = {race, &x.matrix, distances};

    for (size_t first = 0; first < count; first += CACHED_ROWS)
        start(&heat, first, MIN(CACHED_ROWS, count - first));
    find_leaders(&heat, leader);
    for (size_t c = 0; c < race->classes; c++)
        finish(&heat, c, leader, true);
    for (size_t c = 0; c < race->classes; c++)
        finish(&heat, c, leader, false);

    find_leaders(&heat, leader);
    for (size_t i = 0; i < count; i++)
        gsl_vector_set(race->winners, begin + i, (double)leader[i]);
}

void gly_likeliest(const struct normal *normals, const double *peaks, size_t classes,
                   const gsl_matrix *x, gsl_vector *winners)
{
    gly_parallel_blocks(x->size1, ROWS_A_TASK, run_heat,
                        &(struct race){normals, peaks, classes, x, winners});
}
