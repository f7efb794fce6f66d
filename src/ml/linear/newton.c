/* Newton's method with a line search.  On many rows the Hessian comes from a sample of them, drawn
 * in proportion to their curvature, while the gradient and so the answer stay exact.  On many
 * columns, cheaper steps go between Newton's, for about as long as a Hessian takes. */
#include "ml/linear/newton.h"

#include "ml/core/pages.h"
#include "ml/linear/cholesky.h"
#include "ml/linear/dense.h"

#include <float.h>

enum {
    SEARCH_STEPS = 60,
    COLUMNS_A_STEP = 24, /* a Hessian of all rows costs a conjugate step for about so many */
    LEAST_STEPS = 3,
    MOST_DOUBTS = 100,    /* steps that thin any curvature away, unless rounding keeps it */
    ROWS_PER_COLUMN = 10, /* with so many, a sampled Hessian is right to about a third */
};

/* Newton's last step lands far inside the tolerance, so the cheaper steps go on to this share. */
static const double LAST_GAIN = 1e-6;

/* A score that moves by this much changes its row's curvature by about that share. */
static const double STEADY = 0.01;

/* Adds STEP times CHANGE to the scores, and renews the derivatives. */
GLY_DISPATCH static void move(const struct logistic_loss *loss, double step, const double *change)
{
    const struct logistic_loss l = *loss;
#pragma omp simd
    for (size_t i = 0; i < l.n; i++) {
        double score = l.score[i] + step * change[i], sign = l.sign[i];
        double odds = exp_minus(fabs(score)), likelier = 1 / (1 + odds), rarer = odds * likelier;
        l.score[i] = score;
        l.slope[i] = -sign * (sign * score > 0 ? rarer : likelier);
        l.curvature[i] = sign * sign * likelier * rarer;
    }
}

void gly_logistic_differentiate(const struct logistic_loss *loss)
{
    move(loss, 0, loss->sign);
}

/* The first two derivatives of the summed loss along CHANGE. */
GLY_DISPATCH static void differentiate_along(const struct logistic_loss *loss, const double *change,
                                             double *slope, double *curvature)
{
    quad slopes = {0}, curvatures = {0};
    size_t i = 0;
    for (; i + 4 <= loss->n; i += 4) {
        slopes += QUAD(loss->slope + i) * QUAD(change + i);
        curvatures += QUAD(loss->curvature + i) * QUAD(change + i) * QUAD(change + i);
    }
    *slope = QUAD_SUM(slopes);
    *curvature = QUAD_SUM(curvatures);
    for (; i < loss->n; i++) {
        *slope += loss->slope[i] * change[i];
        *curvature += loss->curvature[i] * change[i] * change[i];
    }
}

/* Newton's method in t, kept inside a bracket of the minimiser.  While the bracket is open, t at
 * most quadruples, since a flat loss would send it far beyond. */
double gly_logistic_line_search(const struct logistic_loss *loss, const double *change,
                                double linear, double quadratic)
{
    double t = 0, low = 0, high = INFINITY, first_slope = 0;
    for (int step = 0; step < SEARCH_STEPS; step++) {
        double slope, curvature;
        differentiate_along(loss, change, &slope, &curvature);
        slope += linear + quadratic * t;
        double correction = -slope / (curvature + quadratic);
        if (step == 0 && !((first_slope = slope) < 0))
            break;
        if (fabs(slope) <= -first_slope / 4 && fabs(correction) <= t / 8)
            break;

        *(slope < 0 ? &low : &high) = t;
        double next = t + correction;
        if (isinf(high))
            next = next > t ? MIN(next, 4 * MAX(t, 1)) : 4 * MAX(t, 1);
        else if (!(next > low && next < high))
            next = low + (high - low) / 4;
        move(loss, next - t, change);
        t = next;
    }
    return t;
}

/* Keeps about ROWS of the weights, and their sum.  A large weight stays as it is; the small ones
 * fill a pool, which goes to whichever makes it overflow. */
static void thin(const double *weights, size_t n, size_t rows, double *kept)
{
    double share = mean_of(weights, n) * (double)n / (double)rows, pool = share / 2;
    for (size_t i = 0; i < n; i++) {
        kept[i] = weights[i] >= share ? weights[i] : 0;
        pool += weights[i] - kept[i];
        if (pool >= share) {
            kept[i] += share;
            pool -= share;
        }
    }
}

/* Factors the Hessian of about *ROWS rows.  Where they leave it singular, *ROWS becomes all. */
static bool factor_hessian(const gly_design *design, const struct logistic_loss *loss,
                           double lambda, size_t *rows, double *scratch, double *hessian)
{
    size_t n = design->n, p = design->p;
    if (*rows < n) {
        thin(loss->curvature, n, *rows, scratch);
        gly_design_gram(design, scratch, 2 * lambda, hessian);
        if (!gly_cholesky(hessian, p, 1e-13))
            return true;
        *rows = n;
    }
    gly_design_gram(design, loss->curvature, 2 * lambda, hessian);
    for (size_t j = 0; j < p; j++)
        if (!isfinite(hessian[j * p + j]))
            return false;
    gly_cholesky(hessian, p, 1e-13);
    return true;
}

/* Whether the loss curves along CHANGE much more than the SAMPLED Hessian said. */
static bool misjudged(const struct logistic_loss *loss, const double *change, double sampled,
                      double promise)
{
    double slope, curvature;
    differentiate_along(loss, change, &slope, &curvature);
    return curvature - sampled > promise;
}

/* The state of one fit. */
struct descent {
    const gly_design *design;
    const struct logistic_loss *loss;
    double twice_lambda;
    double enough; /* a step that promises no more than this is the last */
    double *theta, *gradient;
    double *step, *change; /* of THETA, and of the scores */
    double *hessian;       /* its factor, once there is one */
};

static void find_gradient(const struct descent *d)
{
    gly_design_combine(d->design, d->loss->slope, d->gradient);
    add_scaled(d->gradient + 1, d->twice_lambda, d->theta + 1, d->design->p - 1);
}

/* The penalty's curvature along the step. */
static double penalty_along(const struct descent *d)
{
    return d->twice_lambda * row_dot(d->step + 1, d->step + 1, d->design->p - 1);
}

/* Moves by the best multiple of the step, and returns that multiple. */
static double advance(const struct descent *d)
{
    size_t p = d->design->p;
    double linear = d->twice_lambda * row_dot(d->theta + 1, d->step + 1, p - 1);
    double t = gly_logistic_line_search(d->loss, d->change, linear, penalty_along(d));
    add_scaled(d->theta, t, d->step, p);
    return t;
}

/* A promise holds only while the curvatures stay as they are.  A row with a huge value can hold its
 * feature's weight back by a curvature that is tiny, but large beside the penalty, and that each
 * step only thins.  Such a row shows in a CHANGE of score that does not shrink. */
static bool promise_holds(const struct descent *d)
{
    size_t n = d->design->n;
    double norm2 = row_dot(d->theta + 1, d->theta + 1, d->design->p - 1);
    for (size_t i = 0; d->twice_lambda > 0 && i < n; i++) {
        if (fabs(d->change[i]) <= STEADY)
            continue;
        double square = gly_design_square(d->design, i);
        bool mere_rounding = square * norm2 * DBL_EPSILON * DBL_EPSILON > 1;
        /* Even then, no more can be gained than is left.  A small loss is about its own slope. */
        if (!mere_rounding && d->loss->curvature[i] * square > STEADY * d->twice_lambda)
            return cblas_dasum(n, d->loss->slope, 1) + d->twice_lambda * norm2 / 2 <= d->enough;
    }
    return true;
}

/* At most STEPS of conjugate gradients (Polak and Ribiere, 1969), after T times a step of Newton's.
 * That step's Hessian preconditions them or, with T = 0 at the start, the Hessian of independent
 * standard features.  Returns whether they reach the minimiser: while no score has drifted by more
 * than s, no curvature has changed by more than exp(s), and nor has the promise of a new step. */
static bool coast(const struct descent *d, size_t steps, double t)
{
    size_t n = d->design->n, p = d->design->p;
    bool factored = t > 0;
    g_autofree double *solved = g_new0(double, p);
    double previous = INFINITY, drift = 0;
    memset(d->step, 0, p * sizeof *d->step);
    while (steps-- > 0) {
        if (factored)
            drift += t * fabs(d->change[cblas_idamax(n, d->change, 1)]);
        find_gradient(d);
        double overlap = dot(d->gradient, solved, p);
        for (size_t j = 0; j < p; j++)
            solved[j] = d->gradient[j] * (factored ? 1 : 4 / (double)n);
        if (factored)
            gly_cholesky_solve(d->hessian, p, solved);
        double product = dot(d->gradient, solved, p), kept = MAX(product - overlap, 0) / previous;
        bool last_step = factored && product / 2 * exp(drift) <= d->enough * LAST_GAIN;
        previous = product;
        for (size_t j = 0; j < p; j++)
            d->step[j] = (last_step ? 0 : kept * d->step[j]) - solved[j];

        gly_design_apply(d->design, d->step, d->change);
        if (last_step)
            return promise_holds(d);
        /* A line search that went so far and back would leave nothing of the scores. */
        if (!(cblas_dasum(n, d->change, 1) < 1 / sqrt(DBL_EPSILON) * (double)n))
            break;
        t = advance(d);
        if (t == 0)
            break;
    }
    return false;
}

bool gly_logistic_newton(const gly_design *design, const struct gly_logistic_settings *settings,
                         const struct logistic_loss *loss, double *theta, gly_model *report,
                         GError **error)
{
    size_t n = design->n, p = design->p;
    g_autofree double *change = gly_huge_pages(g_new(double, n + p * (p + 2)));
    const struct descent d = {design,
                              loss,
                              .twice_lambda = 2 * settings->lambda,
                              .enough = settings->tolerance * (double)n,
                              .theta = theta,
                              .change = change,
                              .gradient = change + n,
                              .step = change + n + p,
                              .hessian = change + n + 2 * p};
    /* The Hessian should cost about as much as the step's passes over the data. */
    size_t rows = design->columns ? n : MAX(ROWS_PER_COLUMN * p, 4 * n / p);

    gly_design_apply(design, theta, loss->score);
    gly_logistic_differentiate(loss);
    report->converged = false;
    double t = 0;
    size_t doubts = 0;
    for (report->iterations = 0; !report->converged && report->iterations < settings->iterations;
         report->iterations++) {
        /* Without a penalty there may be no minimiser, and the end would depend on the path. */
        size_t steps = settings->lambda > 0 ? MIN(rows, n) * p / (COLUMNS_A_STEP * n) : 0;
        if (steps >= LEAST_STEPS && coast(&d, steps, t)) {
            report->converged = true;
            break;
        }

        find_gradient(&d);
        if (!factor_hessian(design, loss, settings->lambda, &rows, change, d.hessian))
            return gly_linear_overflow(error);
        for (size_t j = 0; j < p; j++)
            d.step[j] = -d.gradient[j];
        gly_cholesky_solve(d.hessian, p, d.step);

        gly_design_apply(design, d.step, change);
        double promise = -row_dot(d.gradient, d.step, p) / 2;
        if (!isfinite(promise))
            return gly_linear_overflow(error);
        if (rows < n && misjudged(loss, change, 2 * promise - penalty_along(&d), promise))
            rows = MIN(2 * rows, n);

        bool last_step = promise <= d.enough && (promise_holds(&d) || ++doubts > MOST_DOUBTS);
        t = advance(&d);
        /* The objective fails to fall along a Newton step only when mere rounding is left. */
        report->converged = last_step || t == 0;
    }
    return true;
}
