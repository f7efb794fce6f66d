/* Least squares and ridge regression.  Both minimise
 *
 *     sum_i (y_i - b - w'x_i)^2 + lambda |w|^2
 *
 * in O(nd min(n, d)).  Where lambda = 0 leaves many minimisers, the result is the one of least
 * |w|, which is the limit as lambda falls to 0.  Classes are fitted as targets of +1 and -1, one
 * column a class.  ml/linear/model.h reads the coefficients. */
#ifndef GLY_ML_LINEAR_RIDGE_H
#define GLY_ML_LINEAR_RIDGE_H

#include "ml/linear/model.h"

enum gly_ridge_form {
    GLY_RIDGE_SMALLER, /* whichever of the two has the smaller system */
    GLY_RIDGE_PRIMAL,  /* d equations for w */
    GLY_RIDGE_DUAL,    /* n equations for alpha, and w = X'alpha */
};

struct gly_ridge_settings {
    double lambda;            /* 1 */
    enum gly_ridge_form form; /* the smaller */
};

extern const struct gly_ridge_settings gly_ridge_defaults;
extern const struct gly_learner gly_ridge_learner;

/* Ridge, with lambda = 0 by default. */
extern const struct gly_learner gly_least_squares_learner;

/* Entry (k, i) is the score of sample i under the model that is fitted, with LAMBDAS[k] >= 0, to
 * all the others.  It comes from a closed form, at the cost of about one fit for each lambda.
 * Takes real targets or two classes.  Fails where a lambda is too small to make the system
 * regular: 0 needs independent columns if they are fewer than the rows, else independent rows. */
gsl_matrix *gly_ridge_leave_one_out(const struct gly_samples *samples, const double *lambdas,
                                    size_t count, GError **error);

/* Sets ERRORS[k] to the mean squared error of row k of those scores, and fits ridge with the first
 * lambda whose error is least.  The last fit reuses the others' work. */
gly_model *gly_ridge_tune(const struct gly_samples *samples, const double *lambdas, size_t count,
                          double *errors, GError **error);

#endif
