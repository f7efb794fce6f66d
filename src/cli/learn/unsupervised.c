/* PCA and k-means.  Each gives a row a short code, and is judged by how well that restores it. */
#include "cli/learn/learn.h"

#include "ml/cluster/agreement.h"
#include "ml/cluster/kmeans.h"
#include "ml/core/resample.h"
#include "ml/factor/pca.h"

enum { DEFAULT_COMPONENTS = 10 };

struct method {
    void *(*fit)(const struct learn_job *job, const gsl_matrix *x, GError **error);
    /* The sum of squared distances between the rows of X and what their codes stand for.  Sets
     * CODES to a row for each. */
    double (*encode)(const void *model, const gsl_matrix *x, gsl_matrix **codes);
    /* Describes MODEL and the CODES of DATA, and returns the names of the codes' columns. */
    char **(*report)(gly_section *section, const void *model, const gly_dataset *data,
                     const gsl_matrix *codes);
    GDestroyNotify free;
};

/* "PREFIX1", "PREFIX2", ... */
static char **number_names(const char *prefix, size_t count)
{
    char **names = g_new0(char *, count + 1);
    for (size_t k = 0; k < count; k++)
        names[k] = g_strdup_printf("%s%zu", prefix, k + 1);
    return names;
}

/* A table with a row for each column of MATRIX. */
static void report_columns(gly_section *section, gly_table *table, char *const *row_names,
                           const gsl_matrix *matrix)
{
    g_autoptr(gsl_vector) column = gsl_vector_alloc(matrix->size1);
    gly_section_take_table(section, table);
    for (size_t j = 0; j < matrix->size2; j++) {
        gsl_matrix_get_col(column, matrix, j);
        learn_add_row(table, row_names[j], column->data, column->size);
    }
}

/* PCA */

static void *pca_fit(const struct learn_job *job, const gsl_matrix *x, GError **error)
{
    size_t asked = *(const size_t *)job->settings, most = MIN(x->size1, x->size2);
    return gly_pca_fit(x, asked ? asked : MIN(most, DEFAULT_COMPONENTS), error);
}

static double pca_encode(const void *model, const gsl_matrix *x, gsl_matrix **codes)
{
    /* By Pythagoras, as the components are orthonormal. */
    const gly_pca *pca = model;
    *codes = gly_pca_transform(pca, x);
    double lost = 0;
    for (size_t i = 0; i < x->size1 && (*codes)->size2 < x->size2; i++) {
        const double *row = gly_row(x, i), *code = gly_row(*codes, i), *mean = pca->mean->data;
        for (size_t j = 0; j < x->size2; j++)
            lost += (row[j] - mean[j]) * (row[j] - mean[j]);
        for (size_t k = 0; k < (*codes)->size2; k++)
            lost -= code[k] * code[k];
    }
    return fmax(lost, 0);
}

static char **pca_report(gly_section *section, const void *model, const gly_dataset *data,
                         const gsl_matrix *codes)
{
    const gly_pca *pca = model;
    gly_table *table =
        gly_section_table(section, "variance", "component,variance,ratio,cumulative");
    double explained = 0;
    for (size_t k = 0; k < codes->size2; k++) {
        explained += gly_at(pca->ratio, k);
        gly_table_add(table, k + 1, gly_at(pca->variance, k), gly_at(pca->ratio, k), explained);
    }
    gly_section_integer(section, (gint64)codes->size2, "components");
    gly_section_value(section, explained, "explained");

    char **names = number_names("pc", codes->size2);
    report_columns(section, learn_table("loadings", "feature", names), data->feature_names,
                   pca->components);
    return names;
}

/* k-means */

static void *kmeans_fit(const struct learn_job *job, const gsl_matrix *x, GError **error)
{
    return gly_kmeans_fit(job->settings, x, gly_section_rng(job->section, "fit"), error);
}

/* Users count clusters from 1. */
static double kmeans_encode(const void *model, const gsl_matrix *x, gsl_matrix **codes)
{
    double inertia;
    g_autoptr(gsl_vector) clusters = gly_kmeans_predict(model, x, &inertia);
    *codes = gsl_matrix_alloc(x->size1, 1);
    gsl_matrix_set_col(*codes, 0, clusters);
    gsl_matrix_add_constant(*codes, 1);
    return inertia;
}

static void report_agreement(gly_section *section, const gly_dataset *data,
                             const gsl_vector *clusters, char *const *names)
{
    g_autoptr(gsl_matrix) counts = gly_contingency(clusters, data->y);
    g_auto(GStrv) seen = g_new0(char *, counts->size1 + 1);
    for (size_t k = 0; k < counts->size1; k++)
        seen[k] = g_strdup(names[k]);
    report_columns(section, learn_table("confusion", "actual", seen), data->class_names, counts);
    double misplaced = (double)gly_misplaced(data->y, clusters);
    gly_section_value(section, 1 - misplaced / (double)clusters->size, "purity");
    gly_section_value(section, gly_adjusted_rand(data->y, clusters), "adjusted_rand");
}

static char **kmeans_report(gly_section *section, const void *model, const gly_dataset *data,
                            const gsl_matrix *codes)
{
    const gly_kmeans *kmeans = model;
    size_t count = kmeans->centres->size1;
    g_autoptr(gsl_vector) clusters = gsl_vector_alloc(codes->size1);
    g_autofree size_t *sizes = g_new0(size_t, count);
    for (size_t i = 0; i < codes->size1; i++) {
        clusters->data[i] = *gly_row(codes, i) - 1;
        sizes[(size_t)clusters->data[i]]++;
    }
    gly_table *table = gly_section_table(section, "clusters", "cluster,rows");
    for (size_t k = 0; k < count; k++)
        gly_table_add(table, k + 1, sizes[k]);

    g_auto(GStrv) names = number_names("cluster", count);
    report_columns(section, learn_table("centres", "feature", names), data->feature_names,
                   kmeans->centres);
    if (data->classes > 0 && data->classes <= LEARN_MAX_CLASSES)
        report_agreement(section, data, clusters, names);
    gly_section_value(section, kmeans->inertia, "inertia");
    gly_section_integer(section, (gint64)kmeans->iterations, "iterations");
    gly_section_integer(section, kmeans->converged, "converged");
    return g_strsplit("cluster", ",", 1);
}

/* Both */

/* Scales TRAIN, and TEST unless it is NULL, by what TRAIN shows. */
static void scale(enum gly_scaling scaling, gsl_matrix *train, gsl_matrix *test)
{
    g_autoptr(gly_scaler) scaler = gly_scaler_fit(scaling, train);
    gly_scaler_overwrite(scaler, train);
    if (test)
        gly_scaler_overwrite(scaler, test);
}

/* Sets LOST to the sum of squared distances, with each row restored by the other folds' model. */
static bool cross_validate(struct learn_job *job, const struct method *method, const gsl_matrix *x,
                           double *lost, GError **error)
{
    gsl_vector_const_view any = gsl_matrix_const_column(x, 0);
    g_autofree size_t *fold_of = learn_folds(job, &(struct gly_samples){x, &any.vector, 0}, error);
    *lost = 0;
    for (size_t fold = 0, held; fold_of && fold < job->folds; fold++) {
        g_autofree size_t *rows = gly_fold_rows(fold_of, x->size1, fold, &held);
        g_autoptr(gsl_matrix) test = gly_matrix_rows(x, rows, held), codes = NULL,
                              train = gly_matrix_rows(x, rows + held, x->size1 - held);
        scale(job->scaling, train, test);
        void *model = method->fit(job, train, error);
        if (!model) {
            g_prefix_error(error, "with fold %zu held out, ", fold + 1);
            return false;
        }
        *lost += method->encode(model, test, &codes);
        method->free(model);
        gly_section_step(job->section);
    }
    return fold_of != NULL;
}

static bool summarise(struct learn_job *job, const struct method *method, GError **error)
{
    bool unlabelled = g_strcmp0(job->label, "none") == 0;
    enum gly_labels labels = unlabelled ? GLY_LABELS_NONE : GLY_LABELS_IF_ANY;
    g_autoptr(gly_dataset) train = learn_read(job, labels, NULL, error);
    g_autoptr(gly_dataset) test = train && job->test ? learn_read(job, labels, train, error) : NULL;
    double held_out = 0;
    if (!train || (job->test && !test) ||
        (job->folds && !cross_validate(job, method, train->x, &held_out, error)))
        return false;

    double start = gly_seconds();
    scale(job->scaling, train->x, test ? test->x : NULL);
    void *model = method->fit(job, train->x, error);
    if (!model)
        return false;
    double fitted = gly_seconds();
    const gly_dataset *judged = test ? test : train;
    g_autoptr(gsl_matrix) codes = NULL;
    double lost = method->encode(model, judged->x, &codes);
    gly_section_timing(job->section, fitted - start, "fit");
    gly_section_timing(job->section, gly_seconds() - fitted, "predict");

    gly_section_value(job->section, sqrt((job->folds ? held_out : lost) / codes->size1), "rmse");
    g_auto(GStrv) names = method->report(job->section, model, judged, codes);
    method->free(model);
    if (job->predictions_path)
        job->predictions = gly_table_newv("predictions", (const char *const *)names);
    for (size_t i = 0; job->predictions && i < codes->size1; i++)
        gly_table_add_numbers(job->predictions, gly_row(codes, i), codes->size2);
    return true;
}

bool learn_pca(struct learn_job *job, GError **error)
{
    static const struct method pca = {pca_fit, pca_encode, pca_report,
                                      (GDestroyNotify)gly_pca_free};
    return summarise(job, &pca, error);
}

bool learn_kmeans(struct learn_job *job, GError **error)
{
    static const struct method kmeans = {kmeans_fit, kmeans_encode, kmeans_report,
                                         (GDestroyNotify)gly_kmeans_free};
    return summarise(job, &kmeans, error);
}
