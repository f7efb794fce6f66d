/* Rows are stored as real points are, in panels, so that one pixel of a query meets that pixel of
 * many rows at once.  A query's zeros are skipped, since
 *
 *     sum (q - x)^2 = sum q^2 + sum x^2 - 2 sum q x,
 *     sum |q - x|   = sum q   + sum x   - 2 sum min(q, x),
 *
 * and only the last sum of each, the overlap, involves both. */
#include "ml/neighbors/bytes.h"

#include "ml/core/pages.h"
#include "ml/core/parallel.h"

enum {
    WIDTH = 128,          /* rows to a panel */
    GROUP = 8,            /* rows that are stored at a time */
    RUN = 256,            /* how many bytes can be added in 16 bits */
    STRIDE = 16,          /* pixels between L-infinity's attempts to give up */
    MOST_PIXELS = 1 << 16 /* beyond which a key might not fit in 32 bits */
};

struct gly_bytes {
    enum gly_metric metric;
    size_t count, d;
    uint8_t *panels;
    uint32_t *norms; /* each row's sum of x^2 or of x */
    double *means;   /* of each pixel, for L-infinity */
};

/* The pixels of a query that have to be looked at. */
struct pixel {
    uint16_t place, value;
};

struct query {
    struct pixel *pixels;
    size_t count;
    uint32_t norm;
};

/* Fills OUT, and returns whether it says the same as ROW. */
GLY_DISPATCH_WIDE static bool narrow(const double *restrict row, size_t d, uint8_t *restrict out)
{
    size_t changed = 0;
    for (size_t j = 0; j < d; j++) {
        double above = row[j] > 0 ? row[j] : 0;
        int whole = (int)(above < UINT8_MAX ? above : UINT8_MAX);
        changed += whole != row[j];
        out[j] = whole;
    }
    return changed == 0;
}

static void count_misfits(void *matrix, size_t begin, size_t end, double *misfits)
{
    const gsl_matrix *x = matrix;
    g_autofree uint8_t *row = g_malloc(x->size2);
    for (size_t i = begin; i < end && *misfits == 0; i++)
        *misfits = !narrow(gly_row(x, i), x->size2, row);
}

bool gly_all_bytes(const gsl_matrix *x)
{
    double misfits;
    gly_parallel_sum(x->size1, x->size2, count_misfits, (void *)x, &misfits, 1);
    return misfits == 0;
}

static uint8_t *lane_of(const gly_bytes *bytes, size_t i)
{
    return bytes->panels + i / WIDTH * WIDTH * bytes->d + i % WIDTH;
}

/* Stores GROUP rows from FIRST on.  Weaving them together first moves whole words, not bytes. */
GLY_DISPATCH_WIDE static void store_rows(gly_bytes *bytes, size_t first,
                                         const uint8_t *restrict rows, uint8_t *restrict woven,
                                         double *sums)
{
    size_t d = bytes->d;
    for (size_t j = 0; j < d; j++)
#pragma GCC unroll 8
        for (size_t i = 0; i < GROUP; i++)
            woven[j * GROUP + i] = rows[i * d + j];
    uint8_t *lanes = lane_of(bytes, first);
    for (size_t j = 0; j < d; j++)
        memcpy(lanes + j * WIDTH, woven + j * GROUP, GROUP);

    for (const uint8_t *row = rows; row < rows + GROUP * d; row += d) {
        uint32_t norm = 0;
        if (bytes->metric == GLY_METRIC_L2)
            for (size_t j = 0; j < d; j++)
                norm += (uint16_t)(row[j] * row[j]);
        else if (bytes->metric == GLY_METRIC_L1)
            for (size_t j = 0; j < d; j++)
                norm += row[j];
        else
            for (size_t j = 0; j < d; j++)
                sums[j] += row[j];
        bytes->norms[first++] = norm;
    }
}

struct storing {
    gly_bytes *bytes;
    const gsl_matrix *x;
};

/* SUMS has one number for each pixel, and then one that counts rows which are not bytes. */
static void store_panels(void *context, size_t begin, size_t end, double *sums)
{
    const struct storing *job = context;
    size_t n = job->x->size1, d = job->x->size2;
    g_autofree uint8_t *rows = g_malloc_n(GROUP, d), *woven = g_malloc_n(GROUP, d);
    for (size_t first = begin * WIDTH; first < end * WIDTH; first += GROUP) {
        memset(rows, 0, GROUP * d);
        for (size_t i = first; i < MIN(first + GROUP, n); i++)
            sums[d] += !narrow(gly_row(job->x, i), d, rows + (i - first) * d);
        if (sums[d] > 0)
            return;
        store_rows(job->bytes, first, rows, woven, sums);
    }
}

gly_bytes *gly_bytes_new(const gsl_matrix *x, enum gly_metric metric)
{
    size_t n = x->size1, d = x->size2, panels = gly_block_count(n, WIDTH);
    if (d > MOST_PIXELS)
        return NULL;
    gly_bytes *bytes = g_new(gly_bytes, 1);
    *bytes = (gly_bytes){metric,
                         n,
                         d,
                         gly_huge_pages(g_aligned_alloc(panels * WIDTH, d, 64)),
                         g_malloc_n(panels * WIDTH, sizeof(uint32_t)),
                         g_new(double, d + 1)};
    gly_parallel_sum(panels, WIDTH * d, store_panels, &(struct storing){bytes, x}, bytes->means,
                     d + 1);
    if (bytes->means[d] > 0) {
        gly_bytes_free(bytes);
        return NULL;
    }
    for (size_t j = 0; j < d; j++)
        bytes->means[j] /= n;
    return bytes;
}

void gly_bytes_free(gly_bytes *bytes)
{
    if (!bytes)
        return;
    g_aligned_free(bytes->panels);
    g_free(bytes->norms);
    g_free(bytes->means);
    g_free(bytes);
}

struct points gly_bytes_to_points(const gly_bytes *bytes)
{
    struct points points =
        gly_points_new(bytes->metric, bytes->count, bytes->d, ldexp(1, POINTS_EXPONENT - 8));
    g_autofree double *row = g_new(double, bytes->d);
    for (size_t i = 0; i < bytes->count; i++) {
        for (size_t j = 0; j < bytes->d; j++)
            row[j] = lane_of(bytes, i)[j * WIDTH];
        gly_points_set(&points, i, row);
    }
    return points;
}

static struct query without_zeros(const gly_bytes *bytes, const double *row, struct pixel *pixels)
{
    struct query query = {pixels, 0, 0};
    for (size_t j = 0; j < bytes->d; j++) {
        uint32_t value = (uint32_t)row[j];
        pixels[query.count] = (struct pixel){j, value};
        query.count += value > 0;
        query.norm += bytes->metric == GLY_METRIC_L2 ? value * value : value;
    }
    while (query.count % 4) /* for subtract_products() */
        pixels[query.count++] = (struct pixel){0, 0};
    return query;
}

/* The pixels that lie farthest from their means are the likeliest to rule a row out. */
static struct query oddest_first(const gly_bytes *bytes, const double *row, struct pixel *pixels)
{
    size_t starts[UINT8_MAX + 2] = {0};
    for (size_t j = 0; j < bytes->d; j++)
        starts[UINT8_MAX + 1 - (int)fabs(row[j] - bytes->means[j])]++;
    for (size_t rank = 1; rank <= UINT8_MAX; rank++)
        starts[rank] += starts[rank - 1];
    for (size_t j = 0; j < bytes->d; j++)
        pixels[starts[UINT8_MAX - (int)fabs(row[j] - bytes->means[j])]++] =
            (struct pixel){j, (uint16_t)row[j]};
    return (struct query){pixels, bytes->d, 0};
}

GLY_INLINE uint16_t product(const uint8_t *panel, struct pixel pixel, size_t lane)
{
    return panel[(size_t)pixel.place * WIDTH + lane] * pixel.value;
}

/* A loop of its own, which compilers know as one instruction. */
GLY_INLINE void average_into(uint16_t *restrict a, const uint16_t *restrict b)
{
#pragma GCC unroll 8
    for (size_t lane = 0; lane < WIDTH; lane++)
        a[lane] = (a[lane] + b[lane] + 1) >> 1;
}

/* Takes twice the overlap of at most RUN pixels, taken in fours, from KEYS.  The products are
 * summed in 16 bits, and twice: LOW is right modulo 2^16, while 256 ROUGH, from the mean of each
 * four, is off by less than 2^15.  Together they give the sum. */
GLY_INLINE void subtract_products(const uint8_t *panel, const struct pixel *pixels, size_t count,
                                  uint32_t *restrict keys)
{
    uint16_t rough[WIDTH] = {0}, low[WIDTH] = {0};
    for (const struct pixel *four = pixels; four < pixels + count; four += 4) {
        uint16_t a[WIDTH], b[WIDTH], c[WIDTH], d[WIDTH];
#pragma GCC unroll 8
        for (size_t lane = 0; lane < WIDTH; lane++) {
            a[lane] = product(panel, four[0], lane);
            b[lane] = product(panel, four[1], lane);
            c[lane] = product(panel, four[2], lane);
            d[lane] = product(panel, four[3], lane);
            low[lane] += a[lane] + b[lane] + c[lane] + d[lane];
        }
        average_into(a, b);
        average_into(c, d);
        average_into(a, c);
#pragma GCC unroll 8
        for (size_t lane = 0; lane < WIDTH; lane++)
            rough[lane] += a[lane] >> 6;
    }
    for (size_t lane = 0; lane < WIDTH; lane++)
        keys[lane] -= 2 * (256 * rough[lane] + (int16_t)(low[lane] - 256 * rough[lane]));
}

GLY_INLINE void subtract_minima(const uint8_t *panel, const struct pixel *pixels, size_t count,
                                uint32_t *restrict keys)
{
    uint16_t sums[WIDTH] = {0};
    for (size_t p = 0; p < count; p++) {
        const uint8_t *lanes = panel + pixels[p].place * WIDTH;
        uint8_t value = pixels[p].value;
#pragma GCC unroll 8
        for (size_t lane = 0; lane < WIDTH; lane++)
            sums[lane] += MIN(lanes[lane], value);
    }
    for (size_t lane = 0; lane < WIDTH; lane++)
        keys[lane] -= 2 * sums[lane];
}

GLY_INLINE void sum_keys(const gly_bytes *bytes, size_t first, const struct query *query,
                         uint32_t *restrict keys)
{
    for (size_t lane = 0; lane < WIDTH; lane++)
        keys[lane] = query->norm + bytes->norms[first + lane];
    for (size_t p = 0; p < query->count; p += RUN) {
        size_t count = MIN(RUN, query->count - p);
        if (bytes->metric == GLY_METRIC_L2)
            subtract_products(lane_of(bytes, first), query->pixels + p, count, keys);
        else
            subtract_minima(lane_of(bytes, first), query->pixels + p, count, keys);
    }
}

/* Stops once every row's gap has reached LIMIT. */
GLY_INLINE void largest_gaps(const uint8_t *panel, const struct query *query, uint32_t limit,
                             uint32_t *restrict keys)
{
    uint8_t gaps[WIDTH] = {0}, least = 0;
    for (size_t start = 0; start < query->count && least < limit; start += STRIDE) {
        for (size_t p = start; p < MIN(start + STRIDE, query->count); p++) {
            const uint8_t *lanes = panel + query->pixels[p].place * WIDTH;
            uint8_t value = query->pixels[p].value;
#pragma GCC unroll 8
            for (size_t lane = 0; lane < WIDTH; lane++) {
                uint8_t gap = MAX(lanes[lane], value) - MIN(lanes[lane], value);
                gaps[lane] = MAX(gaps[lane], gap);
            }
        }
        least = UINT8_MAX;
        for (size_t lane = 0; lane < WIDTH; lane++)
            least = MIN(least, gaps[lane]);
    }
    for (size_t lane = 0; lane < WIDTH; lane++)
        keys[lane] = gaps[lane];
}

/* Rows come in order, so one that only equals the worst in the heap has lost. */
GLY_DISPATCH_WIDE static void offer_panel(const gly_bytes *bytes, size_t first,
                                          const struct query *query, struct gly_neighbor *heap,
                                          size_t k)
{
    uint32_t keys[WIDTH], least = UINT32_MAX, limit = (uint32_t)MIN(heap->distance, UINT32_MAX);
    if (bytes->metric == GLY_METRIC_LINF)
        largest_gaps(lane_of(bytes, first), query, limit, keys);
    else
        sum_keys(bytes, first, query, keys);

    for (size_t lane = 0; lane < WIDTH; lane++)
        least = MIN(least, keys[lane]);
    if (least >= limit)
        return;
    for (size_t lane = 0; lane < MIN(WIDTH, bytes->count - first); lane++)
        if (keys[lane] < limit)
            nearest_offer(heap, k, keys[lane], first + lane);
}

void gly_bytes_scan(const gly_bytes *bytes, const gsl_matrix *queries, size_t k,
                    struct gly_neighbor *heaps)
{
    size_t room = bytes->d + 3;
    g_autofree struct pixel *pixels = g_new(struct pixel, queries->size1 * room);
    g_autofree struct query *prepared = g_new(struct query, queries->size1);
    for (size_t q = 0; q < queries->size1; q++)
        prepared[q] = (bytes->metric == GLY_METRIC_LINF ? oddest_first : without_zeros)(
            bytes, gly_row(queries, q), pixels + q * room);
    for (size_t first = 0; first < bytes->count; first += WIDTH)
        for (size_t q = 0; q < queries->size1; q++)
            offer_panel(bytes, first, &prepared[q], heaps + q * k, k);
}
