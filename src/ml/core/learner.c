#include "ml/core/learner.h"

#include "ml/core/against_rest.h"
#include "ml/core/rows.h"

#include <float.h>

static bool check_task(const struct gly_learner *learner, size_t classes, GError **error)
{
    if (learner->abilities & (classes ? GLY_TWO_CLASSES | GLY_MANY_CLASSES : GLY_REGRESSES))
        return true;
    g_set_error(error, GLY_ML_ERROR, GLY_ML_ERROR_INPUT, "%s predicts %s", learner->name,
                classes ? "numbers, but the targets are classes"
                        : "classes, but the targets are real numbers");
    return false;
}

/* Adding 2^52 and taking it away again rounds to a whole number, in a way that vectorises. */
GLY_INLINE bool is_target(double value, double classes)
{
    return classes != 0 ? (value >= 0) & (value < classes) & (value + 0x1p52 - 0x1p52 == value)
                        : fabs(value) <= DBL_MAX;
}

/* Counts the valid targets, and those that differ from the first, without a branch. */
GLY_DISPATCH static void count_targets(const gsl_vector *y, double classes, size_t *valid,
                                       size_t *others)
{
    size_t good = 0, different = 0;
    if (classes == 0)
        for (size_t i = 0; i < y->size; i++)
            good += is_target(gly_at(y, i), 0);
    else
        for (size_t i = 0; i < y->size; i++) {
            good += is_target(gly_at(y, i), classes);
            different += gly_at(y, i) != y->data[0];
        }
    *valid = good;
    *others = different;
}

static bool check_targets(const struct gly_samples *samples, GError **error)
{
    g_assert(samples->x->size1 == samples->y->size);
    size_t valid, others, i = 0;
    count_targets(samples->y, samples->classes, &valid, &others);
    if (valid == samples->y->size) {
        if (samples->classes == 0 || others > 0)
            return true;
        g_set_error(error, GLY_ML_ERROR, GLY_ML_ERROR_INPUT,
                    "all the samples belong to one class; a classifier needs at least two");
        return false;
    }

    while (is_target(gly_at(samples->y, i), samples->classes))
        i++;
    double target = gly_at(samples->y, i);
    if (isfinite(target))
        g_set_error(error, GLY_ML_ERROR, GLY_ML_ERROR_INPUT,
                    "the target in row %zu is not a class number from 0 to %zu", i + 1,
                    samples->classes - 1);
    else
        g_set_error(error, GLY_ML_ERROR, GLY_ML_ERROR_INPUT,
                    "the target in row %zu is %s; drop the row", i + 1,
                    isinf(target) ? "infinite" : "missing (NaN)");
    return false;
}

bool gly_check_samples(const struct gly_learner *learner, const struct gly_samples *samples,
                       GError **error)
{
    return check_task(learner, samples->classes, error) &&
           gly_check_matrix(samples->x, learner->abilities & GLY_TAKES_NAN, error) &&
           check_targets(samples, error);
}

gly_model *gly_fit(const struct gly_learner *learner, const void *settings,
                   const struct gly_samples *samples, gsl_rng *rng, GError **error)
{
    if (!gly_check_samples(learner, samples, error))
        return NULL;
    if (!settings)
        settings = learner->defaults;
    if (samples->classes > 2 && !(learner->abilities & GLY_MANY_CLASSES))
        return gly_fit_against_rest(learner, settings, samples, rng, error);
    return gly_describe(learner->fit(settings, samples, rng, error), learner, samples);
}

gsl_matrix *gly_score(const gly_model *model, const gsl_matrix *x)
{
    g_assert(x->size2 == model->features);
    gsl_matrix *scores = gsl_matrix_alloc(x->size1, gly_score_columns(model->classes));
    if (x->size1 > 0)
        model->learner->score(model, x, scores);
    return scores;
}

gsl_vector *gly_decide(const gsl_matrix *scores, size_t classes)
{
    g_assert(scores->size2 == gly_score_columns(classes));
    gsl_vector *decisions = gsl_vector_alloc(scores->size1);
    for (size_t i = 0; i < scores->size1; i++) {
        const double *row = gly_row(scores, i);
        size_t best = 0;
        for (size_t c = 1; c < scores->size2; c++)
            if (row[c] > row[best])
                best = c;
        decisions->data[i] = classes == 0 ? row[0] : classes == 2 ? row[0] > 0 : (double)best;
    }
    return decisions;
}

gsl_vector *gly_predict(const gly_model *model, const gsl_matrix *x)
{
    if (model->learner->predict && x->size1 > 0) {
        g_assert(x->size2 == model->features);
        gsl_vector *classes = gsl_vector_alloc(x->size1);
        model->learner->predict(model, x, classes);
        return classes;
    }
    g_autoptr(gsl_matrix) scores = gly_score(model, x);
    return gly_decide(scores, model->classes);
}

void gly_model_free(gly_model *model)
{
    if (model)
        model->learner->free(model);
}
