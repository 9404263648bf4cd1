/** @file
 *  Joint distributions: margins, pair copulas, vines, and Gaussian and Student copulas; and without
 *  a copula, normal distributions, their mixtures, kernel estimates, Gaussianization and Bayesian
 *  networks. A NULL `method` or `operation` is the default one. A call that the density's method
 *  lacks fails with CAUSANT_INVALID_ARGUMENT.
 *
 *  Calls that fill the caller's memory write cell (i, j) to
 *  `values[i * row_stride + j * column_stride]`. In a column with labels, a value is the position
 *  of its label in the description's `labels`.
 */
#ifndef CAUSANT_DENSITY_H
#define CAUSANT_DENSITY_H

#include "causant/buffer.h"
#include "causant/data.h"
#include "causant/model.h"

CAUSANT_BEGIN

/** A distribution of a table's rows. Immutable. */
typedef struct causant_density causant_density;

/** Fits a table. The default method, "joint", is empirical margins and a vine; "vine" and "pair"
 *  take uniforms unless the option `margins` is set. "multivariate_normal", "gaussian_mixture",
 *  "kde", "gaussianization" and "bayesian_network" have no copula.
 *  @gives{density} @reads */
CAUSANT_API int32_t causant_density_fit(const causant_data* data, const char* method,
                                        const causant_options* options, causant_density** density,
                                        causant_error** error);
/** Makes a copula from the parameters in its options: "pair" (the default), "vine", "gaussian" or
 *  "student".
 *  @gives{density} @reads */
CAUSANT_API int32_t causant_density_create(const char* method, const causant_options* options,
                                           causant_density** density, causant_error** error);
/** Refits the margins and pair copulas that differ between `source`, which the vine was fitted to,
 *  and `target`, which may lack cells and columns. The new description has `changed_margins`,
 *  `changed_edges` and the table `comparisons`.
 *  @gives{adapted} @reads */
CAUSANT_API int32_t causant_density_adapt(const causant_density* density,
                                          const causant_data* source, const causant_data* target,
                                          const causant_options* options, causant_density** adapted,
                                          causant_error** error);
/** Of a "multivariate_normal" or a "gaussian_mixture": the distribution of the other columns, or of
 *  those in the option `keep`, at the values in the option `given`.
 *  @gives{conditional} @reads */
CAUSANT_API int32_t causant_density_condition(const causant_density* density,
                                              const causant_options* options,
                                              causant_density** conditional, causant_error** error);
/** The pair copula in this row of the description's table `edges`.
 *  @gives{pair} @reads */
CAUSANT_API int32_t causant_density_edge(const causant_density* density, int64_t edge,
                                         causant_density** pair, causant_error** error);

/** How many columns it has; 0 for NULL.
 *  @keeps_nothing @reads */
CAUSANT_API int64_t causant_density_column_count(const causant_density* density);
/** The column's name, or NULL if there is no such column.
 *  @lends{density} @reads */
CAUSANT_API const char* causant_density_column_name(const causant_density* density, int64_t column);
/** How many labels the column has; 0 if it holds numbers.
 *  @keeps_nothing @reads */
CAUSANT_API int64_t causant_density_label_count(const causant_density* density, int64_t column);
/** The label at this position, or NULL if there is none.
 *  @lends{density} @reads */
CAUSANT_API const char* causant_density_label(const causant_density* density, int64_t column,
                                              int64_t code);
/** Describes it: `method`, `n`, the tables `columns` and `edges`, `margins`, `labels`, and the
 *  copula's `log_likelihood`, `aic` and `bic`. A pair also has `family`, `rotation`, `parameters`,
 *  `standard_errors`, `tau`, `spearman`, `lower_tail` and `upper_tail`. A density without a copula
 *  has its method's own keys in place of `edges` and `margins`. The warnings are its fit's.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_density_describe(const causant_density* density,
                                             causant_result** result, causant_error** error);
/** Its fitted parts, as text for people.
 *  @gives{text} @reads */
CAUSANT_API int32_t causant_density_summary(const causant_density* density, causant_buffer** text,
                                            causant_error** error);

/** The columns that causant_density_apply() would write: key `names`, and `in_units`, which is 1 if
 *  they are the density's own columns in their own units.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_density_outputs(const causant_density* density, const char* operation,
                                            const causant_options* options, causant_result** result,
                                            causant_error** error);
/** Writes an operation's outputs for each row of `data`: "log_density" (the default), "cdf",
 *  "rosenblatt", "predict" and others. `columns` must be the count of those outputs. `result`,
 *  which may be NULL, gets the warnings.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_density_apply(const causant_density* density, const causant_data* data,
                                          const char* operation, const causant_options* options,
                                          double* values, int64_t columns, int64_t row_stride,
                                          int64_t column_stride, causant_result** result,
                                          causant_error** error);
/** Draws `rows` rows of all its columns, under the options `given` and `given_quantiles`. `result`,
 *  which may be NULL, gets `exact`, `effective_sample_size` and the warnings.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_density_sample(const causant_density* density, int64_t rows,
                                           const causant_options* options, double* values,
                                           int64_t row_stride, int64_t column_stride,
                                           causant_result** result, causant_error** error);
/** Estimates the `probability` of the given intervals, and under them a weighted sum's `mean`,
 *  `quantile` and `expected_shortfall`. Each has its Monte Carlo error under the suffix `_error`.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_density_scenario(const causant_density* density,
                                             const causant_options* options,
                                             causant_result** result, causant_error** error);
/** Tests by parametric bootstrap whether `data` come from a pair copula's family: keys `statistic`
 *  and `p_value`.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_density_test(const causant_density* density, const causant_data* data,
                                         const causant_options* options, causant_result** result,
                                         causant_error** error);

/** Writes a model file, which causant_model_load() reads. A failure leaves an old file whole.
 *  @keeps_nothing @reads */
CAUSANT_API int32_t causant_density_save(const causant_density* density, const char* path,
                                         causant_error** error);
/** The bytes of its model file.
 *  @gives{bytes} @reads */
CAUSANT_API int32_t causant_density_to_bytes(const causant_density* density, causant_buffer** bytes,
                                             causant_error** error);
/** Reads the JSON of a vinecopulib vine or pair copula.
 *  @gives{density} @any_thread */
CAUSANT_API int32_t causant_density_from_vinecopulib(const char* json, int64_t size,
                                                     causant_density** density,
                                                     causant_error** error);
/** Its copula as vinecopulib's JSON, which holds neither margins nor names.
 *  @gives{json} @reads */
CAUSANT_API int32_t causant_density_to_vinecopulib(const causant_density* density,
                                                   causant_buffer** json, causant_error** error);
/** The density that a loaded model is.
 *  @gives{density} @reads */
CAUSANT_API int32_t causant_model_density(const causant_model* model, causant_density** density,
                                          causant_error** error);
/** Frees a density.
 *  @frees */
CAUSANT_API void causant_density_free(causant_density* density);

CAUSANT_END

#endif
