/* Any learner of ml/core/learner.h, judged on a test set or by cross-validation. */
#include "cli/learn/learn.h"

#include "ml/core/metrics.h"
#include "ml/core/resample.h"

/* How many classes are believed however few rows each has, and the most weights listed. */
enum { FEW_CLASSES = 32, MAX_WEIGHTS = 1000 };

/* The task */

static bool choose_labels(const struct learn_job *job, enum gly_labels *labels, GError **error)
{
    bool regresses = job->model->learner->abilities & GLY_REGRESSES;
    if (job->task == LEARN_REGRESS && !regresses)
        return learn_usage(error, "%s predicts classes, and cannot regress", job->model->name);
    *labels = job->task == LEARN_REGRESS             ? GLY_LABELS_NUMBERS
              : job->task == LEARN_AUTO && regresses ? GLY_LABELS_AUTO
                                                     : GLY_LABELS_CLASSES;
    return true;
}

/* A method named for regression is expected to fit counts and marks as numbers. */
static void prefer_numbers(const struct learn_job *job, gly_dataset *data)
{
    if (job->task != LEARN_AUTO || !(job->model->traits & LEARN_REGRESSION) || data->classes <= 2 ||
        !data->class_values || data->image_rows > 0)
        return;
    for (size_t i = 0; i < data->y->size; i++)
        data->y->data[i] = data->class_values[(size_t)data->y->data[i]];
    data->classes = 0;
}

/* Measurements or names in the label's column would each become a class of their own. */
static bool check_classes(const struct learn_job *job, const gly_dataset *data, GError **error)
{
    bool fractions = false;
    for (size_t c = 0; c < data->classes && data->class_values; c++)
        fractions |= data->class_values[c] != trunc(data->class_values[c]);
    bool doubtful =
        (fractions && data->classes > 2) || data->classes > MAX(FEW_CLASSES, data->y->size / 4);
    if (doubtful && job->task == LEARN_AUTO)
        return learn_fault(error,
                           "%s: '%s' has %zu different values, which do not look like classes; "
                           "choose another column with --label, or a model that predicts numbers, "
                           "or insist with --set task=classify",
                           job->train, data->label_name, data->classes);
    return data->classes <= LEARN_MAX_CLASSES ||
           learn_fault(error, "%s: '%s' has %zu classes, and the limit is %d", job->train,
                       data->label_name, data->classes, LEARN_MAX_CLASSES);
}

/* Fitting */

/* The scaled learner's settings, and what is noted of its fits, on any thread. */
struct watch {
    struct gly_scaled_settings scaled;
    gly_section *section;
    int *unconverged;
};

static gly_model *watched_fit(const void *settings, const struct gly_samples *samples, gsl_rng *rng,
                              GError **error)
{
    const struct watch *watch = settings;
    gly_model *model = gly_scaled_learner.fit(&watch->scaled, samples, rng, error);
    if (model && !model->converged)
        g_atomic_int_inc(watch->unconverged);
    gly_section_step(watch->section);
    return model;
}

/* Scales TRAIN in place, by a new *SCALER. */
static gly_model *fit(const struct learn_job *job, gly_dataset *train, gly_scaler **scaler,
                      GError **error)
{
    *scaler = gly_scaler_fit(job->scaling, train->x);
    gly_scaler_overwrite(*scaler, train->x);
    return gly_fit(job->model->learner, job->settings,
                   &(struct gly_samples){train->x, train->y, train->classes},
                   gly_section_rng(job->section, "fit"), error);
}

/* Results */

static bool has_weights(const struct learn_job *job, const gly_dataset *train)
{
    return (job->model->traits & LEARN_LINEAR) && job->scaling != GLY_SCALE_UNIT_ROWS &&
           train->x->size2 <= MAX_WEIGHTS;
}

/* Reads the weights off the scores of the origin and of a point on each axis, which gives them in
 * the file's own units.  The points lie far out, where the intercept costs no digits. */
static void report_weights(gly_section *section, const gly_model *model, const gly_scaler *scaler,
                           const gly_dataset *train)
{
    const double far = 0x1p64;
    g_autoptr(gsl_matrix) points = gsl_matrix_calloc(model->features + 1, model->features);
    for (size_t j = 0; j < model->features; j++)
        gsl_matrix_set(points, j + 1, j, far);
    gly_scaler_overwrite(scaler, points);
    g_autoptr(gsl_matrix) scores = gly_score(model, points);

    char *const *outputs = model->classes > 2 ? train->class_names : (char *[]){"weight", NULL};
    gly_table *table = gly_section_take_table(section, learn_table("weights", "feature", outputs));
    const double *intercept = gly_row(scores, 0);
    learn_add_row(table, "(intercept)", intercept, scores->size2);
    for (size_t j = 0; j < model->features; j++) {
        double *weights = gly_row(scores, j + 1);
        for (size_t c = 0; c < scores->size2; c++)
            weights[c] = (weights[c] - intercept[c]) / far;
        learn_add_row(table, train->feature_names[j], weights, scores->size2);
    }
}

static void report(struct learn_job *job, const gly_dataset *train, const gly_dataset *judged,
                   const gsl_vector *predicted)
{
    if (judged->y && train->classes > 0)
        learn_report_classes(job->section, judged, predicted);
    else if (judged->y)
        learn_report_numbers(job->section, judged->y, predicted);

    if (!job->predictions_path)
        return;
    job->predictions = gly_table_new("predictions", "prediction");
    for (size_t i = 0; i < predicted->size; i++) {
        if (train->classes > 0)
            gly_table_add(job->predictions, train->class_names[(size_t)gly_at(predicted, i)]);
        else
            gly_table_add(job->predictions, gly_at(predicted, i));
    }
}

/* An AUC is NaN where a class is absent, and is then left out. */
static void report_auc(gly_section *section, double auc)
{
    if (!isnan(auc))
        gly_section_value(section, auc, "auc");
}

/* The two ways to judge */

static bool judge_on_test(struct learn_job *job, gly_dataset *train, GError **error)
{
    enum gly_labels labels = job->predictions_path ? GLY_LABELS_IF_ANY : GLY_LABELS_AUTO;
    g_autoptr(gly_dataset) test = learn_read(job, labels, train, error);
    if (!test)
        return false;
    if (test->classes > 2 * (size_t)LEARN_MAX_CLASSES)
        return check_classes(job, test, error);

    double start = gly_seconds();
    g_autoptr(gly_scaler) scaler = NULL;
    g_autoptr(gly_model) model = fit(job, train, &scaler, error);
    if (!model)
        return false;
    double fitted = gly_seconds();
    gly_scaler_overwrite(scaler, test->x);
    bool ranked = train->classes == 2 && test->classes == 2;
    g_autoptr(gsl_matrix) scores = ranked ? gly_score(model, test->x) : NULL;
    g_autoptr(gsl_vector) predicted = ranked ? gly_decide(scores, 2) : gly_predict(model, test->x);
    gly_section_timing(job->section, fitted - start, "fit");
    gly_section_timing(job->section, gly_seconds() - fitted, "predict");

    report(job, train, test, predicted);
    if (ranked) {
        gsl_vector_const_view column = gsl_matrix_const_column(scores, 0);
        report_auc(job->section, gly_auc(test->y, &column.vector));
    }
    if (model->iterations > 0)
        gly_section_integer(job->section, (gint64)model->iterations, "iterations");
    gly_section_integer(job->section, model->converged, "converged");
    if (has_weights(job, train))
        report_weights(job->section, model, scaler, train);
    return true;
}

static bool cross_validate(struct learn_job *job, gly_dataset *train,
                           const struct gly_samples *samples, GError **error)
{
    g_autofree size_t *fold_of = learn_folds(job, samples, error);
    if (!fold_of)
        return false;
    int unconverged = 0;
    struct watch watch = {
        {job->scaling, job->model->learner, job->settings}, job->section, &unconverged};
    struct gly_learner watched = gly_scaled_learner;
    watched.fit = watched_fit;

    double start = gly_seconds();
    g_autoptr(gsl_matrix) scores =
        gly_cross_validate(&watched, &watch, samples, fold_of, job->folds,
                           gly_section_rng(job->section, "fit"), error);
    if (!scores)
        return false;
    g_autoptr(gsl_vector) predicted = gly_decide(scores, train->classes);
    gly_section_timing(job->section, gly_seconds() - start, "folds");

    report(job, train, train, predicted);
    gsl_vector_const_view column = gsl_matrix_const_column(scores, 0);
    if (train->classes == 2)
        report_auc(job->section,
                   gly_auc_by_fold(train->y, &column.vector, fold_of, job->folds).mean);
    gly_section_integer(job->section, unconverged == 0, "converged");
    if (!has_weights(job, train))
        return true;
    g_autoptr(gly_scaler) scaler = NULL;
    g_autoptr(gly_model) model = fit(job, train, &scaler, error);
    if (model)
        report_weights(job->section, model, scaler, train);
    return model != NULL;
}

bool learn_supervised(struct learn_job *job, GError **error)
{
    enum gly_labels labels;
    if (!choose_labels(job, &labels, error))
        return false;
    g_autoptr(gly_dataset) train = learn_read(job, labels, NULL, error);
    if (!train)
        return false;
    prefer_numbers(job, train);
    if (!check_classes(job, train, error))
        return false;

    struct gly_samples samples = {train->x, train->y, train->classes};
    if (!gly_check_samples(job->model->learner, &samples, error)) {
        g_prefix_error(error, "%s: with the label '%s', ", job->train, train->label_name);
        return false;
    }
    gly_section_text(job->section, train->classes ? "classify" : "regress", "task");
    if (train->classes > 0)
        gly_section_integer(job->section, (gint64)train->classes, "classes");
    if (train->classes == 2)
        gly_section_text(job->section, train->class_names[1], "positive");
    return job->test ? judge_on_test(job, train, error)
                     : cross_validate(job, train, &samples, error);
}
