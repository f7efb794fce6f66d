#include "ml/core/pages.h"

#include <malloc.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20 };

void *gly_huge_pages(void *block)
{
    size_t size = malloc_usable_size(block), skipped = -(uintptr_t)block % HUGE_PAGE;
    if (size >= skipped + HUGE_PAGE)
        madvise((char *)block + skipped, (size - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    return block;
}

gsl_matrix *gly_matrix_new(size_t rows, size_t columns)
{
    gsl_matrix *matrix = gsl_matrix_alloc(rows, columns);
    gly_huge_pages(matrix->data);
    return matrix;
}
