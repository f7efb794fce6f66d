/* With centred features the intercept is the mean of y, and w solves either of
 *
 *     (X'X + lambda I) w = X'y            (primal)
 *     (XX' + lambda I) alpha = y,  w = X'alpha   (dual)
 *
 * by Cholesky's method.  Leave-one-out follows Allen (1974). */
#include "ml/linear/ridge.h"

#include <float.h>

#include "ml/core/against_rest.h"
#include "ml/core/pages.h"
#include "ml/core/parallel.h"
#include "ml/linear/cholesky.h"
#include "ml/linear/dense.h"
#include "ml/linear/least_norm.h"

/* A pivot that shrinks by this factor leaves about nine correct digits. */
static const double SOUND_PIVOT = 1e-7;

typedef struct ridge_system {
    gly_design design;
    bool dual;
    size_t size;
    double *matrix; /* without the penalty */
    double shift;
} ridge_system;

/* Centring makes the vector of ones a null vector of XX'.  Adding SHIFT to every entry gives it an
 * eigenvalue like the others, and changes nothing for a centred y, so lambda may be 0. */
static void system_init(ridge_system *s, const gsl_matrix *x, enum gly_ridge_form form)
{
    size_t n = x->size1;
    gly_design_init(&s->design, x, DESIGN_CENTRED);
    s->dual = form == GLY_RIDGE_SMALLER ? s->design.p >= n : form == GLY_RIDGE_DUAL;
    s->size = s->dual ? n : s->design.p;
    s->matrix = g_malloc_n(s->size * s->size, sizeof(double));
    s->shift = 0;
    if (!s->dual) {
        gly_design_gram(&s->design, NULL, 0, s->matrix);
        return;
    }
    gly_design_inner_products(&s->design, s->matrix);
    for (size_t i = 0; i < n; i++)
        s->shift += s->matrix[i * n + i] / (double)(n * n);
    for (size_t i = 0; i < n * n; i++)
        s->matrix[i] += s->shift;
}

static void system_clear(ridge_system *s)
{
    gly_design_clear(&s->design);
    g_free(s->matrix);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ridge_system, system_clear)

static bool is_constant(const gsl_matrix *x, size_t j)
{
    for (size_t i = 1; i < x->size1; i++)
        if (gly_row(x, i)[j] != x->data[j])
            return false;
    return true;
}

/* Beyond two features, a matrix can be nearly singular with no small pivot.  A solve with an
 * irregular right-hand side, in units that make the diagonal 1, shows that by its growth. */
GLY_DISPATCH static bool is_tame(const double *l, size_t size)
{
    g_autofree double *unit = g_new(double, 2 * size);
    double *probe = unit + size;
    for (size_t j = 0; j < size; j++) {
        unit[j] = sqrt(dot(l + j * size, l + j * size, j + 1));
        probe[j] = unit[j] * sin((double)(j * j + 1));
    }
    gly_cholesky_solve(l, size, probe);
    for (size_t j = 0; j < size; j++)
        if (!(fabs(unit[j] * probe[j]) * SOUND_PIVOT < 1))
            return false;
    return true;
}

/* Adds the penalty to L, which holds the system's matrix, and factors it.  Returns false if that
 * would lose too many digits.  A constant feature is harmless: its weight is simply 0. */
static bool factor(const ridge_system *s, double lambda, double *l)
{
    size_t constant = 0;
    for (size_t j = s->dual ? 0 : 1; j < s->size; j++) {
        double *diagonal = &l[j * s->size + j];
        *diagonal += lambda;
        if (*diagonal > DBL_MIN / DBL_EPSILON)
            continue;
        if (s->dual || !is_constant(s->design.x, j - 1))
            return false; /* the squares have underflowed */
        constant++;
    }
    return gly_cholesky(l, s->size, SOUND_PIVOT) == constant &&
           (s->size <= 3 || is_tame(l, s->size));
}

/* Writes the centred targets to Y, and returns their mean. */
GLY_DISPATCH static double centred_targets(const struct gly_samples *samples, size_t output,
                                           double *y)
{
    size_t n = samples->y->size;
    gly_linear_targets(samples, output, y);
    double mean = mean_of(y, n);
#pragma omp simd
    for (size_t i = 0; i < n; i++)
        y[i] -= mean;
    return mean;
}

/* THETA for the centred targets Y, from the factor L.  The dual form leaves alpha in Y. */
static void ridge_solve(const ridge_system *s, const double *l, double *y, double *theta)
{
    if (s->dual) {
        gly_cholesky_solve(l, s->size, y);
        gly_design_combine(&s->design, y, theta);
    } else {
        gly_design_combine(&s->design, y, theta);
        gly_cholesky_solve(l, s->size, theta);
    }
}

/* Uses the matrix of S up. */
static gly_model *fit_system(ridge_system *s, const struct gly_samples *samples, double lambda,
                             GError **error)
{
    g_autoptr(gly_least_norm) careful = NULL;
    if (!factor(s, lambda, s->matrix)) {
        careful = gly_least_norm_new(&s->design, lambda);
        if (!careful) {
            gly_linear_overflow(error);
            return NULL;
        }
    }

    size_t p = s->design.p, outputs = gly_score_columns(samples->classes);
    struct gly_linear_model *model = gly_linear_model_new(p - 1, outputs);
    g_autofree double *theta = gly_huge_pages(g_new(double, p + s->design.n));
    double *y = theta + p;
    for (size_t k = 0; k < outputs; k++) {
        double mean = centred_targets(samples, k, y);
        if (careful)
            gly_least_norm_solve(careful, y, theta + 1);
        else
            ridge_solve(s, s->matrix, y, theta);
        theta[0] = mean;
        gly_design_restore(&s->design, theta, model->theta + k * p);
    }
    return gly_linear_model_finish(model, outputs, error);
}

static gly_model *fit(const void *untyped, const struct gly_samples *samples,
                      gsl_rng *rng G_GNUC_UNUSED, GError **error)
{
    const struct gly_ridge_settings *settings = untyped;
    if (!gly_linear_check("lambda", settings->lambda, true, error))
        return NULL;
    g_auto(ridge_system) s;
    system_init(&s, samples->x, settings->form);
    return fit_system(&s, samples, settings->lambda, error);
}

/* The residuals y - Hy, and the diagonal of I - H, where H = Z (Z'Z + lambda P)^-1 Z'. */
static void primal_residuals(const ridge_system *s, const double *l, double *y, double *diagonal)
{
    size_t n = s->design.n, p = s->design.p;
    g_autofree double *theta = g_new(double, p), *fitted = g_new(double, n);
    ridge_solve(s, l, y, theta);
    gly_design_apply(&s->design, theta, fitted);
    add_scaled(y, -1, fitted, n);

    g_autofree double *z = gly_design_whitened(&s->design, l);
    for (size_t i = 0; i < n; i++)
        diagonal[i] = 1 - row_dot(z + i * p, z + i * p, p);
}

/* The same, both divided by lambda, so that their ratio survives at 0.  (I - H) / lambda is the
 * inverse of LL' without its part along the vector of ones.  Spoils L. */
static void dual_residuals(const ridge_system *s, double *l, double lambda, double *y,
                           double *diagonal)
{
    size_t n = s->size;
    gly_cholesky_solve(l, n, y);
    gly_invert_triangle(l, n, n);
    for (size_t i = 0; i < n; i++) {
        diagonal[i] = -1 / ((double)n * ((double)n * s->shift + lambda));
#pragma omp simd
        for (size_t j = 0; j <= i; j++)
            diagonal[j] += l[i * n + j] * l[i * n + j];
    }
}

struct sweep {
    const struct gly_samples *samples;
    const double *lambdas;
    const ridge_system *system;
    gsl_matrix *scores;
};

static bool leave_out_each(void *context, size_t k, gsl_rng *rng G_GNUC_UNUSED, GError **error)
{
    const struct sweep *sweep = context;
    const ridge_system *s = sweep->system;
    size_t n = s->design.n;
    double lambda = sweep->lambdas[k], *score = gly_row(sweep->scores, k);
    if (!gly_linear_check("lambda", lambda, true, error))
        return false;

    g_autofree double *l = g_memdup2(s->matrix, s->size * s->size * sizeof *l);
    g_autofree double *residual = g_new(double, n), *diagonal = g_new0(double, n);
    centred_targets(sweep->samples, 0, residual);
    if (factor(s, lambda, l)) {
        if (s->dual)
            dual_residuals(s, l, lambda, residual, diagonal);
        else
            primal_residuals(s, l, residual, diagonal);
    }

    gly_linear_targets(sweep->samples, 0, score);
    for (size_t i = 0; i < n; i++) {
        if (!(diagonal[i] > (s->dual ? 0 : SOUND_PIVOT))) {
            g_set_error(error, GLY_ML_ERROR, GLY_ML_ERROR_SINGULAR,
                        "the %s are dependent, or become so without one sample; raise lambda",
                        s->dual ? "samples" : "features");
            return false;
        }
        score[i] -= residual[i] / diagonal[i];
    }
    return true;
}

static gsl_matrix *leave_one_out(const ridge_system *s, const struct gly_samples *samples,
                                 const double *lambdas, size_t count, GError **error)
{
    g_autoptr(gsl_matrix) scores = gsl_matrix_alloc(count, samples->x->size1);
    struct sweep sweep = {samples, lambdas, s, scores};
    return gly_parallel_for(count, leave_out_each, &sweep, NULL, error) ? g_steal_pointer(&scores)
                                                                        : NULL;
}

gsl_matrix *gly_ridge_leave_one_out(const struct gly_samples *samples, const double *lambdas,
                                    size_t count, GError **error)
{
    if (!gly_linear_check_leave_one_out(&gly_ridge_learner, samples, error))
        return NULL;
    g_auto(ridge_system) s;
    system_init(&s, samples->x, GLY_RIDGE_SMALLER);
    return leave_one_out(&s, samples, lambdas, count, error);
}

gly_model *gly_ridge_tune(const struct gly_samples *samples, const double *lambdas, size_t count,
                          double *errors, GError **error)
{
    g_assert(count > 0);
    if (!gly_linear_check_leave_one_out(&gly_ridge_learner, samples, error))
        return NULL;
    g_auto(ridge_system) s;
    system_init(&s, samples->x, GLY_RIDGE_SMALLER);
    g_autoptr(gsl_matrix) scores = leave_one_out(&s, samples, lambdas, count, error);
    if (!scores)
        return NULL;

    size_t n = samples->y->size, best = 0;
    g_autofree double *targets = g_new(double, n);
    gly_linear_targets(samples, 0, targets);
    for (size_t k = 0; k < count; k++) {
        double *misses = gly_row(scores, k);
        add_scaled(misses, -1, targets, n);
        errors[k] = dot(misses, misses, n) / (double)n;
        best = errors[k] < errors[best] ? k : best;
    }
    return gly_describe(fit_system(&s, samples, lambdas[best], error), &gly_ridge_learner, samples);
}

const struct gly_ridge_settings gly_ridge_defaults = {.lambda = 1, .form = GLY_RIDGE_SMALLER};

const struct gly_learner gly_ridge_learner = {
    .name = "ridge",
    .abilities = GLY_REGRESSES | GLY_MANY_CLASSES,
    .defaults = &gly_ridge_defaults,
    .settings_size = sizeof gly_ridge_defaults,
    .fit = fit,
    .score = gly_linear_score,
    .free = gly_linear_free,
};

const struct gly_learner gly_least_squares_learner = {
    .name = "least-squares",
    .abilities = GLY_REGRESSES | GLY_MANY_CLASSES,
    .defaults = &(const struct gly_ridge_settings){.lambda = 0, .form = GLY_RIDGE_SMALLER},
    .settings_size = sizeof gly_ridge_defaults,
    .fit = fit,
    .score = gly_linear_score,
    .free = gly_linear_free,
};
