/* Searches a ball tree.  Every point of a ball with centre c and radius r lies between |q - c| - r
 * and |q - c| + r from a query q. */
#include "ml/neighbors/ball_tree.h"

#include <float.h>

struct walk {
    const gly_ball_tree *tree;
    const double *query;
    uint64_t evaluations;
    double reach; /* no point beyond this distance matters */

    struct gly_neighbor *heap; /* for a search */
    size_t k;

    struct gly_neighbor rival; /* for a count */
};

/* The balls of one panel.  A ball's turn is its lower bound in brief, with its lane in the last
 * bits, so that one minimum over small integers names the nearest ball. */
struct balls {
    int32_t turns[LANES];
    double farthest[LANES];
};

enum { NEVER = INT32_MAX };

/* The leading bits of DISTANCE.  A larger distance never has a smaller result. */
GLY_INLINE int32_t brief(double distance)
{
    int32_t high = (int32_t)(bits_of(distance) >> 32);
    return (high < 0 ? high ^ INT32_MAX : high) & -LANES;
}

/* Both bounds are widened by more than rounding can move a distance. */
GLY_INLINE void bound_balls(struct walk *walk, size_t level, size_t panel, struct balls *balls)
{
    const struct points *centres = &walk->tree->levels[level];
    const double *radii = walk->tree->radii[level] + panel * LANES;
    double distances[LANES], slack = 4 * (centres->d + 4) * DBL_EPSILON;
    int32_t size = panel_size(centres, panel);
    points_measure(centres, panel, walk->query, 1, distances);
    if (centres->metric == GLY_METRIC_L2)
        for (size_t lane = 0; lane < LANES; lane++)
            distances[lane] = sqrt(distances[lane]);
    for (int32_t lane = 0; lane < LANES; lane++) {
        int32_t turn = brief(distances[lane] * (1 - slack) - radii[lane] * (1 + slack)) + lane;
        balls->turns[lane] = lane < size ? turn : NEVER;
        balls->farthest[lane] = (distances[lane] + radii[lane]) * (1 + slack);
    }
    walk->evaluations += size;
}

/* The first turn after AFTER.  The waits for earlier turns wrap round, and so are the longest. */
GLY_INLINE int32_t next_turn(const struct balls *balls, int32_t after)
{
    uint32_t now = (uint32_t)after + 1, least = NEVER - now;
    for (size_t lane = 0; lane < LANES; lane++) {
        uint32_t wait = balls->turns[lane] - now;
        least = MIN(least, wait);
    }
    return (int32_t)(now + least);
}

GLY_INLINE bool in_reach(const struct walk *walk, int32_t turn)
{
    return turn < brief(walk->reach) + LANES;
}

GLY_INLINE size_t ball_of(size_t panel, int32_t turn)
{
    return panel * LANES + (uint32_t)turn % LANES;
}

GLY_INLINE void search_points(struct walk *walk, size_t panel)
{
    const struct points *points = &walk->tree->levels[0];
    points_offer(points, panel, walk->tree->rows, walk->query, walk->heap, walk->k);
    walk->reach = key_to_distance(points->metric, walk->heap->distance);
    walk->evaluations += panel_size(points, panel);
}

GLY_DISPATCH_WIDE static void search(struct walk *walk, size_t level, size_t panel)
{
    if (level == 0) {
        search_points(walk, panel);
        return;
    }
    struct balls balls;
    bound_balls(walk, level, panel, &balls);
    for (int32_t turn = next_turn(&balls, INT32_MIN), next; in_reach(walk, turn); turn = next) {
        next = next_turn(&balls, turn);
        if (level == 1)
            search_points(walk, ball_of(panel, turn));
        else
            search(walk, level - 1, ball_of(panel, turn));
    }
}

void gly_ball_tree_search(const gly_ball_tree *tree, const double *query, struct gly_neighbor *heap,
                          size_t k, uint64_t *evaluations)
{
    struct walk walk = {tree, query, .reach = INFINITY, .heap = heap, .k = k};
    search(&walk, tree->top, 0);
    *evaluations += walk.evaluations;
}

GLY_DISPATCH_WIDE static size_t count_points(struct walk *walk, size_t panel)
{
    const struct points *points = &walk->tree->levels[0];
    const size_t *rows = walk->tree->rows + panel * LANES;
    double keys[LANES];
    points_measure(points, panel, walk->query, 1, keys);
    size_t count = 0;
    for (size_t lane = 0; lane < panel_size(points, panel); lane++)
        count += precedes((struct gly_neighbor){keys[lane], rows[lane]}, walk->rival);
    walk->evaluations += panel_size(points, panel);
    return count;
}

static size_t ball_size(const gly_ball_tree *tree, size_t level, size_t ball)
{
    size_t full = (size_t)1 << (LANE_BITS * level);
    return MIN(full, tree->levels[0].count - ball * full);
}

/* Counts the points that precede the rival, but stops once it has WANTED. */
GLY_DISPATCH_WIDE static size_t count_nearer(struct walk *walk, size_t level, size_t panel,
                                             size_t wanted)
{
    if (level == 0)
        return count_points(walk, panel);
    struct balls balls;
    bound_balls(walk, level, panel, &balls);

    size_t count = 0;
    for (size_t lane = 0; lane < LANES; lane++)
        if (balls.turns[lane] != NEVER && balls.farthest[lane] < walk->reach) { /* wholly inside */
            count += ball_size(walk->tree, level, panel * LANES + lane);
            balls.turns[lane] = NEVER;
        }
    for (int32_t turn = next_turn(&balls, INT32_MIN); count < wanted && in_reach(walk, turn);
         turn = next_turn(&balls, turn))
        count += count_nearer(walk, level - 1, ball_of(panel, turn), wanted - count);
    return count;
}

bool gly_ball_tree_outnumbers(const gly_ball_tree *tree, const double *query,
                              struct gly_neighbor rival, size_t count, uint64_t *evaluations)
{
    double reach = key_to_distance(tree->levels[0].metric, rival.distance);
    struct walk walk = {tree, query, .reach = reach, .rival = rival};
    size_t nearer = count_nearer(&walk, tree->top, 0, count);
    *evaluations += walk.evaluations;
    return nearer >= count;
}
