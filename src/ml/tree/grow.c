/* Greedy growth from the root down.  A stack stands in for recursion, since a tree can be as high
 * as it has samples.
 *
 * Each split moves the points of each child together.  So a node works on one stretch of every
 * array, which soon fits the cache, and which no other thread touches. */
#include "ml/tree/grow.h"

#include "ml/core/pages.h"
#include "ml/core/parallel.h"
#include "ml/tree/split.h"
#include "ml/tree/twig.h"

enum { WORTH_A_THREAD = 1 << 13 }; /* the points of a bud, times its lists */

/* The arrays have a place for each point. */
struct grower {
    const struct gly_samples *samples;
    size_t depth;
    struct gly_search search;
    struct gly_point *points[2]; /* of the nodes at even depths, and at odd ones */
    uint32_t *moved_to, *spare;
};

/* A leaf that may yet be split.  It owns the array LISTS, but not the places in them. */
struct bud {
    const struct grower *grower;
    struct gly_twig *twig;
    size_t depth;
    size_t begin, end;      /* the places of its points */
    struct gly_list *lists; /* the features that it has points above the floor of */
    size_t list_count;
};

static struct gly_point *points_of(const struct bud *bud)
{
    return bud->grower->points[bud->depth % 2];
}

static void count_classes(const struct bud *bud, uint32_t *counts)
{
    const struct gly_point *points = points_of(bud);
    memset(counts, 0, bud->grower->samples->classes * sizeof *counts);
    for (size_t i = bud->begin; i < bud->end; i++)
        counts[points[i].label] += points[i].weight;
}

/* These two note what a node's scores come from, and return whether its targets differ. */
static bool describe_classes(const struct bud *bud)
{
    const struct gly_point *points = bud->twig->points = points_of(bud) + bud->begin;
    for (size_t i = 1; i < bud->end - bud->begin; i++)
        if (points[i].label != points[0].label)
            return true;
    return false;
}

/* Residuals are taken afresh in each node, and in units of its spread, so that neither a large
 * offset nor an extreme unit of the targets costs the search any precision. */
static bool describe_targets(const struct bud *bud)
{
    const gsl_vector y = *bud->grower->samples->y;
    struct gly_point *points = points_of(bud);
    double first = gly_at(&y, points[bud->begin].row), share = 1.0 / bud->twig->node.samples;
    double shift = 0, spread = 0;
    for (size_t i = bud->begin; i < bud->end; i++) {
        double offset = points[i].residual = gly_at(&y, points[i].row) - first;
        shift += points[i].weight * share * offset;
        spread += fabs(offset);
    }
    bud->twig->mean = first + shift;
    double scale = 1 / MAX(spread, DBL_MIN);
    for (size_t i = bud->begin; i < bud->end; i++)
        points[i].residual = (points[i].residual - shift) * scale * points[i].weight;
    return spread > 0;
}

/* Fills in the leaf of BUD, and gives BUD room for LISTS lists if that leaf may be split. */
static void describe(struct bud *bud, size_t lists)
{
    const struct grower *g = bud->grower;
    const struct gly_point *points = points_of(bud);
    size_t samples = 0;
    for (size_t i = bud->begin; i < bud->end; i++)
        samples += points[i].weight;
    *bud->twig = (struct gly_twig){.node = {.threshold = INFINITY, .samples = samples}};
    bool mixed = g->samples->classes ? describe_classes(bud) : describe_targets(bud);
    if (mixed && bud->depth < g->depth && samples / 2 >= g->search.min_leaf)
        bud->lists = g_new(struct gly_list, lists);
}

static void give_list(struct bud *bud, struct gly_list list)
{
    if (bud->lists && list.count > 0)
        bud->lists[bud->list_count++] = list;
}

/* Moves the points of PARENT down a level, by branch and else in order, and leaves the end of each
 * branch in ENDS. */
static void move_points(const struct bud *parent, struct gly_cut cut, size_t ends[3])
{
    const struct grower *g = parent->grower;
    uint32_t *moved_to = g->moved_to;
    unsigned missing = parent->twig->node.missing;
    for (size_t i = parent->begin; i < parent->end; i++)
        moved_to[i] = GLY_BRANCH_LOW;
    for (size_t i = 0; i < cut.end; i++)
        moved_to[cut.list->places[i]] = i < cut.absent ? missing : GLY_BRANCH_HIGH;

    size_t sizes[3] = {parent->end - parent->begin - cut.end, cut.end - cut.absent, 0};
    sizes[missing] += cut.absent;
    ends[0] = parent->begin;
    ends[1] = ends[0] + sizes[0];
    ends[2] = ends[1] + sizes[1];
    const struct gly_point *from = points_of(parent);
    struct gly_point *to = g->points[(parent->depth + 1) % 2];
    for (size_t i = parent->begin; i < parent->end; i++) {
        moved_to[i] = ends[moved_to[i]]++;
        to[moved_to[i]] = from[i];
    }
}

/* Gives the leaf of PARENT, whose test is set, its CHILDREN.  Those that may split have lists. */
static void divide(struct bud *parent, struct gly_cut cut, struct bud children[3])
{
    const struct grower *g = parent->grower;
    unsigned branches = parent->twig->node.branches;
    struct gly_twig *twigs = parent->twig->children = g_new(struct gly_twig, branches);
    size_t ends[3];
    move_points(parent, cut, ends);

    bool any_open = false;
    for (unsigned b = 0; b < branches; b++) {
        children[b] = (struct bud){g, twigs + b, parent->depth + 1,
                                   .begin = b ? ends[b - 1] : parent->begin, .end = ends[b]};
        describe(&children[b], parent->list_count);
        any_open |= children[b].lists != NULL;
    }
    if (cut.absent == 0) /* a gap that training never met follows the majority */
        parent->twig->node.missing =
            twigs[1].node.samples > twigs[0].node.samples ? GLY_BRANCH_HIGH : GLY_BRANCH_LOW;

    for (size_t j = 0; any_open && j < parent->list_count; j++) {
        struct gly_list *rest = &parent->lists[j];
        for (unsigned b = 0; b + 1 < branches; b++)
            give_list(&children[b], gly_list_take(rest, b ? NULL : g->moved_to, ends[b],
                                                  g->spare + parent->begin));
        give_list(&children[branches - 1], *rest);
    }
}

/* Splits the leaf of BUD if a split is allowed, and returns the number of its CHILDREN.  COUNTS has
 * room for three numbers a class. */
static unsigned split(struct bud *bud, struct bud children[3], uint32_t *counts)
{
    struct gly_search search = bud->grower->search;
    search.points = points_of(bud);
    search.spare = counts + search.classes;
    if (search.classes)
        count_classes(bud, counts);
    struct gly_cut cut =
        gly_find_split(&search, bud->lists, bud->list_count, counts, &bud->twig->node);
    if (cut.list)
        divide(bud, cut, children);
    g_free(bud->lists);
    return bud->twig->node.branches;
}

/* A task takes at most half of its parent's points, so tasks nest at most log n deep. */
static bool worth_a_thread(const struct bud *child, const struct bud *parent)
{
    size_t points = child->end - child->begin;
    return points * child->list_count >= WORTH_A_THREAD &&
           2 * points <= parent->end - parent->begin;
}

static void grow(void *first_bud)
{
    g_autofree struct bud *first = first_bud;
    g_autofree uint32_t *counts = g_new(uint32_t, 3 * first->grower->samples->classes + 1);
    g_autoptr(GArray) stack = g_array_new(false, false, sizeof(struct bud));
    g_array_append_val(stack, *first);

    while (stack->len > 0) {
        struct bud bud = g_array_index(stack, struct bud, stack->len - 1), children[3];
        g_array_set_size(stack, stack->len - 1);
        unsigned branches = split(&bud, children, counts);
        for (struct bud *child = children; child < children + branches; child++)
            if (worth_a_thread(child, &bud))
                gly_parallel_fork(grow, g_memdup2(child, sizeof *child));
            else if (child->lists)
                g_array_append_val(stack, *child);
    }
}

/* A leaf of one real target repeats its noise in full; a few samples average some of it away. */
static size_t least_leaf(const struct gly_tree_settings *settings, size_t classes, size_t samples)
{
    if (settings->min_leaf)
        return settings->min_leaf;
    return classes ? 1 : CLAMP(samples / 20, 1, 5);
}

gly_tree *gly_tree_grow(const struct gly_tree_settings *settings, const struct gly_samples *samples,
                        const uint32_t *weights, gly_order *order)
{
    size_t n = samples->x->size1, classes = samples->classes, count = 0, total = 0;
    g_autofree struct gly_point *points = gly_huge_pages(g_new(struct gly_point, 2 * n));
    for (size_t i = 0; i < n; i++) {
        points[count] = (struct gly_point){.label = classes ? gly_at(samples->y, i) : 0,
                                           .weight = weights ? weights[i] : 1,
                                           .row = i};
        total += points[count].weight;
        count += points[count].weight > 0;
    }
    g_assert(total > 0);

    bool by_entropy = classes && settings->impurity == GLY_ENTROPY;
    g_autofree int64_t *entropy = by_entropy ? gly_entropy_table(total) : NULL;
    g_autofree uint32_t *places = gly_huge_pages(g_new(uint32_t, 2 * count));
    struct grower g = {
        .samples = samples,
        .depth = settings->depth,
        .search = {.x = samples->x,
                   .classes = classes,
                   .min_leaf = least_leaf(settings, classes, total),
                   .missing = settings->missing,
                   .entropy = entropy},
        .points = {points, points + count},
        .moved_to = places,
        .spare = places + count,
    };

    struct bud root = {&g, g_new(struct gly_twig, 1), .end = count};
    describe(&root, order->features);
    for (size_t j = 0; j < order->features; j++)
        give_list(&root, order->lists[j]);
    if (count * root.list_count >= WORTH_A_THREAD)
        gly_parallel_join(grow, g_memdup2(&root, sizeof root));
    else if (root.lists)
        grow(g_memdup2(&root, sizeof root));
    return gly_twigs_finish(root.twig, samples->x->size2, classes);
}
