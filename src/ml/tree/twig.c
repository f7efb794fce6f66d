#include "ml/tree/twig.h"

struct gly_twig *gly_twigs_new(size_t count, size_t classes)
{
    size_t width = gly_score_columns(classes);
    struct gly_twig *twigs = g_malloc_n(count, sizeof *twigs + width * sizeof(double));
    double *scores = (double *)(twigs + count);
    for (size_t i = 0; i < count; i++)
        twigs[i] = (struct gly_twig){{.threshold = INFINITY}, scores + i * width, NULL};
    return twigs;
}

/* The children of one node, which is already in the tree at index PARENT. */
struct brood {
    struct gly_twig *twigs;
    size_t count, depth, parent;
};

/* Frees ARRAY, and returns its elements without the room that it kept for more. */
static void *trimmed(GArray *array)
{
    size_t size = (size_t)array->len * g_array_get_element_size(array);
    return g_realloc(g_array_free(array, false), size);
}

gly_tree *gly_twigs_finish(struct gly_twig *root, size_t features, size_t classes)
{
    gly_tree *tree = g_new0(gly_tree, 1);
    tree->model = (gly_model){&gly_tree_learner, features, classes, .converged = true};
    GArray *nodes = g_array_new(false, false, sizeof(struct gly_tree_node));
    GArray *scores = g_array_new(false, false, gly_score_columns(classes) * sizeof(double));
    g_autoptr(GArray) stack = g_array_new(false, false, sizeof(struct brood));
    g_array_append_vals(stack, &(struct brood){.twigs = root, .count = 1}, 1);

    while (stack->len > 0) {
        struct brood brood = g_array_index(stack, struct brood, stack->len - 1);
        g_array_set_size(stack, stack->len - 1);
        if (brood.depth > 0)
            g_array_index(nodes, struct gly_tree_node, brood.parent).child = nodes->len;
        for (struct gly_twig *twig = brood.twigs; twig < brood.twigs + brood.count; twig++) {
            struct brood next = {twig->children, twig->node.branches, brood.depth + 1, nodes->len};
            if (next.count > 0)
                g_array_append_val(stack, next);
            tree->leaves += next.count == 0;
            twig->node.child = nodes->len;
            g_array_append_val(nodes, twig->node);
        }
        g_array_append_vals(scores, brood.twigs->scores, brood.count);
        tree->height = MAX(tree->height, brood.depth);
        g_free(brood.twigs);
    }
    tree->count = nodes->len;
    tree->nodes = trimmed(nodes);
    tree->scores = trimmed(scores);
    return tree;
}
