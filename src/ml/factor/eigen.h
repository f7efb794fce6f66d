/* The largest eigenvalues of a symmetric matrix A that has no negative ones.  Both functions use
 * up its lower triangle, and fill VALUES, falling, and the rows of VECTORS with their eigenvectors.
 */
#ifndef GLY_ML_FACTOR_EIGEN_H
#define GLY_ML_FACTOR_EIGEN_H

#include "ml/core/base.h"

/* By whichever method is quickest, in O(m^3).  Overwrites all of A, and fails only if LAPACK does.
 */
bool gly_top_eigenpairs(gsl_matrix *a, gsl_vector *values, gsl_matrix *vectors);

/* By Lanczos's method, to the same precision.  Returns false if that is slow to converge, or cannot
 * prove that it has missed no larger value. */
bool gly_lanczos(gsl_matrix *a, gsl_vector *values, gsl_matrix *vectors);

#endif
