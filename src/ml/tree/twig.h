/* A tree while it grows.  Its nodes are linked, not numbered, so that threads can add to it in any
 * order. */
#ifndef GLY_ML_TREE_TWIG_H
#define GLY_ML_TREE_TWIG_H

#include "ml/tree/tree.h"

struct gly_twig {
    struct gly_tree_node node; /* but for CHILD */
    double *scores;
    struct gly_twig *children; /* NODE.BRANCHES of them */
};

/* COUNT leaves without samples, side by side, each with room for its scores. */
struct gly_twig *gly_twigs_new(size_t count, size_t classes);

/* Numbers ROOT and all below it, and frees them. */
gly_tree *gly_twigs_finish(struct gly_twig *root, size_t features, size_t classes);

#endif
