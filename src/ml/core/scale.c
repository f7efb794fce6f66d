#include "ml/core/scale.h"

#include "ml/core/pages.h"
#include "ml/core/parallel.h"

/* Each column's extremes and mean, NaN left out. */
GLY_DISPATCH static void summarise(const gsl_matrix *x, double *restrict low, double *restrict high,
                                   double *restrict mean, double *restrict count)
{
    size_t d = x->size2;
    for (size_t j = 0; j < d; j++) {
        low[j] = INFINITY;
        high[j] = -INFINITY;
        mean[j] = count[j] = 0;
    }
    for (size_t i = 0; i < x->size1; i++) {
        const double *row = gly_row(x, i);
        for (size_t j = 0; j < d; j++) {
            low[j] = row[j] < low[j] ? row[j] : low[j];
            high[j] = row[j] > high[j] ? row[j] : high[j];
            mean[j] += isnan(row[j]) ? 0 : row[j];
            count[j] += isnan(row[j]) ? 0.0 : 1.0;
        }
    }
    for (size_t j = 0; j < d; j++)
        mean[j] /= count[j];
}

struct mapping {
    const gly_scaler *scaler;
    const gsl_matrix *x;
    gsl_matrix *scaled;
};

/* Adds up the squares of the values as the scaler maps them. */
GLY_DISPATCH static void add_squares(void *context, size_t begin, size_t end,
                                     double *restrict squares)
{
    const struct mapping *job = context;
    const gsl_matrix *x = job->x;
    const double *offset = job->scaler->offset->data, *scale = job->scaler->scale->data;
    for (size_t i = begin; i < end; i++) {
        const double *row = gly_row(x, i);
        for (size_t j = 0; j < x->size2; j++) {
            double z = (row[j] - offset[j]) / scale[j];
            squares[j] += isnan(z) ? 0 : z * z;
        }
    }
}

/* A constant column is found by its extremes, since rounding leaves its variance above 0.  The
 * variance is taken in units of the range, where squares neither overflow nor vanish. */
static void fit_columns(gly_scaler *scaler, const gsl_matrix *x)
{
    size_t d = x->size2;
    g_autofree double *low = g_new0(double, 5 * d);
    double *high = low + d, *mean = high + d, *count = mean + d, *squares = count + d;
    summarise(x, low, high, mean, count);
    for (size_t j = 0; j < d; j++) {
        bool varies = low[j] < high[j];
        if (count[j] > 0)
            scaler->offset->data[j] =
                varies && scaler->scaling != GLY_SCALE_RANGE ? mean[j] : low[j];
        if (varies && scaler->scaling != GLY_SCALE_CENTRE)
            scaler->scale->data[j] = high[j] - low[j];
    }
    if (scaler->scaling != GLY_SCALE_STANDARD)
        return;
    gly_parallel_sum(x->size1, d, add_squares, &(struct mapping){scaler, .x = x}, squares, d);
    for (size_t j = 0; j < d; j++)
        if (low[j] < high[j])
            scaler->scale->data[j] *= sqrt(squares[j] / count[j]);
}

gly_scaler *gly_scaler_fit(enum gly_scaling scaling, const gsl_matrix *x)
{
    gly_scaler *scaler = g_new(gly_scaler, 1);
    *scaler = (gly_scaler){scaling, gsl_vector_calloc(x->size2), gsl_vector_alloc(x->size2)};
    gsl_vector_set_all(scaler->scale, 1);
    if (scaling != GLY_SCALE_NONE && scaling != GLY_SCALE_UNIT_ROWS)
        fit_columns(scaler, x);
    return scaler;
}

/* The length is taken in units near the largest entry, where squares neither overflow nor vanish.
 * Dividing by a power of two rounds nothing. */
static void normalise(double *row, size_t d)
{
    double largest = 0, squares = 0;
    for (size_t j = 0; j < d; j++)
        largest = fabs(row[j]) > largest ? fabs(row[j]) : largest;
    if (largest == 0)
        return;
    double unit = ldexp(1, ilogb(largest));
    for (size_t j = 0; j < d; j++) {
        row[j] /= unit;
        squares += isnan(row[j]) ? 0 : row[j] * row[j];
    }
    double length = sqrt(squares);
    for (size_t j = 0; j < d; j++)
        row[j] /= length;
}

GLY_DISPATCH static void scale_rows(void *context, size_t begin, size_t end)
{
    const struct mapping *job = context;
    const gly_scaler *scaler = job->scaler;
    const gsl_matrix *x = job->x;
    const double *offset = scaler->offset->data, *scale = scaler->scale->data;
    for (size_t i = begin; i < end; i++) {
        const double *from = gly_row(x, i);
        double *to = gly_row(job->scaled, i);
#pragma omp simd
        for (size_t j = 0; j < x->size2; j++)
            to[j] = (from[j] - offset[j]) / scale[j];
        if (scaler->scaling == GLY_SCALE_UNIT_ROWS)
            normalise(to, x->size2);
    }
}

static gsl_matrix *scale_into(const gly_scaler *scaler, const gsl_matrix *x, gsl_matrix *scaled)
{
    g_assert(x->size2 == scaler->scale->size);
    gly_parallel_blocks(x->size1, gly_block_size(x->size1, 2 * x->size2), scale_rows,
                        &(struct mapping){scaler, x, scaled});
    return scaled;
}

gsl_matrix *gly_scaler_apply(const gly_scaler *scaler, const gsl_matrix *x)
{
    return scale_into(scaler, x, gly_matrix_new(x->size1, x->size2));
}

void gly_scaler_overwrite(const gly_scaler *scaler, gsl_matrix *x)
{
    if (scaler->scaling != GLY_SCALE_NONE)
        scale_into(scaler, x, x);
}

void gly_scaler_free(gly_scaler *scaler)
{
    if (!scaler)
        return;
    gsl_vector_free(scaler->offset);
    gsl_vector_free(scaler->scale);
    g_free(scaler);
}

struct scaled_model {
    gly_model base;
    gly_scaler *scaler;
    gly_model *inner;
};

static gly_model *scaled_fit(const void *settings, const struct gly_samples *samples, gsl_rng *rng,
                             GError **error)
{
    const struct gly_scaled_settings *own = settings;
    g_assert(own->learner);
    g_autoptr(gly_scaler) scaler = gly_scaler_fit(own->scaling, samples->x);
    g_autoptr(gsl_matrix) x =
        own->scaling == GLY_SCALE_NONE ? NULL : gly_scaler_apply(scaler, samples->x);
    struct gly_samples scaled = {x ? x : samples->x, samples->y, samples->classes};
    gly_model *inner = gly_fit(own->learner, own->settings, &scaled, rng, error);
    if (!inner)
        return NULL;
    struct scaled_model *model = g_new(struct scaled_model, 1);
    *model = (struct scaled_model){*inner, g_steal_pointer(&scaler), inner};
    return &model->base;
}

static void scaled_score(const gly_model *model, const gsl_matrix *x, gsl_matrix *scores)
{
    const struct scaled_model *self = (const struct scaled_model *)model;
    g_autoptr(gsl_matrix) scaled =
        self->scaler->scaling == GLY_SCALE_NONE ? NULL : gly_scaler_apply(self->scaler, x);
    self->inner->learner->score(self->inner, scaled ? scaled : x, scores);
}

static void scaled_free(gly_model *model)
{
    struct scaled_model *self = (struct scaled_model *)model;
    gly_scaler_free(self->scaler);
    gly_model_free(self->inner);
    g_free(self);
}

/* It accepts every task, and leaves the refusal to the learner inside. */
const struct gly_learner gly_scaled_learner = {
    .name = "scaled",
    .abilities = GLY_REGRESSES | GLY_MANY_CLASSES | GLY_TAKES_NAN,
    .defaults = &(const struct gly_scaled_settings){.scaling = GLY_SCALE_STANDARD},
    .settings_size = sizeof(struct gly_scaled_settings),
    .fit = scaled_fit,
    .score = scaled_score,
    .free = scaled_free,
};
