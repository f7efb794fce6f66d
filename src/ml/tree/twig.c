#include "ml/tree/twig.h"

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

/* Adds up each class's samples in a LEAF, or with two classes their difference. */
static void count_votes(const struct gly_twig *leaf, size_t classes, double *votes)
{
    const struct gly_point *point = leaf->points;
    for (size_t seen = 0; seen < leaf->node.samples; seen += point++->weight)
        if (classes == 2)
            votes[0] += (2.0 * point->label - 1) * point->weight;
        else
            votes[point->label] += point->weight;
}

/* Gives each node the votes of the leaves below it, and turns votes into shares. */
static void share_votes(gly_tree *tree, size_t width)
{
    for (size_t i = tree->count; i-- > 0;)
        for (size_t b = 0; b < tree->nodes[i].branches; b++)
            for (size_t c = 0; c < width; c++)
                tree->scores[i * width + c] += tree->scores[(tree->nodes[i].child + b) * width + c];
    for (size_t i = 0; i < tree->count; i++)
        for (size_t c = 0; c < width; c++)
            tree->scores[i * width + c] /= tree->nodes[i].samples;
}

gly_tree *gly_twigs_finish(struct gly_twig *root, size_t features, size_t classes)
{
    gly_tree *tree = g_new0(gly_tree, 1);
    tree->model = (gly_model){&gly_tree_learner, features, classes, .converged = true};
    size_t width = gly_score_columns(classes);
    GArray *nodes = g_array_new(false, false, sizeof(struct gly_tree_node));
    GArray *scores = g_array_new(false, true, width * sizeof(double));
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
            g_array_set_size(scores, nodes->len);
            double *own = (double *)scores->data + next.parent * width;
            if (classes == 0)
                *own = twig->mean;
            else if (next.count == 0)
                count_votes(twig, classes, own);
        }
        tree->height = MAX(tree->height, brood.depth);
        g_free(brood.twigs);
    }
    tree->count = nodes->len;
    tree->nodes = trimmed(nodes);
    tree->scores = trimmed(scores);
    if (classes > 0)
        share_votes(tree, width);
    return tree;
}
