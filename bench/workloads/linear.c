#include "../workload.h"

#include "data/generate/plane.h"
#include "ml/core/metrics.h"
#include "ml/core/parallel.h"
#include "ml/linear/kernel_ridge.h"
#include "ml/linear/logistic.h"
#include "ml/linear/perceptron.h"
#include "ml/linear/ridge.h"
#include "ml/linear/svm.h"

enum { PERCEPTRON, LEAST_SQUARES, LOGISTIC, SVM, RIDGE };

static gly_model *fit(const struct gly_learner *learner, const void *settings,
                      const struct gly_samples *samples)
{
    g_autoptr(GError) error = NULL;
    gly_model *model = gly_fit(learner, settings, samples, NULL, &error);
    bench_check(error);
    return model;
}

static double error_rate(const gly_model *model, const gsl_matrix *x, const gsl_vector *y)
{
    g_autoptr(gsl_vector) predicted = gly_predict(model, x);
    return 1 - gly_accuracy(y, predicted);
}

/* Repeat r has rows rn to rn + n - 1 of X and Y. */
struct repeats {
    const struct gly_learner *learner;
    const void *settings;
    const gsl_matrix *x;
    const gsl_vector *y;
    size_t n;
    gly_model **models;
};

static void fit_repeats(void *context, size_t begin, size_t end)
{
    const struct repeats *job = context;
    for (size_t r = begin; r < end; r++) {
        gsl_matrix_const_view x = gsl_matrix_const_submatrix(job->x, r * job->n, 0, job->n, 2);
        gsl_vector_const_view y = gsl_vector_const_subvector(job->y, r * job->n, job->n);
        job->models[r] =
            fit(job->learner, job->settings, &(struct gly_samples){&x.matrix, &y.vector, 2});
    }
}

static void separable(bench *run, int variant)
{
    struct gly_logistic_settings logistic = gly_logistic_defaults;
    logistic.lambda = 0.005; /* the peers' C = 100 */
    const struct repeats kinds[] = {
        [PERCEPTRON] = {&gly_perceptron_learner,
                        .settings = &(struct gly_perceptron_settings){.passes = 100000}},
        [LEAST_SQUARES] = {&gly_least_squares_learner, .settings = NULL},
        [LOGISTIC] = {&gly_logistic_learner, .settings = &logistic},
        [SVM] = {&gly_svm_learner, .settings = &(struct gly_svm_settings){INFINITY}},
    };
    const gsl_matrix *targets = bench_matrix(run, "target");
    size_t count = targets->size1;
    g_autofree gly_model **models = g_new(gly_model *, count);
    struct repeats job = kinds[variant];
    job.x = bench_matrix(run, "x");
    job.y = bench_vector(run, "y");
    job.n = job.y->size / count;
    job.models = models;

    bench_start(run);
    gly_parallel_blocks(count, 20, fit_repeats, &job);
    bench_stop(run);

    double train = 0, test = 0, support = 0;
    for (size_t r = 0; r < count; r++) {
        gsl_matrix_const_view x = gsl_matrix_const_submatrix(job.x, r * job.n, 0, job.n, 2);
        gsl_vector_const_view y = gsl_vector_const_subvector(job.y, r * job.n, job.n);
        train += error_rate(models[r], &x.matrix, &y.vector);
        test += gly_plane_disagreement(gly_row(targets, r), gly_linear_theta(models[r], 0));
        support += variant == SVM ? (double)gly_svm_support_count(models[r]) : 0;
        gly_model_free(models[r]);
    }
    bench_figure(run, "train_error", train / (double)count);
    bench_figure(run, "test_error", test / (double)count);
    if (variant == SVM)
        bench_figure(run, "support_vectors", support / (double)count);
}

/* As the peer does, it chooses by the count of errors, with ties going to the larger penalty. */
static gly_model *tune_logistic(const struct gly_samples *train, const double *lambdas,
                                size_t count, double *errors, GError **error)
{
    g_autoptr(gsl_matrix) scores = gly_logistic_leave_one_out(train, lambdas, count, error);
    if (!scores)
        return NULL;
    size_t best = 0;
    for (size_t k = 0; k < count; k++) {
        errors[k] = 0;
        for (size_t i = 0; i < scores->size2; i++)
            errors[k] += (2 * gly_at(train->y, i) - 1) * gly_row(scores, k)[i] <= 0;
        best = errors[k] <= errors[best] ? k : best;
    }
    struct gly_logistic_settings settings = gly_logistic_defaults;
    settings.lambda = lambdas[best];
    return fit(&gly_logistic_learner, &settings, train);
}

static void leave_one_out(bench *run, int variant)
{
    static const double lambdas[] = {0.001, 0.01, 0.1, 1, 10, 100, 1000};
    const size_t count = G_N_ELEMENTS(lambdas);
    struct gly_samples train = {bench_matrix(run, "x"), bench_vector(run, "y"), 2};
    double errors[G_N_ELEMENTS(lambdas)];
    g_autoptr(GError) error = NULL;

    bench_start(run);
    g_autoptr(gly_model) model =
        (variant == RIDGE ? gly_ridge_tune : tune_logistic)(&train, lambdas, count, errors, &error);
    bench_stop(run);
    bench_check(error);
    bench_figures(run, variant == RIDGE ? "loo_mse" : "loo_errors", errors, count);
    bench_figure(run, "test_error",
                 error_rate(model, bench_matrix(run, "x_test"), bench_vector(run, "y_test")));
}

static void kernel_ridge(bench *run, int variant G_GNUC_UNUSED)
{
    struct gly_samples train = {bench_matrix(run, "x"), bench_vector(run, "y"), 0};
    const gsl_matrix *test = bench_matrix(run, "x_test");
    const struct gly_kernel_ridge_settings settings = {GLY_KERNEL_RBF, .lambda = 0.1, .gamma = 0.5};

    bench_start(run);
    g_autoptr(gly_model) model = fit(&gly_kernel_ridge_learner, &settings, &train);
    g_autoptr(gsl_vector) predicted = gly_predict(model, test);
    bench_stop(run);
    bench_figure(run, "test_rmse", gly_rmse(bench_vector(run, "y_test"), predicted));
}

const struct bench_workload bench_linear[] = {
    {"perceptron", separable, PERCEPTRON}, {"least-squares", separable, LEAST_SQUARES},
    {"logistic", separable, LOGISTIC},     {"svm", separable, SVM},
    {"ridge-loocv", leave_one_out, RIDGE}, {"logistic-loocv", leave_one_out, LOGISTIC},
    {"kernel-ridge", kernel_ridge, 0},     {0},
};
