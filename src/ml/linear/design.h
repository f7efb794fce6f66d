/* The design matrix Z, whose rows are (1, x_i - centre), and the three products with it that the
 * linear solvers are made of.  Centring changes only the intercept, which no solver penalises,
 * and it keeps a feature with a large offset from swamping the sums. */
#ifndef GLY_ML_LINEAR_DESIGN_H
#define GLY_ML_LINEAR_DESIGN_H

#include "ml/linear/span.h"

enum design_form {
    DESIGN_PLAIN, /* the centre is zero */
    DESIGN_CENTRED,
    /* Centred among most of the samples, if not on their mean, and with more features than samples
     * also rotated into the span of the samples.  That keeps lengths and inner products, and leaves
     * at most n columns. */
    DESIGN_REDUCED,
};

typedef struct gly_design {
    size_t n, p;
    const gsl_matrix *x; /* borrowed, or the span's */
    double *centre;
    double *columns; /* a copy of Z by columns if they are few, so that loops run down them */
    gly_span *span;
} gly_design;

/* Borrows X. */
void gly_design_init(gly_design *design, const gsl_matrix *x, enum design_form form);
void gly_design_clear(gly_design *design);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(gly_design, gly_design_clear)

/* The squared length of row I of Z, without its 1. */
double gly_design_square(const gly_design *design, size_t i);

/* SCORES = Z THETA. */
void gly_design_apply(const gly_design *design, const double *theta, double *scores);

/* SUM = Z' WEIGHTS. */
void gly_design_combine(const gly_design *design, const double *weights, double *sum);

/* The lower triangle of GRAM = Z' diag(WEIGHTS) Z, plus PENALTY on the diagonal but for the
 * intercept.  No weight is negative, and NULL means ones.  Rows of weight 0 cost little. */
void gly_design_gram(const gly_design *design, const double *weights, double penalty, double *gram);

/* Z times the inverse of L', for g_free().  If LL' = H, row i has the squared length z_i'H^-1 z_i.
 */
double *gly_design_whitened(const gly_design *design, const double *l);

/* The lower triangle of the n x n inner products of the centred samples. */
void gly_design_inner_products(const gly_design *design, double *products);

/* Turns THETA, which belongs to Z, into the coefficients of the original features. */
void gly_design_restore(const gly_design *design, const double *theta, double *original);

#endif
