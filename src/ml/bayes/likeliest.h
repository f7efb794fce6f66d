/* The likeliest of several normal densities, without finishing the distances of those that lose. */
#ifndef GLY_ML_BAYES_LIKELIEST_H
#define GLY_ML_BAYES_LIKELIEST_H

#include "ml/bayes/normal.h"

/* For each row of X, sets WINNERS to the first c below CLASSES that maximises PEAKS[c] less half
 * the squared distance from NORMALS[c].  A normal without samples has a peak of minus infinity. */
void gly_likeliest(const struct normal *normals, const double *peaks, size_t classes,
                   const gsl_matrix *x, gsl_vector *winners);

#endif
