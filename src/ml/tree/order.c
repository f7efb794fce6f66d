#include "ml/tree/order.h"

#include "ml/core/pages.h"
#include "ml/core/parallel.h"
#include "ml/core/sort.h"

/* Columns are copied out of X several at a time, to use the whole of each cache line. */
enum { MOST_COLUMNS = 32, MOST_VALUES = 1 << 19 };
enum { PROBES = 32 };

struct sorting {
    const gsl_matrix *x;
    gly_order *order;
};

static gly_order *order_alloc(size_t rows, size_t features)
{
    gly_order *order = g_malloc(sizeof *order + features * sizeof *order->lists);
    order->rows = rows;
    order->features = features;
    return order;
}

/* Judges by a few of the VALUES, whose ascending order is in LIST. */
static bool often_repeats(const double *values, const struct gly_list *list)
{
    size_t repeats = 0;
    for (size_t i = 1; i < list->count; i += list->count / PROBES + 1)
        repeats += !(values[list->places[i - 1]] < values[list->places[i]]);
    return repeats > PROBES / 4;
}

/* Overwrites VALUES.  SPARE has room for N rows. */
GLY_DISPATCH static struct gly_list sort_column(double *values, size_t n, uint32_t *spare)
{
    double floor = INFINITY;
#pragma omp simd reduction(min : floor)
    for (size_t i = 0; i < n; i++)
        floor = values[i] < floor ? values[i] : floor;

    uint32_t count = 0;
    for (size_t i = 0; i < n; i++) {
        double value = values[i];
        values[count] = value;
        spare[count] = i;
        count += value != floor;
    }

    struct gly_list list = {.places = g_new(uint32_t, count + 1), .count = count, .floor = floor};
    gly_argsort(values, 1, count, list.places);
    list.gaps = count > 0 && isnan(values[list.places[count - 1]]);
    list.repeats = often_repeats(values, &list);
    for (size_t low = 0, high = count; low < high--; low++) {
        uint32_t row = spare[list.places[low]];
        list.places[low] = spare[list.places[high]];
        list.places[high] = row;
    }
    return list;
}

static void sort_columns(void *context, size_t begin, size_t end)
{
    const struct sorting *job = context;
    size_t n = job->x->size1;
    size_t stride = n | 8; /* off the multiples of a page, which would share one cache set */
    g_autofree double *columns = gly_huge_pages(g_new(double, (end - begin) * stride));
    g_autofree uint32_t *spare = g_new(uint32_t, n);

    for (size_t i = 0; i < n; i++)
        for (size_t j = begin; j < end; j++)
            columns[(j - begin) * stride + i] = gly_row(job->x, i)[j];
    for (size_t j = begin; j < end; j++) {
        job->order->lists[j] = sort_column(columns + (j - begin) * stride, n, spare);
        job->order->lists[j].feature = j;
    }
}

static int longest_first(const void *a, const void *b)
{
    const struct gly_list *p = a, *q = b;
    if (p->count != q->count)
        return p->count > q->count ? -1 : 1;
    return (p->feature > q->feature) - (p->feature < q->feature);
}

gly_order *gly_order_new(const gsl_matrix *x)
{
    struct sorting job = {x, order_alloc(x->size1, x->size2)};
    size_t block = CLAMP(MOST_VALUES / x->size1, 1, MOST_COLUMNS);
    gly_parallel_blocks(x->size2, block, sort_columns, &job);
    qsort(job.order->lists, x->size2, sizeof *job.order->lists, longest_first);
    return job.order;
}

gly_order *gly_order_select(const gly_order *order, const uint32_t *weights)
{
    gly_order *copy = order_alloc(0, order->features);
    g_autofree uint32_t *place_of = g_new(uint32_t, order->rows);
    for (size_t row = 0; row < order->rows; row++) {
        place_of[row] = copy->rows;
        copy->rows += weights[row] > 0;
    }
    for (size_t j = 0; j < order->features; j++) {
        const struct gly_list all = order->lists[j];
        uint32_t *places = g_new(uint32_t, all.count + 1);
        size_t count = 0;
        for (size_t i = 0; i < all.count; i++) {
            uint32_t row = all.places[i];
            places[count] = place_of[row];
            count += weights[row] > 0;
        }
        copy->lists[j] = all;
        copy->lists[j].places = places;
        copy->lists[j].count = count;
    }
    return copy;
}

void gly_order_free(gly_order *order)
{
    for (size_t j = 0; j < order->features; j++)
        g_free(order->lists[j].places);
    g_free(order);
}

struct gly_list gly_list_take(struct gly_list *list, const uint32_t *moved_to, size_t end,
                              uint32_t *spare)
{
    uint32_t *places = list->places;
    size_t count = list->count, taken = 0, left = 0;
    for (size_t i = 0; i < count; i++) {
        /* Each place is written to both lists, and one keeps it: a jump would be a coin toss. */
        uint32_t place = moved_to ? moved_to[places[i]] : places[i];
        places[taken] = spare[left] = place;
        taken += place < end;
        left += place >= end;
    }
    memcpy(places + taken, spare, left * sizeof *places);

    struct gly_list front = *list;
    front.count = taken;
    list->places += taken;
    list->count = left;
    return front;
}
