#include "ml/linear/logistic.h"

#include "ml/core/pages.h"
#include "ml/linear/dense.h"
#include "ml/linear/newton.h"

/* The Hessian of the objective is at most Z'Z / 4 + 2 lambda I, and the trace of Z'Z bounds its
 * eigenvalues.  The reciprocal of that bound is a step that cannot overshoot. */
static double safe_rate(const gsl_matrix *x, double lambda)
{
    double n = (double)x->size1, trace = n;
    for (size_t i = 0; i < x->size1; i++)
        trace += row_dot(gly_row(x, i), gly_row(x, i), x->size2);
    return n / (trace / 4 + 2 * lambda);
}

static void gradient_descent(const gly_design *design, const struct gly_logistic_settings *settings,
                             const struct logistic_loss *loss, double *theta, gly_model *report)
{
    size_t p = design->p;
    double n = (double)design->n;
    double rate = settings->rate ? settings->rate : safe_rate(design->x, settings->lambda);
    g_autofree double *gradient = g_new(double, p);

    for (report->iterations = 0;; report->iterations++) {
        gly_design_apply(design, theta, loss->score);
        gly_logistic_differentiate(loss);                  /* slope = h(x) - y */
        gly_design_combine(design, loss->slope, gradient); /* the sum of slope x */
        add_scaled(gradient + 1, 2 * settings->lambda, theta + 1, p - 1);

        report->converged = row_dot(gradient, gradient, p) / (n * n) < settings->tolerance;
        if (report->converged || report->iterations == settings->iterations)
            return;
        add_scaled(theta, -rate / n, gradient, p);
    }
}

static gly_model *fit(const void *untyped, const struct gly_samples *samples,
                      gsl_rng *rng G_GNUC_UNUSED, GError **error)
{
    const struct gly_logistic_settings *settings = untyped;
    if (!gly_linear_check("lambda", settings->lambda, true, error) ||
        !gly_linear_check("tolerance", settings->tolerance, false, error) ||
        !gly_linear_check("iterations", (double)settings->iterations, false, error) ||
        !gly_linear_check("rate", settings->rate, true, error))
        return NULL;

    bool newton = settings->solver == GLY_LOGISTIC_NEWTON;
    g_auto(gly_design) design;
    gly_design_init(&design, samples->x, newton ? DESIGN_REDUCED : DESIGN_PLAIN);
    g_autofree double *theta = gly_huge_pages(g_new0(double, design.p + 4 * design.n));
    struct logistic_loss loss = logistic_loss_in(theta + design.p, design.n);
    gly_linear_targets(samples, 0, loss.sign);

    g_autofree struct gly_linear_model *model = gly_linear_model_new(samples->x->size2, 1);
    if (!newton)
        gradient_descent(&design, settings, &loss, theta, &model->base);
    else if (!gly_logistic_newton(&design, settings, &loss, theta, &model->base, error))
        return NULL;
    gly_design_restore(&design, theta, model->theta);
    return gly_linear_model_finish(g_steal_pointer(&model), 1, error);
}

double gly_log_loss(const gsl_vector *truth, const gsl_vector *scores)
{
    g_assert(truth->size == scores->size);
    double sum = 0;
    for (size_t i = 0; i < truth->size; i++) {
        double margin = gly_at(truth, i) == 1 ? gly_at(scores, i) : -gly_at(scores, i);
        sum += log1p(exp(-fabs(margin))) + fmax(-margin, 0);
    }
    return sum / (double)truth->size;
}

const struct gly_logistic_settings gly_logistic_defaults = {
    .lambda = 0.5,
    .solver = GLY_LOGISTIC_NEWTON,
    .tolerance = 1e-10,
    .iterations = 10000,
};

const struct gly_learner gly_logistic_learner = {
    .name = "logistic",
    .abilities = GLY_TWO_CLASSES,
    .defaults = &gly_logistic_defaults,
    .settings_size = sizeof gly_logistic_defaults,
    .fit = fit,
    .score = gly_linear_score,
    .free = gly_linear_free,
};
