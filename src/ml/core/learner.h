/* The protocol of every supervised learner: settings, fit, an immutable model. */
#ifndef GLY_ML_CORE_LEARNER_H
#define GLY_ML_CORE_LEARNER_H

#include "ml/core/base.h"

/* Rows of X are samples.  With CLASSES > 0, Y holds class numbers from 0 to CLASSES - 1, not all
 * of which need occur; with CLASSES = 0 it holds real targets. */
struct gly_samples {
    const gsl_matrix *x;
    const gsl_vector *y;
    size_t classes;
};

enum gly_ability {
    GLY_REGRESSES = 1 << 0,
    GLY_TWO_CLASSES = 1 << 1,  /* gly_fit() takes more classes one against the rest */
    GLY_MANY_CLASSES = 1 << 2, /* any number, two included */
    GLY_TAKES_NAN = 1 << 3,    /* NaN in X means missing */
};

/* The first member of every learner's own model. */
typedef struct gly_model {
    const struct gly_learner *learner;
    size_t features;
    size_t classes;
    size_t iterations; /* 0 for a direct method */
    bool converged;
} gly_model;

struct gly_learner {
    const char *name;
    unsigned abilities;
    const void *defaults; /* the learner's own settings struct */
    size_t settings_size;

    /* SAMPLES have passed gly_fit()'s checks.  Sets ITERATIONS and CONVERGED; gly_fit() sets the
     * model's other members. */
    gly_model *(*fit)(const void *settings, const struct gly_samples *samples, gsl_rng *rng,
                      GError **error);
    /* Fills SCORES, which is shaped as gly_score() says. */
    void (*score)(const gly_model *model, const gsl_matrix *x, gsl_matrix *scores);
    void (*free)(gly_model *model);
    /* NULL, unless the best class can be found more quickly than every score. */
    void (*predict)(const gly_model *model, const gsl_matrix *x, gsl_vector *classes);
};

/* The checks of gly_fit() alone.  Errors count rows and columns from 1. */
bool gly_check_samples(const struct gly_learner *learner, const struct gly_samples *samples,
                       GError **error);

/* Fits LEARNER with SETTINGS, or with its defaults where SETTINGS is NULL.  Fails on no samples,
 * a value that is not finite, a single class, or a task that the learner cannot do.  The model
 * borrows nothing from SAMPLES.  RNG may be NULL for a learner that draws nothing. */
gly_model *gly_fit(const struct gly_learner *learner, const void *settings,
                   const struct gly_samples *samples, gsl_rng *rng, GError **error);

/* A row for each row of X.  Regression: one column, the prediction.  Two classes: one column,
 * positive for class 1.  More: a column a class, the largest winning and the first on a tie. */
gsl_matrix *gly_score(const gly_model *model, const gsl_matrix *x);

/* How many columns gly_score() returns. */
static inline size_t gly_score_columns(size_t classes)
{
    return classes > 2 ? classes : 1;
}

/* The target or class number that each row of SCORES stands for. */
gsl_vector *gly_decide(const gsl_matrix *scores, size_t classes);

/* The predicted target or class number of each row of X. */
gsl_vector *gly_predict(const gly_model *model, const gsl_matrix *x);

void gly_model_free(gly_model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gly_model, gly_model_free)

#endif
