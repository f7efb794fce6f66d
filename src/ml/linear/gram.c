#include "ml/linear/gram.h"

#include "ml/linear/dense.h"

enum {
    TILE_ROWS = 4,
    TILE_COLUMNS = 8,
    NARROW = 48, /* up to this width, BLAS takes longer to arrange a block than to multiply it */
};

/* A tile at the right edge reads on into the next row, or past the last, and drops those sums. */
double *gly_gram_block(size_t rows, size_t width)
{
    return g_malloc0_n(rows * width + TILE_COLUMNS, sizeof(double));
}

/* The tile of GRAM from entry (TOP, LEFT), whose sums all stay in registers. */
GLY_INLINE void add_tile(const double *block, size_t rows, size_t width, size_t top, size_t left,
                         double *gram)
{
    quad near[TILE_ROWS] = {{0}}, far[TILE_ROWS] = {{0}};
    for (const double *row = block; row < block + rows * width; row += width)
#pragma GCC unroll 4
        for (size_t a = 0; a < TILE_ROWS; a++) {
            near[a] += row[top + a] * QUAD(row + left);
            far[a] += row[top + a] * QUAD(row + left + 4);
        }

    double sums[TILE_ROWS][TILE_COLUMNS];
#pragma GCC unroll 4
    for (size_t a = 0; a < TILE_ROWS; a++) {
        *(quad *)sums[a] = near[a];
        *(quad *)(sums[a] + 4) = far[a];
    }
    for (size_t a = top; a < MIN(top + TILE_ROWS, width); a++)
        for (size_t b = left; b < MIN(left + TILE_COLUMNS, a + 1); b++)
            gram[a * width + b] += sums[a - top][b - left];
}

GLY_DISPATCH static void add_tiles(const double *block, size_t rows, size_t width, double *gram)
{
    for (size_t top = 0; top < width; top += TILE_ROWS)
        for (size_t left = 0; left <= top; left += TILE_COLUMNS)
            add_tile(block, rows, width, top, left, gram);
}

void gly_gram_add(const double *block, size_t rows, size_t width, double *gram)
{
    if (width <= NARROW)
        add_tiles(block, rows, width, gram);
    else
        cblas_dsyrk(CblasRowMajor, CblasLower, CblasTrans, width, rows, 1, block, width, 1, gram,
                    width);
}
