/* Predicts the class c that maximises log P(c) + log N(x; mean_c, covariance_c + ridge).  Each
 * feature is measured in units of its range over all the samples. */
#include "ml/bayes/gaussian.h"

#include "ml/bayes/likeliest.h"
#include "ml/core/parallel.h"
#include "ml/core/rows.h"
#include "ml/core/sort.h"

#include <float.h>

enum {
    ROWS_A_TASK = 256,
    MOST_LEFT_OUT = 1024,
    MOST_ENTRIES = 1 << 27, /* in all the covariance matrices: 1 GiB */
};

/* The ridges that are tried, in units of the squared range. */
static const double LADDER[] = {0.3, 0.1, 0.03, 0.01, 3e-3, 1e-3, 1e-4, 1e-6, 1e-9};

struct gaussian {
    gly_model base;
    size_t samples;
    double *inverse_range;   /* 0 for a feature that never varies */
    struct normal normals[]; /* with a count of 0 for a class without samples */
};

struct fitting {
    struct gaussian *self;
    const struct gly_samples *samples;
    size_t *rows;      /* sorted by class */
    size_t *starts;    /* of each class in ROWS, and then the end */
    double *ridge;     /* for each feature */
    uint32_t *ranking; /* the features, the most telling first */
    bool choosing;     /* whether several ridges are tried, and so the covariances kept */
};

static double log_joint(const struct gaussian *self, size_t c, double distance)
{
    const struct normal *normal = &self->normals[c];
    if (normal->count == 0)
        return -INFINITY;
    return log((double)normal->count / self->samples) - (normal->log_determinant + distance) / 2;
}

struct scoring {
    const struct gaussian *self;
    const gsl_matrix *x;
    gsl_matrix *distances;
};

static void measure_block(void *context, size_t begin, size_t end)
{
    const struct scoring *job = context;
    gsl_matrix_const_view rows =
        gsl_matrix_const_submatrix(job->x, begin, 0, end - begin, job->x->size2);
    for (size_t c = 0; c < job->self->base.classes; c++)
        if (job->self->normals[c].count > 0)
            gly_normal_measure(&job->self->normals[c], &rows.matrix, NULL, end - begin, 0,
                               normal_parts(&job->self->normals[c]),
                               gly_row(job->distances, c) + begin);
}

/* Squared Mahalanobis distances: a row for each class, and a column for each row of X. */
static gsl_matrix *measure(const struct gaussian *self, const gsl_matrix *x)
{
    struct scoring job = {self, x, gsl_matrix_calloc(self->base.classes, x->size1)};
    gly_parallel_blocks(x->size1, ROWS_A_TASK, measure_block, &job);
    return job.distances;
}

static void gaussian_score(const gly_model *model, const gsl_matrix *x, gsl_matrix *scores)
{
    const struct gaussian *self = (const struct gaussian *)model;
    g_autoptr(gsl_matrix) distances = measure(self, x);
    for (size_t c = 0; c < model->classes; c++) {
        double peak = log_joint(self, c, 0);
        for (size_t i = 0; i < x->size1; i++) {
            double score = peak - gly_row(distances, c)[i] / 2, *row = gly_row(scores, i);
            if (model->classes > 2)
                row[c] = score;
            else
                row[0] = c == 0 ? -score : row[0] + score;
        }
    }
}

static void gaussian_predict(const gly_model *model, const gsl_matrix *x, gsl_vector *classes)
{
    const struct gaussian *self = (const struct gaussian *)model;
    g_autofree double *peaks = g_new(double, model->classes);
    for (size_t c = 0; c < model->classes; c++)
        peaks[c] = log_joint(self, c, 0);
    gly_likeliest(self->normals, peaks, model->classes, x, classes);
}

static void gaussian_free(gly_model *model)
{
    struct gaussian *self = (struct gaussian *)model;
    for (size_t c = 0; c < model->classes; c++)
        gly_normal_clear(&self->normals[c]);
    g_free(self->inverse_range);
    g_free(self);
}

static void sort_by_class(struct fitting *f)
{
    g_autofree size_t *counts = gly_class_counts(f->samples);
    for (size_t c = 1; c < f->samples->classes; c++)
        f->starts[c + 1] = f->starts[c] + counts[c - 1];
    for (size_t i = 0; i < f->samples->y->size; i++)
        f->rows[f->starts[(size_t)gly_at(f->samples->y, i) + 1]++] = i;
}

static void locate_class(void *context, size_t c, size_t end)
{
    const struct fitting *f = context;
    if (f->starts[end] > f->starts[c])
        gly_normal_locate(&f->self->normals[c], f->samples->x, f->rows + f->starts[c],
                          f->starts[end] - f->starts[c]);
}

static bool factor_class(void *context, size_t c, gsl_rng *rng G_GNUC_UNUSED, GError **error)
{
    const struct fitting *f = context;
    struct normal *normal = &f->self->normals[c];
    if (normal->count == 0)
        return true;
    if (!normal->inverse_unit)
        gly_normal_spread(normal, f->samples->x, f->rows + f->starts[c], f->self->inverse_range,
                          f->ranking);
    if (gly_normal_factor(normal, f->ridge, f->choosing))
        return true;
    g_set_error(error, GLY_ML_ERROR, GLY_ML_ERROR_SINGULAR,
                "the covariance of a class is singular; raise the ridge, or leave it unset");
    return false;
}

static bool find_ranges(struct gaussian *self, GError **error)
{
    for (size_t j = 0; j < self->base.features; j++) {
        double low = INFINITY, high = -INFINITY;
        for (size_t c = 0; c < self->base.classes; c++)
            if (self->normals[c].count > 0) {
                low = MIN(low, self->normals[c].low[j]);
                high = MAX(high, self->normals[c].high[j]);
            }
        if (isinf(high - low)) {
            g_set_error(error, GLY_ML_ERROR, GLY_ML_ERROR_INPUT,
                        "the range of column %zu overflows; rescale it", j + 1);
            return false;
        }
        self->inverse_range[j] = high - low >= DBL_MIN ? 1 / (high - low) : 0;
    }
    return true;
}

/* A wrong class is given up sooner if the features in which the classes' means differ come first.
 * They are measured from the FIRST sample. */
static void rank_features(const struct gaussian *self, const double *first, uint32_t *ranking)
{
    size_t d = self->base.features;
    g_autofree double *key = g_new0(double, d);
    for (size_t j = 0; d >= NORMAL_LEAST_PARTED && j < d; j++) {
        double mean = 0, squares = 0;
        for (const struct normal *c = self->normals; c < self->normals + self->base.classes; c++)
            if (c->count > 0) {
                double value = (c->mean[j] - first[j]) * self->inverse_range[j];
                mean += value * c->count / self->samples;
                squares += value * value * c->count / self->samples;
            }
        key[j] = mean * mean - squares;
    }
    gly_argsort(key, 1, d, ranking);
}

static bool check_size(const struct gaussian *self, GError **error)
{
    double entries = 0;
    for (size_t c = 0; c < self->base.classes; c++)
        entries += normal_entries(&self->normals[c]);
    if (entries <= MOST_ENTRIES)
        return true;
    g_set_error(error, GLY_ML_ERROR, GLY_ML_ERROR_INPUT,
                "the covariance matrices would hold %.0f numbers, and the limit is %d; use fewer "
                "features, or naive Bayes",
                entries, MOST_ENTRIES);
    return false;
}

/* Adds RIDGE to every variance: in squared ranges if RELATIVE, and else in the features' units. */
static bool factor_all(struct fitting *f, double ridge, bool relative, GError **error)
{
    for (size_t j = 0; j < f->self->base.features; j++) {
        double inverse = f->self->inverse_range[j];
        f->ridge[j] = inverse == 0 ? 1 : relative ? ridge : MIN(ridge * inverse * inverse, DBL_MAX);
    }
    return gly_parallel_for(f->samples->classes, factor_class, f, NULL, error);
}

/* The log joint density of a member of class C, had it been left out of the mean and the scatter.
 * That is a change of rank one, so Sherman and Morrison's formula gives it from DISTANCE. */
static double log_joint_left_out(const struct gaussian *self, size_t c, double distance)
{
    double n = self->normals[c].count, kept = MAX(1 - distance / (n - 1), DBL_EPSILON);
    return log_joint(self, c, distance * pow(n / (n - 1), 2) / kept + log(kept));
}

/* The summed Brier score of the samples in PROBE, each left out in turn.  Unlike a count of errors
 * it seldom ties, and unlike the log loss it is not ruled by a few outliers. */
static double left_out_loss(const struct gaussian *self, const gly_subset *probe)
{
    size_t classes = self->base.classes;
    g_autoptr(gsl_matrix) distances = measure(self, probe->x);
    g_autofree double *peaks = g_new(double, classes);
    g_autofree double *scores = g_new(double, classes);
    for (size_t c = 0; c < classes; c++)
        peaks[c] = log_joint(self, c, 0);

    double loss = 0;
    for (size_t i = 0; i < probe->y->size; i++) {
        size_t own = (size_t)gly_at(probe->y, i);
        if (self->normals[own].count == 1)
            continue;
        double best = -INFINITY, sum = 0, squares = 0;
        for (size_t c = 0; c < classes; c++) {
            double distance = gly_row(distances, c)[i];
            scores[c] = c == own ? log_joint_left_out(self, c, distance) : peaks[c] - distance / 2;
            best = MAX(best, scores[c]);
        }
        for (size_t c = 0; c < classes; c++) {
            scores[c] = exp(scores[c] - best);
            sum += scores[c];
            squares += scores[c] * scores[c];
        }
        loss += 1 - 2 * scores[own] / sum + squares / (sum * sum);
    }
    return loss;
}

/* Goes down the ladder until the loss is clearly past its least. */
static double choose_ridge(struct fitting *f)
{
    size_t n = f->self->samples, count = MIN(n, MOST_LEFT_OUT);
    g_autofree size_t *rows = g_new(size_t, count);
    for (size_t i = 0; i < count; i++)
        rows[i] = f->rows[i * n / count];
    g_autoptr(gly_subset) probe = gly_subset_new(f->samples, rows, count);

    /* The last step is all but no ridge, which a class with too few samples cannot bear. */
    size_t steps = G_N_ELEMENTS(LADDER);
    for (size_t c = 0; c < f->samples->classes; c++)
        if (f->self->normals[c].wide)
            steps = G_N_ELEMENTS(LADDER) - 1;

    double chosen = LADDER[0], least = INFINITY;
    f->choosing = true;
    for (size_t step = 0; step < steps; step++) {
        if (!factor_all(f, LADDER[step], true, NULL))
            break;
        double loss = left_out_loss(f->self, probe);
        if (loss > least + 3 * sqrt(least + 1))
            break;
        chosen = loss < least ? LADDER[step] : chosen;
        least = MIN(least, loss);
    }
    f->choosing = false;
    return chosen;
}

static gly_model *gaussian_fit(const void *settings, const struct gly_samples *samples,
                               gsl_rng *rng G_GNUC_UNUSED, GError **error)
{
    double ridge = ((const struct gly_gaussian_settings *)settings)->ridge;
    if (ridge < 0 || isinf(ridge)) {
        g_set_error(error, GLY_ML_ERROR, GLY_ML_ERROR_SETTINGS,
                    "the ridge must be finite and not negative");
        return NULL;
    }
    size_t n = samples->x->size1, d = samples->x->size2, classes = samples->classes;
    struct gaussian *self = g_malloc0(sizeof *self + classes * sizeof(struct normal));
    self->base = (gly_model){&gly_gaussian_learner, d, classes, .converged = true};
    self->samples = n;
    self->inverse_range = g_new(double, d);
    g_autoptr(gly_model) model = &self->base;

    g_autofree size_t *rows = g_new(size_t, n);
    g_autofree size_t *starts = g_new0(size_t, classes + 1);
    g_autofree double *ridges = g_new(double, d);
    g_autofree uint32_t *ranking = g_new(uint32_t, d);
    struct fitting f = {self, samples, rows, starts, ridges, ranking, false};
    sort_by_class(&f);
    gly_parallel_blocks(classes, 1, locate_class, &f);
    if (!find_ranges(self, error) || !check_size(self, error))
        return NULL;
    rank_features(self, gly_row(samples->x, 0), ranking);
    if (!factor_all(&f, isnan(ridge) ? choose_ridge(&f) : ridge, isnan(ridge), error))
        return NULL;
    return g_steal_pointer(&model);
}

static const struct gly_gaussian_settings defaults = {.ridge = NAN};

const struct gly_learner gly_gaussian_learner = {
    .name = "the Gaussian classifier",
    .abilities = GLY_MANY_CLASSES,
    .defaults = &defaults,
    .settings_size = sizeof defaults,
    .fit = gaussian_fit,
    .score = gaussian_score,
    .free = gaussian_free,
    .predict = gaussian_predict,
};
