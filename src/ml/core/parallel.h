/* The parallel loop.  Work is cut into tasks that do not depend on the thread count, and each task
 * writes only to its own slot, so results are the same bits on any number of threads. */
#ifndef GLY_ML_CORE_PARALLEL_H
#define GLY_ML_CORE_PARALLEL_H

#include "ml/core/base.h"

/* The thread count is OpenMP's: all cores, unless OMP_NUM_THREADS or a call says otherwise. */
void gly_set_threads(int threads);
int gly_threads(void);

/* Returns false, with ERROR set, on failure. */
typedef bool gly_task(void *context, size_t index, gsl_rng *rng, GError **error);

/* Runs TASK for each index below COUNT, lowest first: put the long tasks there.  Each task gets a
 * generator of its own, seeded from its index and two draws of RNG, or NULL if RNG is NULL.  Of
 * several failures, that of the lowest index is reported; tasks above it may not run.  A loop
 * inside another runs on its caller's thread. */
bool gly_parallel_for(size_t count, gly_task *task, void *context, gsl_rng *rng, GError **error);

typedef void gly_block_task(void *context, size_t begin, size_t end);

/* Cuts [0, COUNT) into ranges of BLOCK items, the last one shorter, and runs TASK on each. */
void gly_parallel_blocks(size_t count, size_t block, gly_block_task *task, void *context);

/* How many ranges gly_parallel_blocks() makes. */
static inline size_t gly_block_count(size_t count, size_t block)
{
    return (count + block - 1) / block;
}

/* A BLOCK that cuts COUNT items into a few equal ranges if threads would pay, and else into one.
 * An item takes about as long as reading COST numbers. */
size_t gly_block_size(size_t count, size_t cost);

typedef void gly_sum_task(void *context, size_t begin, size_t end, double *sum);

/* Sets the SIZE numbers of SUM to the total of what TASK adds to a zeroed array of its own, for
 * each of such ranges. */
void gly_parallel_sum(size_t count, size_t cost, gly_sum_task *task, void *context, double *sum,
                      size_t size);

/* For work that divides as it goes.  gly_parallel_join() calls JOB, and returns when that and all
 * the jobs forked under it have ended.  They run in any order, and each may fork more. */
typedef void gly_job(void *context);
void gly_parallel_join(gly_job *job, void *context);
void gly_parallel_fork(gly_job *job, void *context);

/* A generator for stream INDEX of SEED.  Both are hashed, so neighbours are unrelated. */
gsl_rng *gly_rng_new(uint64_t seed, uint64_t index);

#endif
