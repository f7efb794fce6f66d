/* The search for a node's best split. */
#ifndef GLY_ML_TREE_SPLIT_H
#define GLY_ML_TREE_SPLIT_H

#include "ml/tree/order.h"
#include "ml/tree/tree.h"

/* All that a search reads of one row, side by side. */
struct gly_point {
    union {
        uint32_t label;
        double residual; /* WEIGHT times the target less its node's mean, in the node's own unit */
    };
    uint32_t weight; /* how many samples the row stands for */
    uint32_t row;
};

struct gly_search {
    const gsl_matrix *x;
    const struct gly_point *points;
    size_t classes;
    size_t min_leaf;
    enum gly_missing missing;
    const int64_t *entropy; /* from gly_entropy_table(), or NULL for Gini and squared error */
    uint32_t *spare;        /* room for 2 CLASSES counts */
};

/* k log k for k = 0, ..., MOST, in fixed point so that running sums of it do not drift. */
int64_t *gly_entropy_table(size_t most);

/* The first ABSENT points of LIST lack the feature, and the next ones, up to position END, go high.
 * All other points of the node go low. */
struct gly_cut {
    const struct gly_list *list; /* NULL if no split is allowed */
    size_t absent, end;
};

/* Finds the split of least loss among the features of LISTS, the earlier list winning a tie.
 * The lists hold the points of NODE, which has CLASS_COUNTS samples of each class.  Sets NODE's
 * test and BRANCHES, unless no split is allowed.  Takes O(1) for each point in the lists, and
 * O(classes) for each list. */
struct gly_cut gly_find_split(const struct gly_search *search, const struct gly_list *lists,
                              size_t count, const uint32_t *class_counts,
                              struct gly_tree_node *node);

#endif
