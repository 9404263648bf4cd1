/** @file
 *  Joint distributions: margins, pair copulas, vines, and Gaussian and Student copulas; and
 *  without a copula, normal distributions, their mixtures, kernel estimates, Gaussianization and
 *  Bayesian networks. A NULL `method` or `operation` is the default one. A call that the density's
 *  method lacks fails with CAUSANT_INVALID_ARGUMENT. The caller frees every handle that a call
 * gives.
 *
 *  Calls that fill the caller's memory write cell (i, j) to
 *  `values[i * row_stride + j * column_stride]`. In a column with labels, a value is the position
 *  of its label in the description's `labels`.
 */
#ifndef CAUSANT_DENSITY_H
#define CAUSANT_DENSITY_H

#include "causant/buffer.h"
#include "causant/data.h"

CAUSANT_BEGIN

/** A distribution of a table's rows. Immutable. */
typedef struct causant_density causant_density;

/** Fits a table. The default method, "joint", is empirical margins and a vine; "vine" and "pair"
 *  take uniforms unless the option `margins` is set. "multivariate_normal", "gaussian_mixture",
 *  "kde", "gaussianization" and "bayesian_network" have no copula. */
CAUSANT_API int32_t causant_density_fit(const causant_data* data, const char* method,
                                        const causant_options* options, causant_density** density,
                                        causant_error** error);
/** Makes a copula from the parameters in its options: "pair" (the default), "vine", "gaussian" or
 *  "student". */
CAUSANT_API int32_t causant_density_create(const char* method, const causant_options* options,
                                           causant_density** density, causant_error** error);
/** Refits the margins and pair copulas that differ between `source`, which the vine was fitted to,
 *  and `target`, which may lack cells and columns. The new description has `changed_margins`,
 *  `changed_edges` and the table `comparisons`. */
CAUSANT_API int32_t causant_density_adapt(const causant_density* density,
                                          const causant_data* source, const causant_data* target,
                                          const causant_options* options, causant_density** adapted,
                                          causant_error** error);
/** Of a "multivariate_normal" or a "gaussian_mixture": the distribution of the other columns, or
 *  of those in the option `keep`, at the values in the option `given`. */
CAUSANT_API int32_t causant_density_condition(const causant_density* density,
                                              const causant_options* options,
                                              causant_density** conditional, causant_error** error);
/** The pair copula in this row of the description's table `edges`. */
CAUSANT_API int32_t causant_density_edge(const causant_density* density, int64_t edge,
                                         causant_density** pair, causant_error** error);

/** How many columns it has; 0 for NULL. */
CAUSANT_API int64_t causant_density_column_count(const causant_density* density);
/** The column's name, owned by the density, or NULL if there is no such column. */
CAUSANT_API const char* causant_density_name(const causant_density* density, int64_t column);
/** The label at this position, owned by the density, or NULL if there is none. */
CAUSANT_API const char* causant_density_label(const causant_density* density, int64_t column,
                                              int64_t code);
/** Describes it: `method`, `n`, the tables `columns` and `edges`, `margins`, `labels`, and the
 *  copula's `log_likelihood`, `aic` and `bic`. A pair also has `family`, `rotation`, `parameters`,
 *  `standard_errors`, `tau`, `spearman`, `lower_tail` and `upper_tail`. A density without a copula
 *  has its method's own keys in place of `edges` and `margins`. The warnings are its fit's. */
CAUSANT_API int32_t causant_density_describe(const causant_density* density,
                                             causant_result** result, causant_error** error);
/** Its fitted parts, as text for people. */
CAUSANT_API int32_t causant_density_summary(const causant_density* density, causant_buffer** text,
                                            causant_error** error);

/** The columns that causant_density_apply() would write: key `names`, and `in_units`, which is 1 if
 *  they are the density's own columns in their own units. */
CAUSANT_API int32_t causant_density_outputs(const causant_density* density, const char* operation,
                                            const causant_options* options, causant_result** result,
                                            causant_error** error);
/** Writes an operation's outputs for each row of `data`: "log_density" (the default), "cdf",
 *  "rosenblatt", "predict" and others. `columns` must be the count of those outputs. `result`,
 * which may be NULL, gets the warnings. */
CAUSANT_API int32_t causant_density_apply(const causant_density* density, const causant_data* data,
                                          const char* operation, const causant_options* options,
                                          double* values, int64_t columns, int64_t row_stride,
                                          int64_t column_stride, causant_result** result,
                                          causant_error** error);
/** Draws `rows` rows of all its columns, under the options `given` and `given_quantiles`. `result`,
 *  which may be NULL, gets `exact`, `effective_sample_size` and the warnings. */
CAUSANT_API int32_t causant_density_sample(const causant_density* density, int64_t rows,
                                           const causant_options* options, double* values,
                                           int64_t row_stride, int64_t column_stride,
                                           causant_result** result, causant_error** error);
/** Estimates the `probability` of the given intervals, and under them a weighted sum's `mean`,
 *  `quantile` and `expected_shortfall`. Each has its Monte Carlo error under the suffix `_error`.
 */
CAUSANT_API int32_t causant_density_scenario(const causant_density* density,
                                             const causant_options* options,
                                             causant_result** result, causant_error** error);
/** Tests by parametric bootstrap whether `data` come from a pair copula's family: keys `statistic`
 *  and `p_value`. */
CAUSANT_API int32_t causant_density_test(const causant_density* density, const causant_data* data,
                                         const causant_options* options, causant_result** result,
                                         causant_error** error);

/** Writes a model file, which causant_model_load() reads. A failure leaves an old file whole. */
CAUSANT_API int32_t causant_density_save(const causant_density* density, const char* path,
                                         causant_error** error);
/** The bytes of its model file. */
CAUSANT_API int32_t causant_density_to_bytes(const causant_density* density, causant_buffer** bytes,
                                             causant_error** error);
/** Reads the JSON of a vinecopulib vine or pair copula. */
CAUSANT_API int32_t causant_density_from_vinecopulib(const char* json, int64_t size,
                                                     causant_density** density,
                                                     causant_error** error);
/** Its copula as vinecopulib's JSON, which holds neither margins nor names. */
CAUSANT_API int32_t causant_density_to_vinecopulib(const causant_density* density,
                                                   causant_buffer** json, causant_error** error);
/** Frees a density. */
CAUSANT_API void causant_density_free(causant_density* density);

CAUSANT_END

#endif
