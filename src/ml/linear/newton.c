/* Newton's method with a line search.  On many rows the Hessian comes from a sample of them, drawn
 * in proportion to their curvature, while the gradient and so the answer stay exact. */
#include "ml/linear/newton.h"

#include "ml/core/pages.h"
#include "ml/linear/cholesky.h"
#include "ml/linear/dense.h"

enum {
    SEARCH_STEPS = 60,
    ROWS_PER_COLUMN = 10, /* with so many, a sampled Hessian is right to about a third */
};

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

bool gly_logistic_newton(const gly_design *design, const struct gly_logistic_settings *settings,
                         const struct logistic_loss *loss, double *theta, gly_model *report,
                         GError **error)
{
    size_t n = design->n, p = design->p;
    g_autofree double *change = gly_huge_pages(g_new(double, n + p * (p + 2)));
    double *gradient = change + n, *step = gradient + p, *hessian = step + p;
    double twice_lambda = 2 * settings->lambda;
    /* The Hessian should cost about as much as the step's passes over the data. */
    size_t rows = design->columns ? n : MAX(ROWS_PER_COLUMN * p, 4 * n / p);

    gly_design_apply(design, theta, loss->score);
    gly_logistic_differentiate(loss);
    report->converged = false;
    for (report->iterations = 0; !report->converged && report->iterations < settings->iterations;
         report->iterations++) {
        gly_design_combine(design, loss->slope, gradient);
        add_scaled(gradient + 1, twice_lambda, theta + 1, p - 1);
        if (!factor_hessian(design, loss, settings->lambda, &rows, change, hessian))
            return gly_linear_overflow(error);
        for (size_t j = 0; j < p; j++)
            step[j] = -gradient[j];
        gly_cholesky_solve(hessian, p, step);

        gly_design_apply(design, step, change);
        double promise = -row_dot(gradient, step, p) / 2;
        if (!isfinite(promise))
            return gly_linear_overflow(error);
        double linear = twice_lambda * row_dot(theta + 1, step + 1, p - 1);
        double quadratic = twice_lambda * row_dot(step + 1, step + 1, p - 1);
        if (rows < n && misjudged(loss, change, 2 * promise - quadratic, promise))
            rows = MIN(2 * rows, n);

        double t = gly_logistic_line_search(loss, change, linear, quadratic);
        add_scaled(theta, t, step, p);
        /* The objective fails to fall along a Newton step only when mere rounding is left. */
        report->converged = promise <= settings->tolerance * (double)n || t == 0;
    }
    return true;
}
