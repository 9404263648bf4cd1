/** @file
 *  Causal effects: what to adjust for, how large an effect is, and structural equation models.
 */
#ifndef CAUSANT_SEM_H
#define CAUSANT_SEM_H

#include "causant/graph.h"
#include "causant/model.h"

CAUSANT_BEGIN

/** Finds the sets to adjust for in estimating the effect of the node `x` on the node `y`, in a DAG,
 *  CPDAG, PDAG, MAG or PAG. If there is none it fails, naming the cause, unless the option `given`
 *  asks about one set. The caller frees the result.
 *
 *  | key | holds |
 *  |---|---|
 *  | `optimal`, `minimal`, `parents` | names; each key is absent unless that set is valid |
 *  | `forbidden` | the nodes that no valid set holds |
 *  | `valid`, `reason` | with `given`: 1 or 0, and why not |
 */
CAUSANT_API int32_t causant_graph_adjustment(const causant_graph* graph, const char* x,
                                             const char* y, const causant_options* options,
                                             causant_result** result, causant_error** error);

/** Estimates the average effect of the column `x` on the column `y`, adjusting for the columns that
 *  the option `graph` chooses or `given` names. A NULL `method` is "auto". The caller frees the
 *  result.
 *
 *  | key | holds |
 *  |---|---|
 *  | `identified` | 1, or 0 if the graph's open edges allow several effects; then the five keys below are NaN |
 *  | `effect`, `standard_error`, `p_value` | the change in y's mean from `baseline` to `treated` or, if those are empty, for one unit of x |
 *  | `baseline_mean`, `treated_mean` | y's mean under each |
 *  | `lower`, `upper` | the interval; of several effects, their intervals' outer ends |
 *  | `least`, `greatest` | the range of the effects |
 *  | `effects` | a table of them: `given`, `method`, `effect`, `standard_error`, `lower`, `upper`, `n` |
 *  | `outcome` | the value of y whose probability is compared, or empty |
 *  | `x`, `y`, `given`, `method`, `n`, `settings` | what was used |
 */
CAUSANT_API int32_t causant_effect_estimate(const causant_data* data, const char* x, const char* y,
                                            const char* method, const causant_options* options,
                                            causant_result** result, causant_error** error);

/** A mechanism for each node of a DAG. Immutable, and shareable between threads. */
typedef struct causant_sem causant_sem;

/** Builds a model from equations, such as "x = normal(0, 1); y = 2 * sin(x) + uniform(-1, 1)". The
 *  caller frees it. */
CAUSANT_API int32_t causant_sem_parse(const char* equations, causant_sem** sem,
                                      causant_error** error);
/** Builds one by the `method` "coefficients", "random_linear" or "random_nonlinear". NULL is the
 *  first if that option is set, and otherwise the second. The caller frees it. */
CAUSANT_API int32_t causant_sem_create(const char* method, const causant_options* options,
                                       causant_sem** sem, causant_error** error);
/** Fits one to the DAG of the option `graph`, by "linear_sem", which NULL means, or
 *  "nonlinear_sem". The caller frees it. */
CAUSANT_API int32_t causant_sem_fit(const causant_data* data, const char* method,
                                    const causant_options* options, causant_sem** sem,
                                    causant_error** error);
/** Gives the model with these equations, such as "dose = 2; group = treated", in place of their
 *  nodes' own. The caller frees it. */
CAUSANT_API int32_t causant_sem_intervene(const causant_sem* sem, const char* equations,
                                          causant_sem** intervened, causant_error** error);

/** Draws a table with a column for each node; the options are `do` and `first_row`. With one seed,
 *  a row has the same noise under every intervention. The caller frees the table. */
CAUSANT_API int32_t causant_sem_sample(const causant_sem* sem, int64_t rows,
                                       const causant_options* options, causant_data** sample,
                                       causant_error** error);
/** Gives what each row of `data` would have been under the intervention of the option `do`. It
 *  fails if that reaches a node whose noise is not additive, unless `targets` does without the
 *  node. The caller frees the table. */
CAUSANT_API int32_t causant_sem_counterfactual(const causant_sem* sem, const causant_data* data,
                                               const causant_options* options,
                                               causant_data** counterfactual,
                                               causant_error** error);

/** Gives its DAG. The caller frees it. */
CAUSANT_API int32_t causant_sem_graph(const causant_sem* sem, causant_graph** graph,
                                      causant_error** error);
/** Describes it, with the warnings of its fit: `method`, `nodes`, the fitted rows `n`, and the
 *  tables `mechanisms` (`name`, `kind`, `mechanism`, `additive`, `r_squared`, `equation`), `edges`,
 *  and for linear mechanisms `coefficients` (`from`, `to`, `coefficient`). The caller frees it. */
CAUSANT_API int32_t causant_sem_describe(const causant_sem* sem, causant_result** result,
                                         causant_error** error);
/** Gives an equation for each node, a line each. The caller frees the text. */
CAUSANT_API int32_t causant_sem_summary(const causant_sem* sem, causant_buffer** text,
                                        causant_error** error);
/** Writes a model file. If that fails, a file already at `path` is left whole. */
CAUSANT_API int32_t causant_sem_save(const causant_sem* sem, const char* path,
                                     causant_error** error);
/** Gives the bytes of that file. The caller frees them. */
CAUSANT_API int32_t causant_sem_to_bytes(const causant_sem* sem, causant_buffer** bytes,
                                         causant_error** error);
/** The structural equation model that a loaded model is. The caller frees it. */
CAUSANT_API int32_t causant_model_sem(const causant_model* model, causant_sem** sem,
                                      causant_error** error);
/** Frees a model. */
CAUSANT_API void causant_sem_free(causant_sem* sem);

CAUSANT_END

#endif
