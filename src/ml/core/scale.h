/* Preprocessing that is fitted to training data and then applied to any data. */
#ifndef GLY_ML_CORE_SCALE_H
#define GLY_ML_CORE_SCALE_H

#include "ml/core/learner.h"

enum gly_scaling {
    GLY_SCALE_NONE,
    GLY_SCALE_CENTRE,    /* each column has mean 0 */
    GLY_SCALE_RANGE,     /* each column runs from 0 to 1 */
    GLY_SCALE_STANDARD,  /* each column has mean 0 and variance 1, with divisor n */
    GLY_SCALE_UNIT_ROWS, /* each row has length 1; a row of zeros stays */
};

/* Column j becomes (x - OFFSET[j]) / SCALE[j].  A constant column has scale 1. */
typedef struct gly_scaler {
    enum gly_scaling scaling;
    gsl_vector *offset;
    gsl_vector *scale;
} gly_scaler;

/* O(nd).  A NaN is left out of the statistics, and stays NaN when scaled. */
gly_scaler *gly_scaler_fit(enum gly_scaling scaling, const gsl_matrix *x);

/* A scaled copy of X. */
gsl_matrix *gly_scaler_apply(const gly_scaler *scaler, const gsl_matrix *x);

/* Scales X itself, which spares the time and the memory of a copy. */
void gly_scaler_overwrite(const gly_scaler *scaler, gsl_matrix *x);

void gly_scaler_free(gly_scaler *scaler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gly_scaler, gly_scaler_free)

struct gly_scaled_settings {
    enum gly_scaling scaling;
    const struct gly_learner *learner; /* has no default */
    const void *settings;              /* LEARNER's, or NULL */
};

/* Fits a scaler, then LEARNER to the scaled samples.  Under cross-validation the scaler thus never
 * sees the fold that is held out. */
extern const struct gly_learner gly_scaled_learner;

#endif
