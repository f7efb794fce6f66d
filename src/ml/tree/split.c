/* A child of w samples has a loss equal to a constant of the parent less the child's merit:
 *
 *     squared error   (sum of residuals)^2 / w
 *     Gini            (sum over classes of count^2) / w
 *     entropy         (sum over classes of count log count) - w log w
 *
 * So the best split has the greatest total merit.  A sweep down a feature's list moves one row at
 * a time from the low child to the high one, which changes one term of each child's sum. */
#include "ml/tree/split.h"

enum loss { SQUARED_ERROR, GINI, ENTROPY };
/* In a list of more than CACHED points, each is fetched from memory so far AHEAD of its use. */
enum { CACHED = 1 << 14, AHEAD = 48 };

struct side {
    int64_t weight;
    double residuals;
    int64_t terms;    /* the sum over classes */
    uint32_t *counts; /* of each class */
};

struct sweep {
    struct side low, high;
    double aside; /* the merit of a third child */
    bool wary;    /* of cuts between equal values */
};

/* The best cut so far. */
struct best {
    double merit;
    struct gly_cut cut;
    enum gly_branch missing;
};

int64_t *gly_entropy_table(size_t most)
{
    int64_t *table = g_new0(int64_t, most + 1);
    for (size_t k = 2; k <= most; k++)
        table[k] = llround(0x1p24 * k * log(k));
    return table;
}

GLY_INLINE int64_t term(enum loss loss, const struct gly_search *search, int64_t count)
{
    return loss == ENTROPY ? search->entropy[count] : count * count;
}

/* A merit, kept as a fraction so that most cuts are dismissed without a division. */
struct merit {
    double over, under;
};

GLY_INLINE struct merit merit(enum loss loss, const struct gly_search *search, struct side side)
{
    if (loss == ENTROPY)
        return (struct merit){side.terms - search->entropy[side.weight], 1};
    return (struct merit){loss == GINI ? side.terms : side.residuals * side.residuals, side.weight};
}

GLY_INLINE void move_up(enum loss loss, const struct gly_search *search, struct sweep *s,
                        struct gly_point point)
{
    s->low.weight -= point.weight;
    s->high.weight += point.weight;
    if (loss == SQUARED_ERROR) {
        s->low.residuals -= point.residual;
        s->high.residuals += point.residual;
        return;
    }
    int64_t low = s->low.counts[point.label], high = s->high.counts[point.label];
    s->low.terms += term(loss, search, low - point.weight) - term(loss, search, low);
    s->high.terms += term(loss, search, high + point.weight) - term(loss, search, high);
    s->low.counts[point.label] = low - point.weight;
    s->high.counts[point.label] = high + point.weight;
}

static double value_at(const struct gly_search *search, const struct gly_list *list,
                       size_t position)
{
    if (position >= list->count)
        return list->floor;
    return gly_row(search->x, search->points[list->places[position]].row)[list->feature];
}

/* The first position after START whose value differs, all NaNs being alike.  Strides double while
 * they stay in the run, so a run of r costs O(log^2 r) at worst, and a lone value one look. */
static size_t run_end(const struct gly_search *search, const struct gly_list *list, size_t start)
{
    double value = value_at(search, list, start);
    for (size_t last = start, stride = 1;;) {
        double next = value_at(search, list, last + stride);
        if (isnan(value) ? isnan(next) : next == value) {
            last += stride;
            stride *= 2;
        } else if (stride > 1) {
            stride /= 2;
        } else {
            return last + 1;
        }
    }
}

GLY_INLINE size_t count_absent(const struct gly_search *search, const struct gly_list *list)
{
    return list->gaps && isnan(value_at(search, list, 0)) ? run_end(search, list, 0) : 0;
}

/* Moves positions FROM to TO - 1 of LIST to the high child, trying a cut after each.  */
GLY_INLINE void sweep(enum loss loss, const struct gly_search *search, struct sweep *s,
                      const struct gly_list *list, size_t from, size_t to, enum gly_branch missing,
                      struct best *best)
{
    const uint32_t *places = list->places;
    const struct gly_point *points = search->points;
    int64_t min_leaf = search->min_leaf;
    double to_beat = best->merit - s->aside;
    size_t next_cut = 0, far = to < CACHED ? 0 : to;

    for (size_t i = from; i < to; i++) {
        if (i + AHEAD < far)
            __builtin_prefetch(&points[places[i + AHEAD]]);
        move_up(loss, search, s, points[places[i]]);
        if (s->low.weight < min_leaf)
            continue;
        struct merit low = merit(loss, search, s->low), high = merit(loss, search, s->high);
        double over = low.over * high.under + high.over * low.under, under = low.under * high.under;
        if (G_LIKELY(over <= to_beat * under) || s->high.weight < min_leaf || i + 1 < next_cut)
            continue;
        next_cut = s->wary ? run_end(search, list, i) : i + 1;
        if (next_cut == i + 1 && over / under > to_beat) {
            to_beat = over / under;
            *best = (struct best){to_beat + s->aside, {list, .end = next_cut}, missing};
        }
    }
}

/* Every sample of the node starts in the low child. */
GLY_INLINE struct sweep sweep_start(const struct gly_search *search, struct side all,
                                    const uint32_t *class_counts, bool wary)
{
    struct sweep s = {.low = all, .high.counts = all.counts + search->classes, .wary = wary};
    for (size_t c = 0; c < search->classes; c++) {
        s.low.counts[c] = class_counts[c];
        s.high.counts[c] = 0;
    }
    return s;
}

GLY_INLINE void search_list(enum loss loss, const struct gly_search *search, struct side all,
                            const uint32_t *class_counts, const struct gly_list *list, bool wary,
                            struct best *best)
{
    size_t absent = count_absent(search, list);
    struct sweep s = sweep_start(search, all, class_counts, wary);

    /* The rows without a value head the list.  They go high, or become the third child. */
    sweep(loss, search, &s, list, 0, absent, GLY_BRANCH_HIGH, best);
    bool third =
        search->missing == GLY_MISSING_MULTIWAY && s.high.weight >= (int64_t)search->min_leaf;
    if (third) {
        struct merit aside = merit(loss, search, s.high);
        s.aside = aside.over / aside.under;
        s.high = (struct side){.counts = s.high.counts};
        memset(s.high.counts, 0, search->classes * sizeof *s.high.counts);
    }
    sweep(loss, search, &s, list, absent, list->count, third ? GLY_BRANCH_MISSING : GLY_BRANCH_HIGH,
          best);

    /* Or they stay low. */
    if (absent > 0 && !third) {
        s = sweep_start(search, all, class_counts, wary);
        sweep(loss, search, &s, list, absent, list->count, GLY_BRANCH_LOW, best);
    }
}

GLY_INLINE struct best search_lists(enum loss loss, const struct gly_search *search,
                                    const struct gly_list *lists, size_t count,
                                    const uint32_t *class_counts, size_t samples)
{
    struct side all = {.weight = samples, .counts = search->spare};
    for (size_t c = 0; c < search->classes; c++)
        all.terms += term(loss, search, class_counts[c]);

    struct best best = {.merit = -INFINITY};
    for (const struct gly_list *list = lists; list < lists + count; list++) {
        /* No cut lies between equal values, but X is far away in memory.  So where values seldom
         * repeat only a list's best cut is checked, and the list is searched again if that fails.
         */
        const struct best before = best;
        for (bool wary = list->repeats || list->gaps;; wary = true) {
            search_list(loss, search, all, class_counts, list, wary, &best);
            if (wary || best.cut.list != list ||
                run_end(search, list, best.cut.end - 1) == best.cut.end)
                break;
            best = before;
        }
    }
    return best;
}

/* LOSS is a constant in each call, so the compiler makes three loops without a test of it. */
GLY_DISPATCH static struct best find_best(const struct gly_search *search,
                                          const struct gly_list *lists, size_t count,
                                          const uint32_t *class_counts, size_t samples)
{
    if (search->classes == 0)
        return search_lists(SQUARED_ERROR, search, lists, count, class_counts, samples);
    if (search->entropy)
        return search_lists(ENTROPY, search, lists, count, class_counts, samples);
    return search_lists(GINI, search, lists, count, class_counts, samples);
}

static double midpoint(double low, double high)
{
    double middle = low / 2 + high / 2;
    return middle >= low && middle < high ? middle : low; /* neighbouring doubles have none */
}

struct gly_cut gly_find_split(const struct gly_search *search, const struct gly_list *lists,
                              size_t count, const uint32_t *class_counts,
                              struct gly_tree_node *node)
{
    struct best best = find_best(search, lists, count, class_counts, node->samples);
    struct gly_cut cut = best.cut;
    if (!cut.list)
        return cut;

    double high = value_at(search, cut.list, cut.end - 1);
    node->threshold = isnan(high) ? INFINITY : midpoint(value_at(search, cut.list, cut.end), high);
    node->feature = cut.list->feature;
    node->branches = best.missing == GLY_BRANCH_MISSING ? 3 : 2;
    node->missing = best.missing;
    cut.absent = count_absent(search, cut.list);
    return cut;
}
