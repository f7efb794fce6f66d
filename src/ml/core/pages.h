/* Large arrays.  The system hands out memory a page at a time, on its first use, and with pages of
 * 4 kB that takes longer than most passes over the data. */
#ifndef GLY_ML_CORE_PAGES_H
#define GLY_ML_CORE_PAGES_H

#include "ml/core/base.h"

/* Asks for pages of 2 MB under BLOCK, if it is large, and returns it.  BLOCK is fresh from one of
 * GLib's or GSL's allocators, and will be used throughout. */
void *gly_huge_pages(void *block);

/* As gsl_matrix_alloc(), on such pages. */
gsl_matrix *gly_matrix_new(size_t rows, size_t columns);

#endif
