/* The samples in the order of each feature.  Sorted once, these lists are only ever partitioned
 * stably, so every node finds its own samples in order (Shafer, Agrawal and Mehta, 1996). */
#ifndef GLY_ML_TREE_ORDER_H
#define GLY_ML_TREE_ORDER_H

#include "ml/core/base.h"

/* The rows that lack FEATURE, then the others from its largest value down.  Rows at FLOOR, its
 * least value, are left out: they lie below every cut, so no search needs them.  Blank pixels,
 * zero counts and one-hot columns thus cost nothing. */
struct gly_list {
    uint32_t *places; /* of the rows among a tree's points; at first, their numbers */
    uint32_t count;
    uint32_t feature;
    double floor;
    bool gaps;    /* whether any row of the whole data lacks the feature */
    bool repeats; /* whether its values often repeat */
};

typedef struct gly_order {
    size_t rows, features;
    /* The longest first.  Small nodes have many equally good splits, and the earliest wins: it
     * should test a feature that is often in use, not one that happens to stand first. */
    struct gly_list lists[];
} gly_order;

/* X has fewer than 2^31 rows. */
gly_order *gly_order_new(const gsl_matrix *x);

/* A copy without the rows whose weight is 0, the others closing up. */
gly_order *gly_order_select(const gly_order *order, const uint32_t *weights);

void gly_order_free(gly_order *order);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gly_order, gly_order_free)

/* Changes each place p in LIST to MOVED_TO[p], unless that is NULL.  Then takes those below END off
 * LIST, and returns them as a list of their own.  Both keep their order, and share LIST's memory.
 * SPARE has room for LIST's places. */
struct gly_list gly_list_take(struct gly_list *list, const uint32_t *moved_to, size_t end,
                              uint32_t *spare);

#endif
