/* One class of the Gaussian classifier: a multivariate normal density, fitted in three steps.
 * Features are measured in a UNIT of their own; a unit of 0 leaves the feature out. */
#ifndef GLY_ML_BAYES_NORMAL_H
#define GLY_ML_BAYES_NORMAL_H

#include "ml/core/base.h"

enum { NORMAL_LEAST_PARTED = 128 }; /* features, for a distance to be worth taking in parts */

struct normal {
    size_t count, d;
    double *mean, *low, *high;
    bool bytes; /* whether all its values are whole numbers from 0 to 255 */

    /* A feature that is constant in the class has no covariance with any other, so it stays out of
     * the matrices.  ORDER lists the VARYING features, and then the others. */
    uint32_t *order;
    size_t varying;
    bool reordered;          /* whether ORDER is other than 0, 1, 2, ... */
    double *origin, *weight; /* in that order; a feature is centred and then weighted */

    /* A WIDE class has far fewer samples than varying features, and goes through Woodbury's
     * identity.  Its two matrices then have a row for each sample; see normal.c. */
    bool wide;
    double *spread;   /* the covariance's lower triangle, without the ridge */
    double *whitener; /* the inverse of its Cholesky factor, with the ridge */

    const double *inverse_unit;
    double log_determinant;
};

/* The mean and the extremes of the COUNT > 0 given ROWS of X. */
void gly_normal_locate(struct normal *self, const gsl_matrix *x, const size_t *rows, size_t count);

/* Their covariance, with feature j multiplied by INVERSE_UNIT[j], which SELF borrows.  RANKING
 * lists the features in the order that distances should take them. */
void gly_normal_spread(struct normal *self, const gsl_matrix *x, const size_t *rows,
                       const double *inverse_unit, const uint32_t *ranking);

/* Factorises the covariance plus diag(RIDGE), and returns false if that is singular.  It uses the
 * covariance up, unless it is to be called AGAIN. */
bool gly_normal_factor(struct normal *self, const double *ridge, bool again);

/* A squared Mahalanobis distance is a sum of this many parts, none negative, and each dearer than
 * the one before. */
static inline size_t normal_parts(const struct normal *self)
{
    return self->wide || self->varying < NORMAL_LEAST_PARTED ? 1 : 4;
}

/* For each of the COUNT given ROWS i of X, adds parts FIRST to END - 1 of its squared distance from
 * the mean to DISTANCES[i].  ROWS may be NULL for the first COUNT. */
void gly_normal_measure(const struct normal *self, const gsl_matrix *x, const size_t *rows,
                        size_t count, size_t first, size_t end, double *distances);

/* How many numbers each of the two matrices holds. */
static inline size_t normal_entries(const struct normal *self)
{
    return (self->wide ? self->count : self->varying) * self->varying;
}

void gly_normal_clear(struct normal *self);

#endif
