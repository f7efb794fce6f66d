/* A tree while it grows.  Its nodes are linked, not numbered, so that threads can add to it in any
 * order. */
#ifndef GLY_ML_TREE_TWIG_H
#define GLY_ML_TREE_TWIG_H

#include "ml/tree/split.h"

struct gly_twig {
    struct gly_tree_node node; /* but for CHILD */
    struct gly_twig *children; /* NODE.BRANCHES of them, from g_new() */
    union {
        double mean;                    /* of real targets */
        const struct gly_point *points; /* of classes; a leaf's stay where they are */
    };
};

/* Numbers and scores ROOT and all below it, and frees them. */
gly_tree *gly_twigs_finish(struct gly_twig *root, size_t features, size_t classes);

#endif
