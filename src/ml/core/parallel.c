#include "ml/core/parallel.h"

#include <omp.h>
#include <stdatomic.h>

enum {
    LEAST_WORK = 1 << 19, /* in a range, which then outlasts the start of a thread */
    MOST_RANGES = 16,
    /* Each range of a sum needs an array, which must repay its making and stay in bounds. */
    WORK_AN_ENTRY = 128,
    MOST_ENTRIES = 1 << 18,
};

void gly_set_threads(int threads)
{
    g_assert(threads > 0);
    omp_set_num_threads(threads);
}

int gly_threads(void)
{
    return omp_get_max_threads();
}

/* The output function of SplitMix64 (Steele, Lea and Flood, 2014). */
static uint64_t hash(uint64_t z)
{
    z += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

/* Seeding taus2 takes a few steps, where the Mersenne Twister fills 624 words for each task. */
gsl_rng *gly_rng_new(uint64_t seed, uint64_t index)
{
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_taus2);
    gsl_rng_set(rng, hash(hash(seed) + index) >> 32);
    return rng;
}

struct loop {
    gly_task *task;
    void *context;
    bool random;
    uint64_t seed;
    atomic_size_t failed; /* the lowest index that has failed, or SIZE_MAX */
    GError *error;        /* that task's */
};

static void run_task(struct loop *loop, size_t index)
{
    if (index > loop->failed)
        return;
    g_autoptr(gsl_rng) rng = loop->random ? gly_rng_new(loop->seed, index) : NULL;
    g_autoptr(GError) error = NULL;
    if (loop->task(loop->context, index, rng, &error))
        return;
#pragma omp critical(gly_parallel_failure)
    if (index < loop->failed) {
        loop->failed = index;
        g_clear_error(&loop->error);
        loop->error = g_steal_pointer(&error);
    }
}

/* A lone task opens no parallel region, which leaves the threads to any loop inside it. */
static bool worth_a_team(size_t tasks)
{
    return tasks > 1 && omp_get_max_threads() > 1 && !omp_in_parallel();
}

bool gly_parallel_for(size_t count, gly_task *task, void *context, gsl_rng *rng, GError **error)
{
    struct loop loop = {.task = task, .context = context, .random = rng, .failed = SIZE_MAX};
    for (int draw = 0; rng && draw < 2; draw++)
        loop.seed = loop.seed << 32 ^ gsl_rng_get(rng);

    if (worth_a_team(count)) {
#pragma omp parallel for schedule(monotonic : dynamic)
        for (size_t index = 0; index < count; index++)
            run_task(&loop, index);
    } else {
        for (size_t index = 0; index < count; index++)
            run_task(&loop, index);
    }

    if (loop.error)
        g_propagate_error(error, loop.error);
    return loop.failed == SIZE_MAX;
}

struct blocks {
    size_t count, block;
    gly_block_task *task;
    void *context;
};

static bool run_block(void *context, size_t index, gsl_rng *rng G_GNUC_UNUSED,
                      GError **error G_GNUC_UNUSED)
{
    const struct blocks *blocks = context;
    size_t begin = index * blocks->block;
    blocks->task(blocks->context, begin, MIN(begin + blocks->block, blocks->count));
    return true;
}

void gly_parallel_blocks(size_t count, size_t block, gly_block_task *task, void *context)
{
    g_assert(block > 0);
    struct blocks blocks = {count, block, task, context};
    gly_parallel_for(gly_block_count(count, block), run_block, &blocks, NULL, NULL);
}

/* A power of two, since so are most counts of cores. */
static size_t block_size(size_t count, size_t cost, double least_work, size_t most_ranges)
{
    size_t ranges = 1;
    while (2 * ranges <= most_ranges && (double)count * cost >= 2 * ranges * least_work)
        ranges *= 2;
    return MAX(gly_block_count(count, ranges), 1);
}

size_t gly_block_size(size_t count, size_t cost)
{
    return block_size(count, cost, LEAST_WORK, MOST_RANGES);
}

struct sums {
    gly_sum_task *task;
    void *context;
    size_t block, size;
    double *parts[MOST_RANGES];
};

static void sum_block(void *context, size_t begin, size_t end)
{
    struct sums *sums = context;
    /* A cache line to spare keeps each part from the next. */
    double **part = &sums->parts[begin / sums->block];
    if (begin > 0)
        *part = g_new0(double, sums->size + 8);
    sums->task(sums->context, begin, end, *part);
}

void gly_parallel_sum(size_t count, size_t cost, gly_sum_task *task, void *context, double *sum,
                      size_t size)
{
    size_t block = block_size(count, cost, MAX(LEAST_WORK, WORK_AN_ENTRY * (double)size),
                              CLAMP(MOST_ENTRIES / size, 2, MOST_RANGES));
    memset(sum, 0, size * sizeof *sum);
    if (block >= count) {
        task(context, 0, count, sum);
        return;
    }
    struct sums sums = {task, context, block, size, {sum}};
    gly_parallel_blocks(count, block, sum_block, &sums);
    for (size_t range = 1; range < gly_block_count(count, block); range++) {
        g_autofree double *part = sums.parts[range];
        cblas_daxpy(size, 1, part, 1, sum, 1);
    }
}

void gly_parallel_join(gly_job *job, void *context)
{
    if (worth_a_team(2)) {
#pragma omp parallel
#pragma omp single
        job(context);
    } else {
#pragma omp taskgroup
        job(context);
    }
}

void gly_parallel_fork(gly_job *job, void *context)
{
    /* In a structure, since clang 14 crashes on a task that captures a bare function pointer. */
    struct {
        gly_job *job;
    } call = {job};
#pragma omp task
    call.job(context);
}
